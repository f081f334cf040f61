"""An exact, fast rules engine for 13-card Indian Rummy.

>>> import rummy13 as rm
>>> rm.score("4s 5s 6s 9d joker Jd 7s 7h 7d Kc Qh 2c 3d", wild="8")
25
"""

import lazy_loader as _lazy_loader

from rummy13 import _core as _core  # now, so that any warning about the backend comes at import
from rummy13._version import __version__ as __version__

__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)  # see __init__.pyi
