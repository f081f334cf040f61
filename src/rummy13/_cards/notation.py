"""Text to card codes, and back: many ways to write a card, and one way to print it."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rummy13._codes import Code
from rummy13._errors import ParseError, excerpt, quote
from rummy13._sizes import JOKER_CODE

LONGEST_TEXT = 10_000

RANK_TEXTS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_TEXTS = ("S", "H", "D", "C")
CARD_TEXTS = (*(rank + suit for suit in SUIT_TEXTS for rank in RANK_TEXTS), "JK")

_RANK_WORDS = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
RANK_NUMBERS = (
    {"t": 10}
    | {
        name.lower(): number
        for names in (RANK_TEXTS, _RANK_WORDS.split("|"))
        for number, name in enumerate(names, 1)
    }
    | {"11": 11, "12": 12, "13": 13}
)
_SUIT_NUMBERS = {
    sign: number for number, signs in enumerate(["s♠♤", "h♥♡❤", "d♦♢◆◇", "c♣♧"]) for sign in signs
}
PLAIN_CODES = {
    form: code
    for code, text in enumerate(CARD_TEXTS)
    for form in (text, text.lower(), text.title(), text.replace("10", "T"))
    if form != "as"  # which may be the word
} | dict.fromkeys(["joker", "Joker", "JOKER"], JOKER_CODE)
"""The commonest spellings, which need no scan."""
LOWER_CODES = PLAIN_CODES | {"as": 0}
"""Likewise, in a text that is all in lower case."""
# Unicode gives each suit a row of 16, with a knight between jack and queen that rummy lacks.
_PICTURE_CODES = {
    chr(0x1F0A0 + 16 * suit + rank + (rank > 11)): 13 * suit + rank - 1
    for suit in range(4)
    for rank in range(1, 14)
} | dict.fromkeys("\U0001f0bf\U0001f0cf\U0001f0df", JOKER_CODE)

_SPACE = r"\s\x1c-\x1f\x85\xa0\u1680\u180e\u2000-\u200d\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
_MARKS = r",;/+|()\[\]{}'\"\-\u2010-\u2015\u2212\u200e\u200f\u2018\u2019\u201c\u201d\ufe0e\ufe0f"
_SIGNS = "".join(sign for sign in _SUIT_NUMBERS if not sign.isascii())
_RANK = "1[0-3]|[2-9atjqk]"
_MISDECODED = "\ufffd\xe2\xc3\xc2\xf0\xef\u0393\u201a\x00?"


class Written(NamedTuple):
    """One card in a text."""

    code: int
    text: str
    start: int
    gap: str
    """All that lies between it and the card before."""


@cache
def _token() -> re.Pattern[str]:
    """The pattern of one card or separator. Each way of writing names its own two groups."""
    joint = f"[{_SPACE}_-]"
    sign = f"[shdc{_SIGNS}]"
    selector = r"[\ufe0e\ufe0f]?"
    rank, suit = f"{_RANK_WORDS}|{_RANK}", "spade|heart|diamond|club"
    colour = "(?:red|black)"
    ways = [
        # A full stop must end something, or an ellipsis would hide the cards that it stands for.
        rf"(?P<separator>(?:[{_SPACE}{_MARKS}]|(?<![.\s])\.(?=[\s)\]'\"]|$))+)",
        f"(?P<joker>{colour}{joint}?joker|joker[_-]{colour}|joker|jkr|jk|pj)",
        f"(?P<picture>[{''.join(_PICTURE_CODES)}])",
        f"(?P<rank0>{rank}){joint}*(?:of{joint}*)?(?P<suit0>{suit})s?(?![a-z])",
        f"(?P<rank1>{rank}){joint}+of{joint}+(?P<suit1>[{_SIGNS}])",
        f"(?P<rank2>{_RANK})(?P<suit2>{sign})",
        f"(?P<suit3>{sign}){selector}(?P<rank3>{_RANK})",
        f"(?P<rank4>{_RANK})(?:[{_SPACE}]+|[_-])(?P<suit4>[{_SIGNS}]|[shdc](?![a-z0-9]))",
        f"(?P<suit5>[{_SIGNS}]){selector}[{_SPACE}]+(?P<rank5>{_RANK})(?![a-z0-9{_SIGNS}])",
        f"(?P<suit6>{suit})s?{joint}*(?P<rank6>{rank})(?![a-z0-9{_SIGNS}])",
        f"(?P<suit7>{sign}){selector}[_-](?P<rank7>{_RANK})(?![a-z0-9{_SIGNS}])",
    ]
    return re.compile("|".join(ways), re.IGNORECASE | re.ASCII)


def read_cards(text: str) -> list[int]:
    """The codes of the cards in a text, in the order written."""
    _check_text(text)
    try:
        spellings = LOWER_CODES if text.islower() else PLAIN_CODES
        return list(map(spellings.__getitem__, text.split()))
    except KeyError:
        return [card.code for card in scan(text)]


def scan(text: str) -> list[Written]:
    """Each card of a text, with how it was written."""
    _check_text(text)
    cards: list[Written] = []
    place = gap_start = 0
    while place < len(text):
        match = _token().match(text, place)
        if match is None:
            # Printed jokers are all alike, so the number of one, as in JK1, says nothing.
            after_joker = cards and cards[-1].code == JOKER_CODE
            number = after_joker and re.compile(r"[-_#]?[0-9](?!\w)").match(text, gap_start)
            if not number or text[gap_start - 1].isdigit():
                raise _refusal(text, place, gap_start if cards else None)
            place = gap_start = number.end()
            continue
        if match.lastgroup != "separator":
            cards.append(Written(_code(match), match[0], place, text[gap_start:place]))
            gap_start = match.end()
        place = match.end()
    _check_for_notes(text, cards)
    return cards


def _code(match: re.Match[str]) -> int:
    way = match.lastgroup or ""
    if way == "joker":
        return JOKER_CODE
    if way == "picture":
        return _PICTURE_CODES[match[0]]
    rank, suit = match["rank" + way[-1]].lower(), match["suit" + way[-1]].lower()
    return 13 * _SUIT_NUMBERS[suit[0]] + RANK_NUMBERS[rank] - 1


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise ParseError(f"expected cards as text, such as '10H', not {quote(text)}", Code.BAD_TYPE)
    if len(text) > LONGEST_TEXT:
        raise ParseError(
            f"the text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}",
            Code.TOO_LONG,
        )


def _check_for_notes(text: str, cards: list[Written]) -> None:
    """Refuse a note that happens to spell cards, and what might be one."""
    # Where no other card is in lower case, "as" is likelier the word than the ace of spades.
    has_lower_case = any(re.fullmatch("..?[shdc]|jk", c.text) for c in cards if c.text != "as")
    for place, (before, card) in enumerate(pairwise(cards), 1):
        rest = cards[place : place + 3]
        has_joker = JOKER_CODE in (before.code, card.code)
        if re.fullmatch(r"[^\S\r\n]*[(\[{]\s*", card.gap):  # a bracket opens right after a card
            closes = _ends_bracket(text, [card])
            words = [one.text.lower() for one in rest]
            repeats = any(
                earlier.code == card.code for earlier in cards[max(0, place - 30) : place]
            )
            # 4C (joker) and JK (6H); JK (as 6H); 5H JK 7H (JK as 6H)
            is_note = (
                (closes and has_joker)
                or (
                    words[0] == "as"
                    and before.code == JOKER_CODE
                    and _ends_bracket(text, rest[1:2])
                )
                or (words[1:2] == ["as"] and repeats)
            )
            might_be = closes or (card.text == "as" and _ends_bracket(text, rest[1:2]))
        else:
            is_note = might_be = False
        if card.text == "as" and rest[1:] and not has_lower_case and rest[1].gap == " ":
            is_note = is_note or JOKER_CODE in (before.code, rest[1].code) or "(" in card.gap
            might_be = might_be or card.gap == " "
        if is_note:
            raise _note_refusal(text, card.start)
        if might_be:
            raise ParseError(
                f"cannot tell whether {quote(card.text)} at character {card.start + 1} is a card "
                "or part of a note; leave out any note, and write each card plainly, as in "
                f"{CARD_TEXTS[before.code]} {CARD_TEXTS[card.code]}",
                Code.DOUBTFUL_NOTE,
                text=excerpt(card.text),
            )


def _ends_bracket(text: str, cards: list[Written]) -> bool:
    return any(re.compile(r"\s*[)\]}]").match(text, c.start + len(c.text)) for c in cards)


def _note_refusal(text: str, place: int) -> ParseError:
    return ParseError(
        f"cannot read {quote(text[place:])} at character {place + 1}: it looks like a note on a "
        "card; give only the cards that are held, with | between any groups",
        Code.BAD_CARD,
        text=excerpt(text[place:]),
    )


def _refusal(text: str, place: int, last_card_end: int | None) -> ParseError:
    """Name the word that holds an unreadable place, and the likeliest cause."""
    gap = "" if last_card_end is None else text[last_card_end:place]
    if re.fullmatch(r"\s*[(\[{]", gap) and re.match("wild|counts|for|[=*]", text[place:], re.I):
        return _note_refusal(text, place)
    has_id = last_card_end and re.compile(r"[-_#:.]?[0-9](?![0-9a-z])", re.I).match(
        text, last_card_end
    )
    separator = re.compile(f"[{_SPACE}{_MARKS}]")
    before, after = separator.split(text[:place])[-1], separator.split(text[place:])[0]
    if len(before) > 20:  # in a long run of cards, the start of the word says nothing
        before = ""
    word = before + after
    if any(character in _MISDECODED for character in word):
        advice = "the text looks mis-decoded; read it as UTF-8, or write suits as S, H, D, C"
    elif has_id:
        advice = (
            "if this is a deck number on a card's id, leave it off, since copies of a card are "
            "all alike; if it is a rank, its suit is missing"
        )
    elif after.lower() == "j":
        advice = "write a jack with its suit, as in JH, or JK for a printed joker"
    elif word.lower() in RANK_NUMBERS or after.lower() in RANK_NUMBERS:
        advice = "its suit is missing; add S, H, D or C"
    elif re.search("(?<![0-9])1(?![0-9])", word):
        advice = "there is no rank 1; write A for an ace, or 10 for a ten"
    else:
        advice = "write a rank and a suit, as in 10H or QS, or JK for a printed joker"
    start = place - len(before) + 1
    return ParseError(
        f"cannot read {quote(word)} at character {start}: {advice}",
        Code.BAD_CARD,
        text=excerpt(word),
    )
