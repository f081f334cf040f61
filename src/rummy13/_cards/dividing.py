"""Where one group ends and the next begins, in a text of cards.

Bars always divide, and in a text with none, so do brackets and line ends. Any other separator may
lie inside a group or between two, so it divides only where the text plainly uses it that way.
A text that could be read either way is refused.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from rummy13._cards.card import CARDS, Card
from rummy13._cards.notation import Written, scan
from rummy13._codes import Code
from rummy13._errors import ParseError, excerpt, quote
from rummy13._sizes import JOKER_CODE

_GROUP = 3  # the fewest cards together that look like a group
_MOST_KINDS = 8  # with more kinds of separator than this, nothing is plain


def read_groups(text: str, *, is_one_group: bool = False) -> tuple[tuple[Card, ...], ...]:
    """The cards in each group. In a text given as one group, only what is plain divides it."""
    cards = scan(text)
    dividers = "|" if is_one_group or "|" in text else "()[]{}\n"
    pieces = _cut(cards, lambda gap: any(divider in gap for divider in dividers))
    if len(pieces) == len(cards) and dividers != "|":
        # Each card has a line or brackets of its own, so something else may divide the groups.
        groups = _divided(cards, is_whole_text=False)
        pieces = groups if len(groups) > 1 else pieces
    elif len(pieces) == 1 and dividers != "|":
        pieces = _divided(cards, is_whole_text=True)
    else:
        pieces = [group for piece in pieces for group in _within(piece)]
    for group in pieces:
        gaps = [card.gap for card in group[1:]]
        if len(set(map(_marks, gaps))) > 1 and set("".join(gaps)) & set(",;/+."):
            raise _doubt(group)
    return tuple([tuple([CARDS[card.code] for card in group]) for group in pieces])


def _within(piece: list[Written]) -> list[list[Written]]:
    """The groups in what the writer marked off as one. Dividing it must not spoil a meld."""
    groups = _divided(piece, is_whole_text=False)
    if len(groups) == 1 or all(_is_meld(group, None) for group in groups):
        return groups
    if any(_is_meld(piece, wild) for wild in range(13)):
        raise _doubt(piece)
    return groups


def _is_meld(cards: list[Written], wild: int | None) -> bool:
    """Whether the cards look like a run or a set at some table, with this rank wild."""
    naturals = sorted(c.code for c in cards if c.code != JOKER_CODE and c.code % 13 != wild)
    if len(cards) < _GROUP or len(set(naturals)) < len(naturals):
        return False
    if len({code % 13 for code in naturals}) <= 1:
        return True
    steps = [above - below for below, above in pairwise([*naturals, naturals[0] + 13])]
    return naturals[0] // 13 == naturals[-1] // 13 and 14 - max(steps) <= len(cards)


def _doubt(cards: list[Written]) -> ParseError:
    written = cards[0].text + "".join(card.gap + card.text for card in cards[1:])
    return ParseError(
        f"cannot tell whether {quote(written)} is one group or several; write | between groups, "
        "and one kind of separator inside each",
        Code.DOUBTFUL_GROUPS,
        text=excerpt(written),
    )


def _divided(cards: list[Written], is_whole_text: bool) -> list[list[Written]]:
    """The cards, cut at one kind of separator after another, while that makes more groups."""
    kinds = list(dict.fromkeys(_kind(card.gap) for card in cards[1:]))
    if not 1 < len(kinds) <= _MOST_KINDS:
        return [cards]

    def cut_at(chosen: list[str]) -> list[list[Written]]:
        return _cut(cards, lambda gap: _kind(gap) in chosen)

    def merit(chosen: list[str]) -> tuple[int, int]:
        parts = cut_at(chosen)
        dublees = sum(len(part) == 2 and part[0].code == part[1].code for part in parts)
        return _count(parts, _GROUP) + dublees, -len(parts)

    chosen: list[str] = []
    while merit(more := max(([*chosen, kind] for kind in kinds), key=merit))[0] > merit(chosen)[0]:
        chosen = more
    # With one group or only pairs, it takes a mark and a space where the rest have no such mark.
    for kind in kinds if is_whole_text and not chosen else ():
        mark, parts = _marks(kind), cut_at([kind])
        stands_out = mark and " " in kind and [_marks(other) for other in kinds].count(mark) == 1
        if stands_out and (_count(parts, _GROUP) or _count(parts, 2) > 1):
            return parts
    return cut_at(chosen)


def _cut(cards: list[Written], divides: Callable[[str], bool]) -> list[list[Written]]:
    parts: list[list[Written]] = []
    for card in cards:
        if not parts or divides(card.gap):
            parts.append([])
        parts[-1].append(card)
    return parts


def _count(parts: list[list[Written]], size: int) -> int:
    return sum(len(part) >= size for part in parts)


@lru_cache(maxsize=256)
def _kind(gap: str) -> str:
    """A separator as the eye sees it: its marks, and how wide or how deep it is."""
    if gap == " ":
        return gap
    marks, blank = _marks(gap), "".join(c for c in gap.replace("\r\n", "\n") if c.isspace())
    if breaks := blank.count("\n") + blank.count("\r"):
        return marks + " " + "\n" * min(breaks, 2)
    is_wide = not marks and (len(blank) > 1 or blank == "\t")
    return marks + " " * (bool(blank) + is_wide)


def _marks(gap: str) -> str:
    """The marks of a separator that can be seen."""
    return "".join(
        c for c in gap if c.isprintable() and not c.isspace() and c not in "\ufe0e\ufe0f"
    )
