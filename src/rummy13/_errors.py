"""The one family of errors, and the means to quote bad input in them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rummy13._codes import Code


class RummyError(ValueError):
    """The base of every error that the library raises for bad input.

    >>> try:
    ...     rm.Hand.parse("4S 5")
    ... except rm.RummyError as error:
    ...     error.code
    'bad_card'
    """

    code: str
    """A stable word for programs to branch on. The message is for people, and may change."""

    params: dict[str, Any]
    """The facts of a refusal that a player can meet, as JSON values. They depend on the code."""

    def __init__(self, message: str, code: str = Code.INVALID, **params: Any) -> None:
        super().__init__(message)
        self.code, self.params = code, params


class ParseError(RummyError):
    """Text or a client's message does not spell cards, a rank or an action."""


class HandError(RummyError):
    """The cards are too many, too few, or more than the pack holds."""

    row: int | None
    """The index of the hand at fault, when it came in an array."""

    def __init__(self, message: str, code: str = Code.INVALID, row: int | None = None) -> None:
        super().__init__(message, code)
        self.row = row


class RulesError(RummyError):
    """A setting is unknown, out of range, or at odds with another."""


class IllegalActionError(RummyError):
    """The rules do not allow this move, or this entry on a scoreboard."""


class RecordError(RummyError):
    """Stored data is damaged, impossible, or from a newer release."""


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Any fault within is one of a record or a log, at this place."""
    try:
        yield
    except RummyError as error:
        raise RecordError(f"{place}: {error}", error.code) from None


_LONGEST_QUOTE = 40


def quote(value: object) -> str:
    """Show a value from outside on one short line, however large or deep it is."""
    if isinstance(value, str):
        text = str.__str__(value)
        return repr(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    return f"a value of type {type(value).__name__}"


def excerpt(text: str) -> str:
    """As much of some text from outside as ``quote`` shows, for an error's ``params``."""
    return "".join(
        c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text[:_LONGEST_QUOTE]
    )


def suggest(word: object, choices: Iterable[str]) -> str:
    """Point to the choice nearest to a wrong word, or list them all if none is near."""
    import difflib  # only needed once something has gone wrong

    names = list(choices)
    if isinstance(word, str):
        for near in difflib.get_close_matches(word[:_LONGEST_QUOTE].lower(), names, n=1):
            return f"did you mean {near!r}?"
    return f"choose from {', '.join(names)}" if names else "none is expected here"


def plural(count: int, noun: str) -> str:
    """Write a count with its noun: ``1 card``, ``2 cards``."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
