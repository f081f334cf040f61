"""Which columns of a sheet hold a hand, and what their cells mean, in any kind of file."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from rummy13._arguments import listed
from rummy13._cards.hand import Hand
from rummy13._errors import RummyError
from rummy13._files.csv_tables import Columns

_CARD_COLUMN = re.compile(r"(?:card|hand|c)[ _-]?[0-9]{1,2}")
_WHOLE = re.compile(r"\s*([0-9]{1,9})(?:[.,]0*)?\s*")
_NUMBERS = re.compile(r"\s*+([\[({]?)\s*+([0-9][0-9.,;\s]*+)[\])}]?\s*+")
_FEWEST_CARDS = 7
_HIGHEST_RANK = 14  # some programs put the ace above the king


def hand_columns(names: Sequence[str]) -> list[int]:
    """The place of the column hand, or else of the columns card1, card2 and so on."""
    if "hand" in names:
        return [names.index("hand")]
    places = [place for place, name in enumerate(names) if _CARD_COLUMN.fullmatch(name)]
    return places if len(places) >= _FEWEST_CARDS else []


def spare_name(names: Collection[str]) -> str:
    """A new name for the points that a file already has, so that they are not lost."""
    name = "old_points"
    while name in names:
        name = f"old_{name}"
    return name


def read_hand(cells: Sequence[Any]) -> Hand | str:
    """The hand in a row's cells, which hold cards or codes. Text is left for the search to read."""
    items, is_list = cells, False
    if len(cells) == 1:
        (cell,) = cells
        if not isinstance(cell, str):
            items, is_list = listed(cell, "cards"), True
        elif not cell[-1:].isalpha() and (numbers := _NUMBERS.fullmatch(cell)):
            items, is_list = re.findall("[0-9.]+", numbers[2]), bool(numbers[1])
        else:
            return cell
    items = [whole(item) for item in items if item is not None and item != ""]
    if not items or not all(type(item) is int for item in items):
        return Hand([str(item) if type(item) is int else item for item in items])
    if not is_list and max(items) <= _HIGHEST_RANK:
        raise RummyError("its numbers look like ranks with no suits; put card codes in brackets")
    return Hand.from_codes(items)


def whole(cell: Any) -> Any:
    """A whole number as an ``int``, even if it went through text or floats. Else the cell."""
    number = isinstance(cell, str | float) and _WHOLE.fullmatch(str(cell))
    return int(number[1]) if number else cell


HANDS = Columns(
    "the column hand, or the columns card1, card2 and so on",
    hand_columns,
    re.compile("hand|card|c[ _-]?1"),
    lambda cells: len(Hand(read_hand(cells))) > 1,
    optional=("wild",),
)
