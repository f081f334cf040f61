"""Pythons for other platforms, set up under build/platforms, each with its own copy of the project.

Zig compiles the core for each, from the C that setup.py generates. Nothing is installed on the
system, and what was fetched once is kept.
"""

import os
import runpy
import shutil
import subprocess
import sys
from functools import cache

from tests.processes import ROOT

FOLDER = ROOT / "build/platforms"
BUILD = runpy.run_path(str(ROOT / "setup.py"))
PYTHON_VERSION = "3.11"
PYODIDE_VERSION = "0.29"
CORE = "src/rummy13/_core"
# Debian's name for each CPU, and Zig's.
LINUX_CPUS = {"aarch64": ("arm64", "aarch64"), "i386": ("i386", "x86"), "s390x": ("s390x", "s390x")}
# Under wine, Python cannot start if its output is a plain file.
THROUGH_A_PIPE = "bash", "-o", "pipefail", "-c", 'true | "$@" 2>&1 | cat', "--"
# Packages written in Rust, such as Polars, need this one function, and wine 8 has only its elder.
LACKING_IN_WINE = """
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
"""
# Dask waits to see the clock stand still, as Windows' does between its 64 ticks a second.
COARSE_CLOCK = "import time; time.time = lambda now=time.time: now() * 64 // 1 / 64"
IN_PYODIDE = """
import { loadPyodide } from "pyodide";
const [folder, script, ...rest] = process.argv.slice(1);
const python = await loadPyodide({ env: { RUMMY13_PURE: "1" } });
python.mountNodeFS("/project", folder);
python.globals.set("arguments", python.toPy([script, ...rest]));
python.runPython(`
import runpy, sys
sys.argv, sys.dont_write_bytecode = arguments, True
sys.path[:0] = ["/project/src", "/project/packages"]
runpy.run_path("/project/" + arguments[0], run_name="__main__")
`);
"""


def run(*command, cwd=ROOT, **env):
    subprocess.run(list(map(str, command)), cwd=cwd, env=os.environ | env, check=True)


def program(name, source):
    """The path of a program that must already be on this machine."""
    return shutil.which(name) or sys.exit(f"{name} is not on the path: install {source}")


def made_once(folder, make):
    """A folder that ``make`` has filled. One that it left half done is filled afresh."""
    if not (folder / ".done").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        (folder / ".done").touch()
    return folder


def install(folder, *options):
    """The project's dependencies. Unlike pip, uv can choose them for another platform."""
    uv = sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"
    pins = "--constraint", "constraints.txt", "--python-version", PYTHON_VERSION
    run(*uv, *pins, "--target", folder, "--requirement", "pyproject.toml", *options)


def fresh_copy(name):
    """The project as it is now, with its dependencies, which are pure Python, in ``packages``."""
    copy = FOLDER / name / "project"
    shutil.rmtree(copy, ignore_errors=True)
    made = "build", "_build", "mutants", ".*", "*.so", "__pycache__"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(*made))
    install(copy / "packages")
    return copy


@cache
def generated_c():
    folder = FOLDER / "c"
    shutil.rmtree(folder, ignore_errors=True)
    build = "setup.py", "--quiet", "build_ext", "--build-temp", folder, "--build-lib", folder
    run(sys.executable, *build, CC="true", LDSHARED="true")  # so that it stops at the C
    return next(folder.rglob("compiled.c"))


def zig(target, *options):
    """Compile a shared library for another platform."""
    compiler = sys.executable, "-m", "ziglang", "cc", "-target", target, "-shared", "-s", "-w"
    run(*compiler, *options, ZIG_GLOBAL_CACHE_DIR=str(FOLDER / "zig"))


def compile_core(target, output, *options):
    flags = "-O3", "-fwrapv", "-DNDEBUG"
    zig(target, *flags, BUILD["NO_FUSED_ARITHMETIC"], generated_c(), *options, "-o", output)


