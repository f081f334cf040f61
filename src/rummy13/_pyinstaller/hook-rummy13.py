"""What PyInstaller cannot find by following imports: data files, and names that load lazily."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_NAMES = _PACKAGE / "__init__.pyi"

datas = [
    (str(path), str(path.parent.relative_to(_PACKAGE.parent)))
    for path in [_NAMES, *_PACKAGE.rglob("*.json")]
]
hiddenimports = [
    f"rummy13.{module or name}"
    for module, name in re.findall(r"from \.(\S*) import \W*(\w+)", _NAMES.read_text("utf-8"))
]
