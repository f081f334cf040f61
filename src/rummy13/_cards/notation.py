"""Text to card codes, and back: many ways to write a card, and one way to print it."""

import re
from collections.abc import Iterator
from functools import cache

from rummy13._codes import Code
from rummy13._errors import ParseError, quote

JOKER_CODE = 52
LONGEST_TEXT = 10_000

RANK_TEXTS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_TEXTS = ("S", "H", "D", "C")
CARD_TEXTS = (*(rank + suit for suit in SUIT_TEXTS for rank in RANK_TEXTS), "JK")

_RANK_WORDS = "ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king"
RANK_NUMBERS = {"t": 10} | {
    name.lower(): number
    for names in (RANK_TEXTS, _RANK_WORDS.split("|"))
    for number, name in enumerate(names, 1)
}
_SUIT_NUMBERS = {
    sign: number for number, signs in enumerate(["s♠♤", "h♥♡❤", "d♦♢◆◇", "c♣♧"]) for sign in signs
}
_PLAIN_CODES = {
    form: code
    for code, text in enumerate(CARD_TEXTS)
    for form in (text, text.lower(), text.title(), text.replace("10", "T"))
}
# Unicode gives each suit a row of 16, with a knight between jack and queen that rummy lacks.
_PICTURE_CODES = {
    chr(0x1F0A0 + 16 * suit + rank + (rank > 11)): 13 * suit + rank - 1
    for suit in range(4)
    for rank in range(1, 14)
} | dict.fromkeys("\U0001f0bf\U0001f0cf\U0001f0df", JOKER_CODE)

_SPACE = r"\s\x1c-\x1f\x85\xa0\u1680\u180e\u2000-\u200d\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
_MARKS = r",;+|()\[\]{}'\"\-\u2010-\u2015\u2212\u200e\u200f\u2018\u2019\u201c\u201d\ufe0e\ufe0f"
_SIGNS = "".join(sign for sign in _SUIT_NUMBERS if not sign.isascii())
_RANK = "10|[2-9atjqk]"
_MISDECODED = "\ufffd\xe2\xc3\xc2\xf0\xef\u0393\u201a\x00?"


@cache
def _token() -> re.Pattern[str]:
    """The pattern of one card or separator. Each way of writing names its own two groups."""
    joint = f"[{_SPACE}_-]"
    sign = f"[shdc{_SIGNS}]"
    selector = r"[\ufe0e\ufe0f]?"
    ways = [
        f"(?P<separator>[{_SPACE}{_MARKS}]+)",
        "(?P<joker>joker|jk|pj)",
        f"(?P<picture>[{''.join(_PICTURE_CODES)}])",
        f"(?P<rank0>{_RANK_WORDS}|{_RANK}){joint}*(?:of{joint}*)?"
        "(?P<suit0>spade|heart|diamond|club)s?(?![a-z])",
        f"(?P<rank5>{_RANK_WORDS}|{_RANK}){joint}+of{joint}+(?P<suit5>[{_SIGNS}])",
        f"(?P<rank1>{_RANK})(?P<suit1>{sign})",
        f"(?P<suit2>{sign}){selector}(?P<rank2>{_RANK})",
        f"(?P<rank3>{_RANK})[{_SPACE}]+(?P<suit3>[{_SIGNS}]|[shdc](?![a-z0-9]))",
        f"(?P<suit4>[{_SIGNS}]){selector}[{_SPACE}]+(?P<rank4>{_RANK})(?![a-z0-9{_SIGNS}])",
    ]
    return re.compile("|".join(ways), re.IGNORECASE | re.ASCII)


def read_cards(text: str) -> list[int]:
    """The codes of the cards in a text, in the order written."""
    _check_text(text)
    try:
        return [_PLAIN_CODES[word] for word in text.split()]
    except KeyError:
        return [token for token in _scan(text) if isinstance(token, int)]


def read_groups(text: str) -> list[list[int]]:
    """The codes in each group. They end at ``|``, or failing that, at brackets and lines."""
    _check_text(text)
    dividers = "|" if "|" in text else "()[]{}\n"
    groups: list[list[int]] = [[]]
    for token in _scan(text):
        if isinstance(token, int):
            groups[-1].append(token)
        elif any(divider in token for divider in dividers):
            groups.append([])
    return [group for group in groups if group]


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise ParseError(f"expected cards as text, such as '10H', not {quote(text)}", Code.BAD_TYPE)
    if len(text) > LONGEST_TEXT:
        raise ParseError(
            f"the text has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}",
            Code.TOO_LONG,
        )


def _scan(text: str) -> Iterator[int | str]:
    """Yield each card as its code and each separator as its text."""
    place = 0
    while place < len(text):
        match = _token().match(text, place)
        if match is None:
            raise _refusal(text, place)
        way = match.lastgroup or ""
        if way == "separator":
            yield match[0]
        elif way == "joker":
            yield JOKER_CODE
        elif way == "picture":
            yield _PICTURE_CODES[match[0]]
        else:
            rank, suit = match["rank" + way[-1]].lower(), match["suit" + way[-1]].lower()
            yield 13 * _SUIT_NUMBERS[suit[0]] + RANK_NUMBERS[rank] - 1
        place = match.end()


def _refusal(text: str, place: int) -> ParseError:
    """Name the word that holds an unreadable place, and the likeliest cause."""
    separator = re.compile(f"[{_SPACE}{_MARKS}]")
    before, after = separator.split(text[:place])[-1], separator.split(text[place:])[0]
    if len(before) > 20:  # in a long run of cards, the start of the word says nothing
        before = ""
    word = before + after
    if any(character in _MISDECODED for character in word):
        advice = "the text looks mis-decoded; read it as UTF-8, or write suits as S, H, D, C"
    elif after.lower() == "j":
        advice = "write a jack with its suit, as in JH, or JK for a printed joker"
    elif word.lower() in RANK_NUMBERS or after.lower() in RANK_NUMBERS:
        advice = "its suit is missing; add S, H, D or C"
    elif re.search("(?<![0-9])1(?![0-9])", word):
        advice = "there is no rank 1; write A for an ace, or 10 for a ten"
    else:
        advice = "write a rank and a suit, as in 10H or QS, or JK for a printed joker"
    start = place - len(before) + 1
    return ParseError(f"cannot read {quote(word)} at character {start}: {advice}", Code.BAD_CARD)
