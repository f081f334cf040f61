"""Compile the search with Cython. Everything else about the build is in pyproject.toml.

Without a working C compiler the install still succeeds, and the search runs interpreted.
RUMMY13_REQUIRE_COMPILED=1 turns that into an error.
"""

import os
import sysconfig
import zlib
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SEARCH = Path("src/rummy13/_hands/search")
REQUIRED = os.environ.get("RUMMY13_REQUIRE_COMPILED", "") not in ("", "0")
# One wheel serves every later Python, except the free-threaded builds, which lack that ABI.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # the C types are in the .pxd; the annotations are for mypy
    "auto_pickle": False,
    "binding": False,
    "boundscheck": False,
    "initializedcheck": False,
    "wraparound": False,
}


class BuildSearch(build_ext):
    """Build walk.py as walk_compiled, so that both can be imported, and stamp it."""

    def build_extension(self, ext: Extension) -> None:
        from Cython.Build import cythonize

        # If the compiler fails, the output of an earlier build must not be packaged.
        Path(self.get_ext_fullpath(ext.name)).unlink(missing_ok=True)
        source, types = ((SEARCH / name).read_bytes() for name in ("walk.py", "walk.pxd"))
        stamp = f"\nSOURCE_CHECKSUM = {zlib.crc32(source + types)}\n".encode()
        staged = Path(self.build_temp, *ext.name.split("."))
        staged.parent.mkdir(parents=True, exist_ok=True)
        staged.with_suffix(".py").write_bytes(source + stamp)
        staged.with_suffix(".pxd").write_bytes(types)
        (translated,) = cythonize(
            Extension(ext.name, [str(staged.with_suffix(".py"))]),
            compiler_directives=DIRECTIVES,
            include_path=[self.build_temp],
            force=True,
        )
        ext.sources = translated.sources
        if self.compiler.compiler_type == "unix" and "CFLAGS" not in os.environ:
            ext.extra_compile_args = ["-O3", "-g0"]  # some Pythons are built with only -O2
        super().build_extension(ext)


setup(
    ext_modules=[
        Extension(
            "rummy13._hands.search.walk_compiled",
            sources=[],
            define_macros=[("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else [],
            py_limited_api=STABLE_ABI,
            optional=not REQUIRED,
        )
    ],
    cmdclass={"build_ext": BuildSearch},
    options={"bdist_wheel": {"py_limited_api": "cp311"}} if STABLE_ABI else {},
)
