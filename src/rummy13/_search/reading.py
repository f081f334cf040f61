"""Card codes from the plainest lists and texts, and cards from a mask, with few Python objects.

``"4S 10H joker"`` is read a letter at a time. Each word is packed into a number, and looked up.
Anything that this does not know goes to ``_cards/notation.py``, which gives the same codes.
"""

from rummy13._cards.card import CARDS, Card
from rummy13._cards.notation import LOWER_CODES, PLAIN_CODES
from rummy13._core import shim as cython
from rummy13._core.shim import copy_bytes, items_at
from rummy13._search.bits import BYTE_VALUES, PLACES, Mask, lowest_code, without_lowest

LONGEST_PLAIN_TEXT = 255
LONGEST_WORD, LETTER_WIDTH, SPACE = 7, 8, 32
WORD_SLOTS = 1021  # a prime, well above the number of spellings
UNKNOWN = -1


def _slots() -> tuple[list[int], list[int]]:
    """A hash table of the packed spellings, and their codes. A word takes the next free slot."""
    words, codes = [0] * WORD_SLOTS, [UNKNOWN] * WORD_SLOTS
    for text, code in LOWER_CODES.items():
        word = int.from_bytes(text.encode(), "big")
        slot = word % WORD_SLOTS
        while words[slot]:
            slot = (slot + 1) % WORD_SLOTS
        words[slot], codes[slot] = word, code
    return words, codes


SLOT_WORDS = _slots()[0]
SLOT_CODES = _slots()[1]
DOUBTFUL_WORD = 0x61_73  # "as", which is the ace of spades only in a text that is all lower case


def read_plain(cards: object, codes: bytearray, size: int) -> bool:
    """Write the codes of ``size`` cards, if they come in a list or a text of the plainest kind."""
    if type(cards) is str:
        return len(cards) <= LONGEST_PLAIN_TEXT and read_text(cards, cards, codes, size) == size
    if type(cards) is not list and type(cards) is not tuple:
        return False
    items = list(cards)  # a copy, which no other thread can shorten
    if len(items) != size:
        return False
    for index in range(size):
        card, code = items[index], UNKNOWN
        if type(card) is Card:
            code = card.code
        elif type(card) is str:
            code = PLAIN_CODES.get(card, UNKNOWN)
        if code == UNKNOWN:
            return False
        codes[index] = code
    return True


def plain_groups(groups: object) -> tuple[tuple[Card, ...], ...] | None:
    """The cards of each group, if they come as lists of cards, or plain text with bars."""
    if not cython.compiled:  # compiled, it is an array
        codes = bytearray(PLACES)
    found = []
    if type(groups) is str and len(groups) <= LONGEST_PLAIN_TEXT and "  " not in groups:
        for part in groups.split("|"):
            count = read_text(part, groups, codes, PLACES)
            if count == UNKNOWN:
                return None
            found.append(items_at(CARDS, codes, count))
    elif type(groups) is list or type(groups) is tuple:
        for group in groups:
            if (type(group) is not list and type(group) is not tuple) or len(group) > PLACES:
                return None
            found.append(tuple(group))
            for card in found[len(found) - 1]:
                if type(card) is not Card:
                    return None
    return tuple(found) if 0 < len(found) <= PLACES and all(found) else None


def read_text(part: str, whole: str, codes: bytearray, most: int) -> int:
    """Write the codes of the cards in part of a text, and return how many, or ``UNKNOWN``."""
    encoded = part.encode("ascii", "replace")
    letters, length = encoded, len(encoded)  # compiled, the first is a pointer
    count = word = 0
    for index in range(length + 1):
        letter = letters[index] if index < length else SPACE
        if letter > SPACE and not word >> LONGEST_WORD * LETTER_WIDTH:
            word = word << LETTER_WIDTH | letter
        elif letter != SPACE:
            return UNKNOWN
        elif word:
            code = code_of_word(word)
            if code == UNKNOWN or count == most or (word == DOUBTFUL_WORD and not whole.islower()):
                return UNKNOWN
            codes[count], count, word = code, count + 1, 0
    return count


def code_of_word(word: int) -> int:
    slot = word % WORD_SLOTS
    while SLOT_WORDS[slot] and SLOT_WORDS[slot] != word:
        slot = (slot + 1) % WORD_SLOTS
    return SLOT_CODES[slot]


def cards_in(cards: Mask) -> tuple[Card, ...]:
    """The cards of a mask, sorted."""
    if not cython.compiled:  # compiled, it is an array
        codes = bytearray(PLACES)
    count = 0
    while cards:
        codes[count], count = lowest_code(cards), count + 1
        cards = without_lowest(cards)
    return items_at(CARDS, codes, count)


def sorted_cards(given: bytes) -> tuple[Card, ...]:
    """The cards with the codes of a hand, or of some of it, sorted."""
    if not cython.compiled:  # compiled, it is an array
        codes = bytearray(BYTE_VALUES)
    count = min(len(given), BYTE_VALUES)
    copy_bytes(codes, 0, given, 0, count)
    for end in range(1, count):  # an insertion sort, which is the quickest for so few
        code, index = codes[end], end
        while index and codes[index - 1] > code:
            codes[index], index = codes[index - 1], index - 1
        codes[index] = code
    return items_at(CARDS, codes, count)
