"""Compile the search with Cython. Everything else about the build is in pyproject.toml.

Without a working C compiler the install still succeeds, with a wheel that is tagged as pure Python,
and the search runs interpreted. RUMMY13_REQUIRE_COMPILED=1 turns that into an error.
"""

import ast
import os
import re
import sys
import sysconfig
import zlib
from graphlib import TopologicalSorter
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext

PACKAGE = "rummy13._hands.search"
SEARCH = Path("src", *PACKAGE.split("."))
REQUIRED = os.environ.get("RUMMY13_REQUIRE_COMPILED", "") not in ("", "0")
# One wheel serves every later Python, except the free-threaded builds, which lack that ABI.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
# It serves no earlier one. The headers of 3.12.1 and 3.13.0 return True without a new reference
# even when they are told to build for 3.11, which that version does not survive.
OLDEST_PYTHON = sys.version_info[:2]
DIRECTIVES = {
    "language_level": 3,
    "always_allow_keywords": False,  # so that a call with one argument builds no tuple
    "annotation_typing": False,  # the C types are in the .pxd; the annotations are for mypy
    "auto_pickle": False,
    "binding": False,
    "boundscheck": False,
    "cdivision": True,  # no negative number is divided, so C agrees with Python
    "freethreading_compatible": True,
    "initializedcheck": False,
    "wraparound": False,
}


def typed_modules() -> list[Path]:
    """Each module of the search that has a .pxd beside it, after those that it imports."""
    paths = {f"{PACKAGE}.{types.stem}": types.with_suffix(".py") for types in SEARCH.glob("*.pxd")}
    needs = {
        name: [node.module for node in imports(path) if node.module in paths]
        for name, path in sorted(paths.items())
    }
    return [paths[name] for name in TopologicalSorter(needs).static_order()]


def imports(path: Path) -> list[ast.ImportFrom]:
    return [node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.ImportFrom)]


def joined(paths: list[Path]) -> str:
    """The modules as one, less their imports of each other, so that C can inline across them."""
    names, owners, lines = {f"{PACKAGE}.{path.stem}" for path in paths}, {}, []
    for path in paths:
        for name in re.findall(r"^(?:def |class |(?=\w+ = ))(\w+)", path.read_text("utf-8"), re.M):
            if owners.setdefault(name, path) != path:
                raise SystemExit(f"{name} is defined in both {owners[name]} and {path}")
        own = path.read_text("utf-8").splitlines()
        for node in reversed(imports(path)):
            if node.module in names:
                del own[node.lineno - 1 : node.end_lineno]
        lines += [f"# {path.name}", *own]
    return "\n".join(lines)


class BuildSearch(build_ext):
    """Build the typed modules as one extension, stamped with what it was built from."""

    def build_extension(self, ext: Extension) -> None:
        from Cython.Build import cythonize

        # If the compiler fails, the output of an earlier build must not be packaged.
        Path(self.get_ext_fullpath(ext.name)).unlink(missing_ok=True)
        sources = typed_modules()
        types = [path.with_suffix(".pxd") for path in sources]
        stamp = (
            f"\nSOURCE_FILES = {[path.name for path in sources + types]}"
            f"\nSOURCE_CHECKSUM = {zlib.crc32(b''.join(map(Path.read_bytes, sources + types)))}\n"
        )
        staged = Path(self.build_temp, *ext.name.split("."))
        staged.parent.mkdir(parents=True, exist_ok=True)
        staged.with_suffix(".py").write_text(joined(sources) + stamp, "utf-8")
        staged.with_suffix(".pxd").write_bytes(b"\n".join(map(Path.read_bytes, types)))
        (translated,) = cythonize(
            Extension(ext.name, [str(staged.with_suffix(".py"))]),
            compiler_directives=DIRECTIVES,
            include_path=[self.build_temp],
            force=True,
        )
        ext.sources = translated.sources
        # CFLAGS takes the place of Python's own flags, and some Pythons are built with only -O2.
        flags = os.environ.get("CFLAGS", "").split()
        if self.compiler.compiler_type == "unix":
            defaults = {"-O": "-O3", "-g": "-g0"}
            ext.extra_compile_args = [
                flag
                for kind, flag in defaults.items()
                if not any(f.startswith(kind) for f in flags)
            ]
        super().build_extension(ext)


class TruthfulWheel(bdist_wheel):
    """If the compile fails, make a wheel whose tag says that it has no compiled code."""

    def run(self) -> None:
        self.run_command("build")
        if not all(map(os.path.exists, self.get_finalized_command("build_ext").get_outputs())):
            self.distribution.ext_modules, self.root_is_pure = [], True
        super().run()


setup(
    ext_modules=[
        Extension(
            f"{PACKAGE}.compiled",
            sources=[],
            define_macros=[("Py_LIMITED_API", "0x{:02X}{:02X}0000".format(*OLDEST_PYTHON))]
            if STABLE_ABI
            else [],
            py_limited_api=STABLE_ABI,
            optional=not REQUIRED,
        )
    ],
    cmdclass={"build_ext": BuildSearch, "bdist_wheel": TruthfulWheel},
    options={"bdist_wheel": {"py_limited_api": "cp{}{}".format(*OLDEST_PYTHON)}}
    if STABLE_ABI
    else {},
)
