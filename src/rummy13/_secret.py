"""Keeping seeds and hidden cards out of logs.

Printers, loggers and serialisers pass over a ``repr``, and walk an object's attributes or the
locals of a traceback. So a secret is kept in neither.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, Generic, ParamSpec, TypeVar

from rummy13._immutable import Immutable

_Value = TypeVar("_Value")
_Arguments = ParamSpec("_Arguments")
_OUR_FRAMES = ("rummy13", "attr", "cattrs")


class Secret(Immutable, Generic[_Value]):
    """A value that only ``reveal()`` and pickle can reach. It compares and hashes as its value."""

    __slots__ = ("reveal",)

    def __init__(self, value: _Value) -> None:
        self.reveal: Callable[[], _Value] = lambda: value  # a closure has no attribute to walk

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Secret) and self.reveal() == other.reveal()

    def __hash__(self) -> int:
        return hash(self.reveal())

    def __reduce__(self) -> tuple[object, ...]:
        return Secret, (self.reveal(),)

    def __repr__(self) -> str:
        return "<secret>"


def hide(value: Any, check: Callable[[Any], _Value]) -> Secret[_Value]:
    """An argument, checked and hidden. ``attrs.evolve`` passes one that already is."""
    return value if isinstance(value, Secret) else Secret(check(value))


def scrub_traceback(function: Callable[_Arguments, _Value]) -> Callable[_Arguments, _Value]:
    """Have a function's errors carry none of our locals. A user's own frames keep theirs."""

    @wraps(function)
    def call(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Value:
        try:
            return function(*arguments, **keywords)
        except Exception as error:
            del arguments, keywords
            _forget_locals(error)
            raise

    return call


def scrub_init_traceback(cls: type[_Value]) -> type[_Value]:
    """As ``scrub_traceback``, for the errors in making an object."""
    cls.__init__ = scrub_traceback(cls.__init__)  # type: ignore[method-assign]
    return cls


def _forget_locals(error: BaseException | None) -> None:
    while error is not None:
        place = error.__traceback__
        while place is not None:
            # The functions that attrs and cattrs generate may belong to no module.
            module = place.tb_frame.f_globals.get("__name__", "attr")
            if module.partition(".")[0] in _OUR_FRAMES:
                with suppress(RuntimeError):  # the frame is still running
                    place.tb_frame.clear()
            place = place.tb_next
        error = error.__context__
