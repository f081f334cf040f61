"""Each command's module is imported by name, so PyInstaller cannot find it."""

from pathlib import Path

hiddenimports = [
    f"rummy13._cli.{path.stem}" for path in Path(__file__).parent.parent.glob("_cli/[a-z]*.py")
]
