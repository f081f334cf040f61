"""Compile the core with Cython. Everything else about the build is in pyproject.toml.

The core's modules are joined into one extension, so that C can inline across them. Without a
working C compiler the install still succeeds, with a wheel that is tagged as pure Python, and the
core runs interpreted. RUMMY13_REQUIRE_COMPILED=1 turns that into an error.
"""

import ast
import builtins
import io
import os
import re
import symtable
import sys
import zlib
from contextlib import redirect_stderr
from graphlib import TopologicalSorter
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src", "rummy13")
CORE = ["_sizes.py", "_search/*.py", "_players/layouts.py", "_players/*/*.py"]
SHIM = "rummy13._core.shim"
REQUIRED = os.environ.get("RUMMY13_REQUIRE_COMPILED", "") not in ("", "0")
# On ARM, GCC and Clang would fuse a multiply with an add, and so change the expert's last bits.
NO_FUSED_ARITHMETIC = "-ffp-contract=off"
DIRECTIVES = {
    "language_level": 3,
    "always_allow_keywords": False,  # so that a call with one argument builds no tuple
    "annotation_typing": False,  # the C types are in the .pxd; the annotations are for mypy
    "auto_pickle": False,
    "binding": False,
    "boundscheck": False,
    "cdivision": True,  # C agrees with Python if // has no negative numbers, and / has a float
    "freethreading_compatible": True,
    "infer_types": True,  # so that a local takes the C type of what is assigned to it
    "initializedcheck": False,
    "wraparound": False,
}


class Join:
    """The source of some modules as one module, which knows where each of its lines came from."""

    def __init__(self, package: Path) -> None:
        self.package = package
        found = [path for pattern in CORE for path in sorted(package.glob(pattern))]
        paths = {self.name_of(path): path for path in found if path.stem != "__init__"}
        trees = {name: ast.parse(path.read_bytes()) for name, path in paths.items()}
        needs = {
            name: [node.module for node in tree.body if getattr(node, "module", "") in paths]
            for name, tree in trees.items()
        }
        self.modules = [paths[name] for name in TopologicalSorter(needs).static_order()]
        types = [package / "_core/shim.pxd", *(path.with_suffix(".pxd") for path in self.modules)]
        self.types = [path for path in types if path.exists()]

        self.constants, self.declarations, self.owners = {}, [], {}
        self.lines, self.origins = ["import cython"], [(self.modules[0], 1)]
        for path in self.modules:
            self.add(path, trees[self.name_of(path)], {*paths, SHIM})

    def name_of(self, path: Path) -> str:
        return ".".join(path.relative_to(self.package.parent).with_suffix("").parts)

    def add(self, path: Path, tree: ast.Module, joined: set[str]) -> None:
        """Append a module, less its constants and its imports from the other joined modules."""
        lines = path.read_text("utf-8").splitlines()
        for node in tree.body:
            is_joined = isinstance(node, ast.ImportFrom) and (
                node.module in joined or f"{node.module}.{node.names[0].name}" == SHIM
            )
            if not is_joined:
                self.claim_names(path, node)
            if is_joined or self.declare_constants(node):
                lines[node.lineno - 1 : node.end_lineno] = [""] * (
                    node.end_lineno - node.lineno + 1
                )
        self.lines += lines
        self.origins += [(path, number + 1) for number in range(len(lines))]

    def claim_names(self, path: Path, node: ast.stmt) -> None:
        """Refuse a top-level name that another module has given to something else."""
        for symbol in symtable.symtable(ast.unparse(node), str(path), "exec").get_symbols():
            if symbol.is_assigned() or symbol.is_imported():
                owner = getattr(node, "module", "an import") if symbol.is_imported() else path
                first = self.owners.setdefault(symbol.get_name(), owner)
                if first != owner:
                    raise SystemExit(f"{symbol.get_name()} is defined by both {first} and {owner}")

    def declare_constants(self, node: ast.stmt) -> bool:
        """If a statement only gives numbers to names in capitals, make those C's constants.

        Python's globals cannot be read without the GIL, nor size an array.
        """
        if not isinstance(node, ast.Assign | ast.AnnAssign):
            return False
        used = {name.id for name in ast.walk(node.value) if isinstance(name, ast.Name)}
        if not used <= {*self.constants, *dir(builtins)}:
            return False
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        exec(
            " = ".join(map(ast.unparse, [*targets, node.value])), dict(self.constants), found := {}
        )
        if not all(name.isupper() and type(found[name]) in (int, float) for name in found):
            return False
        is_mask = isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "Mask"
        for name, value in found.items():
            if is_mask or isinstance(value, float):
                kind, literal = ("mask", f"{value}ULL") if is_mask else ("double", repr(value))
                self.declarations.append(f'cdef extern from *:\n    {kind} {name} "({literal})"')
            elif value.bit_length() < 32:
                self.declarations.append(f"cdef enum:\n    {name} = {value}")
            else:
                raise SystemExit(f"{name} is too large for C's int: annotate it as a Mask")
        self.constants |= found
        return True

    def source(self) -> str:
        """The joined module, stamped with what it was built from."""
        files = self.modules + self.types
        names = [path.relative_to(self.package).as_posix() for path in files]
        checksum = zlib.crc32(b"".join(map(Path.read_bytes, files)))
        return "\n".join(
            [*self.lines, f"SOURCE_FILES = {names}", f"SOURCE_CHECKSUM = {checksum}\n"]
        )

    def pxd(self) -> str:
        shim, *others = (f'include "{path.resolve().as_posix()}"' for path in self.types)
        return "\n".join(["cimport cython", shim, *self.declarations, *others, ""])

    def origin(self, line: str) -> tuple[Path, int]:
        return self.origins[min(int(line), len(self.origins)) - 1]

    def with_real_lines(self, messages: str) -> str:
        """Cython's complaints, each pointing to the module that it is about."""
        return re.sub(
            r"\S*compiled\.py:(\d+)", lambda at: "{}:{}".format(*self.origin(at[1])), messages
        )

    def with_real_tracebacks(self, code: str) -> str:
        """Cython's C, in which each error notes its module and line in place of the join's."""
        files = [f'"{path.relative_to(self.package.parent).as_posix()}"' for path in self.modules]
        table = re.search(r"__pyx_f\[\] = \{([^}]*)\}", code)
        first = table[1].count(",")

        def real_place(error: re.Match[str]) -> str:
            path, line = self.origin(error[1])
            return f"__PYX_ERR({first + self.modules.index(path)}, {line},"

        code = code[: table.end(1)] + ",\n".join(files) + code[table.end(1) :]
        code = re.sub(r"__PYX_ERR\(0, (\d+),", real_place, code)
        code = code.replace('__Pyx_AddTraceback("rummy13._core.compiled.', '__Pyx_AddTraceback("')
        # Cython remembers a frame by its line alone, and now two files may share a line's number.
        return code.replace(
            "c_line ? -c_line : py_line", "(int) ((size_t) filename << 12 | py_line)"
        )


