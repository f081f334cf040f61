"""The shuffle. docs/fair.md specifies it, and it must never change: seeds are stored."""

from collections.abc import Iterable, Iterator
from hashlib import shake_256
from itertools import chain, count
from struct import Struct
from typing import TypeAlias, TypeVar

from rummy13._arguments import whole_number
from rummy13._codes import Code
from rummy13._errors import RulesError

Seed: TypeAlias = int | str | bytes

LONGEST_SEED = 1024
_WORD = 1 << 32
_Item = TypeVar("_Item")


class MixedSeed(bytes):
    """What ``fair.mix`` returns. It will be revealed, so it may seed a deal, but not a match."""

    __slots__ = ()


def check_seed(seed: Seed) -> Seed:
    """As ``plain_seed``, for a seed that decides the cards alone, and so may not be empty."""
    plain = plain_seed(seed)
    if plain != 0 and not plain:
        raise RulesError(
            "the seed is empty, so anyone could guess it; is it from a variable that is not set?",
            Code.BAD_SEED,
        )
    return plain


def plain_seed(seed: Seed) -> Seed:
    """The seed as a plain ``int``, ``str`` or ``bytes``. No message here may show it."""
    plain: Seed | None
    if isinstance(seed, str):
        plain = str.__str__(seed)
    else:
        plain = bytes(seed) if isinstance(seed, bytes | bytearray) else whole_number(seed)
    if plain is None:
        raise RulesError(
            f"a seed is an int, a str or bytes, not {type(seed).__name__}",
            Code.BAD_SEED,
        )
    too_long = isinstance(plain, int) and plain.bit_length() > 4 * LONGEST_SEED
    if too_long or len(tagged(plain)) > 1 + LONGEST_SEED:
        raise RulesError(f"a seed has at most {LONGEST_SEED:,} bytes or digits", Code.BAD_SEED)
    return plain


def tagged(seed: Seed) -> bytes:
    """A seed as bytes, after a letter that says its type."""
    if isinstance(seed, int):
        return b"i%d" % seed
    return b"b" + seed if isinstance(seed, bytes) else b"s" + seed.encode("utf-8", "surrogatepass")


def derive(seed: Seed, label: str, size: int = 32) -> bytes:
    """The start of the stream of bytes that a seed gives under a label."""
    return shake_256(b"rummy13/%s\0%s" % (label.encode(), tagged(seed))).digest(size)


class Stream:
    """Unbiased random choices. Each label gives a seed a stream that says nothing of the others."""

    def __init__(self, seed: Seed, label: str) -> None:
        self._words = self._read(seed, label)

    @staticmethod
    def _read(seed: Seed, label: str) -> Iterator[int]:
        blocks = (derive(seed, label, start + 512)[start:] for start in count(0, 512))
        return chain.from_iterable(map(Struct(">128I").unpack, blocks))

    def below(self, bound: int) -> int:
        """A number from 0 to ``bound - 1``, each as likely as the rest."""
        fair = _WORD - _WORD % bound
        while (word := next(self._words)) >= fair:
            pass
        return word % bound

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        """The items after a Fisher-Yates shuffle, from the last place down."""
        result = list(items)
        for bound, word in zip(range(len(result), 1, -1), self._words, strict=False):
            other = word % bound if word < _WORD - _WORD % bound else self.below(bound)
            result[bound - 1], result[other] = result[other], result[bound - 1]
        return result