def unpack_debian(folder, cpu, *packages):
    """Some of Debian's packages for a CPU, with all that they depend on."""
    (lists := folder / "apt/lists/partial").mkdir(parents=True)
    (archives := folder / "apt/archives/partial").mkdir(parents=True)
    (status := folder / "apt/status").touch()
    settings = {
        "Dir::State::lists": lists.parent,
        "Dir::State::status": status,
        "Dir::Cache": folder / "apt",
        "APT::Architecture": cpu,
        "APT::Architectures": cpu,
        "APT::Sandbox::User": os.environ.get("USER", "root"),
        "Acquire::Languages": "none",
        "Debug::NoLocking": "true",
    }
    apt = [program("apt-get", "Debian"), "-qq", *(f"-o{k}={v}" for k, v in settings.items())]
    run(*apt, "update")
    run(*apt, "install", "--download-only", "--no-install-recommends", *packages)
    for package in archives.parent.glob("*.deb"):
        run("dpkg-deb", "--extract", package, folder)
    shutil.rmtree(folder / "apt")


def on_linux(cpu, *arguments):
    """Run Debian's Python for another CPU, under qemu."""
    debian_name, zig_name = LINUX_CPUS[cpu]
    host = subprocess.check_output([program("dpkg", "Debian"), "--print-architecture"], text=True)
    qemu = made_once(
        FOLDER / "qemu", lambda at: unpack_debian(at, host.strip(), "qemu-user-static")
    )
    root = made_once(
        FOLDER / cpu / "root",
        lambda at: unpack_debian(at, debian_name, "python3", "libpython3-dev"),
    )
    copy, include = fresh_copy(cpu), root / "usr/include"
    headers = "-I", next(include.glob("python3.*")), "-idirafter", include
    compile_core(f"{zig_name}-linux-gnu.2.28", copy / CORE / "compiled.so", "-fPIC", *headers)
    emulator = qemu / f"usr/bin/qemu-{cpu}-static", "-L", root
    run(*emulator, root / "usr/bin/python3", *arguments, cwd=copy, PYTHONPATH="src:packages")


def on_windows(*arguments, extra=None):
    """Run conda-forge's Python for Windows, under wine, with the packages of an extra if asked."""
    wine, mamba = program("wine", "Debian's wine and wine64"), program("micromamba", "micromamba")
    create = mamba, "create", "--quiet", "--yes", "--platform", "win-64", "--channel", "conda-forge"
    home = made_once(
        FOLDER / "windows/conda",
        lambda at: run(*create, "--prefix", at / "python", f"python={PYTHON_VERSION}"),
    ).joinpath("python")
    if extra:
        install(home / "Lib/site-packages", "--extra", extra, "--python-platform", "windows")
        (home / "Lib/site-packages/sitecustomize.py").write_text(COARSE_CLOCK)
        (source := home / "bcryptprimitives.c").write_text(LACKING_IN_WINE)
        zig("x86_64-windows-gnu", source, "-ladvapi32", "-o", source.with_suffix(".dll"))
    copy = fresh_copy("windows")
    library = home / f"libs/python{PYTHON_VERSION.replace('.', '')}.lib"
    headers = "-DMS_WIN64", "-I", home / "include", library
    compile_core("x86_64-windows-gnu", copy / CORE / "compiled.pyd", *headers)
    settings = {
        "WINEPREFIX": str(FOLDER / "windows/wine"),
        "WINEDEBUG": "-all",
        # Open no dialogue, and take conda-forge's C runtime: wine's lacks what NumPy 2 needs.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
        "WINEPATH": f"Z:{home}/Library/bin",
        "PYTHONPATH": f"Z:{copy}/src;Z:{copy}/packages",
        "RUMMY13_REQUIRE_COMPILED": "1",
    }
    # Wine 8 says that it is Windows 7 but has later pipes, which would hang every process pool.
    run(wine, "winecfg", "-v", "win10", **settings)
    run(*THROUGH_A_PIPE, wine, home / "python.exe", *arguments, cwd=copy, **settings)


def in_pyodide(script, *arguments):
    """Run Python as WebAssembly, under Node, with the core interpreted."""
    npm = program("npm", "Node"), "install", "--silent", "--no-audit", "--no-fund", "--prefix", "."
    modules = made_once(
        FOLDER / "pyodide/node", lambda at: run(*npm, f"pyodide@{PYODIDE_VERSION}", cwd=at)
    )
    node = program("node", "Node"), "--input-type=module", "--eval", IN_PYODIDE
    run(*node, fresh_copy("pyodide"), script, *arguments, cwd=modules)