def with_direct_calls(code: str) -> str:
    """Cython's C, in which a method that no class overrides is called by name, and so can inline.

    For a class declared in a .pxd, Cython calls through a table unless the class is final, which
    makes the search about a fifth slower.
    """

    def by_name(call: re.Match[str]) -> str:
        functions = set(re.findall(rf"__pyx_vtable_[\w.]+\.{call[1]} = \(.*\)(\w+);", code))
        return functions.pop() if len(functions) == 1 else call[0]

    table = r"\(\(struct __pyx_vtabstruct_\w+ \*\)[\w>.-]+__pyx_vtab\)"
    return re.sub(table + r"->(?:__pyx_base\.)*(\w+)", by_name, code)


class BuildCore(build_ext):
    """Build the joined modules as one extension."""

    def build_extension(self, ext: Extension) -> None:
        from Cython.Build import cythonize

        # If the compiler fails, the output of an earlier build must not be packaged.
        Path(self.get_ext_fullpath(ext.name)).unlink(missing_ok=True)
        join, staged = Join(PACKAGE), Path(self.build_temp, *ext.name.split("."))
        staged.parent.mkdir(parents=True, exist_ok=True)
        staged.with_suffix(".py").write_text(join.source(), "utf-8")
        staged.with_suffix(".pxd").write_text(join.pxd(), "utf-8")
        try:
            with redirect_stderr(io.StringIO()) as messages:
                (translated,) = cythonize(
                    Extension(ext.name, [str(staged.with_suffix(".py"))]),
                    compiler_directives=DIRECTIVES,
                    include_path=[self.build_temp],
                    force=True,
                )
        finally:
            sys.stderr.write(join.with_real_lines(messages.getvalue()))
        ext.sources, code = translated.sources, Path(translated.sources[0])
        code.write_text(
            with_direct_calls(join.with_real_tracebacks(code.read_text("utf-8"))), "utf-8"
        )
        # CFLAGS takes the place of Python's own flags, and some Pythons are built with only -O2.
        flags = os.environ.get("CFLAGS", "").split()
        if self.compiler.compiler_type == "unix":
            defaults = {"-O": "-O3", "-g": "-g0"}
            ext.extra_compile_args = [NO_FUSED_ARITHMETIC] + [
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


if __name__ == "__main__":
    setup(
        ext_modules=[Extension("rummy13._core.compiled", sources=[], optional=not REQUIRED)],
        cmdclass={"build_ext": BuildCore, "bdist_wheel": TruthfulWheel},
    )
