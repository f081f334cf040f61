"""The package's data files, which PyInstaller cannot find by following imports."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

datas = [
    (str(path), str(path.parent.relative_to(_PACKAGE.parent))) for path in _PACKAGE.rglob("*.json")
]
