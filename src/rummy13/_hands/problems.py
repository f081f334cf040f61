"""Why some cards are no valid show: a code and its facts, and from those, words for a player."""

from collections.abc import Callable
from functools import cache, partial
from inspect import signature
from typing import Any

import attrs

from rummy13._cards.card import Card
from rummy13._codes import ProblemCode
from rummy13._errors import plural
from rummy13._immutable import Immutable
from rummy13._rules.melds import MeldRules
from rummy13._sizes import SHORTEST_MELD


@attrs.frozen(repr=False, slots=False)  # quicker to build
class Problem(Immutable):
    """One reason why a hand is no valid show.

    >>> problem = rm.judge("AS 2S 3S 4S | 5H 6H 7H | 9C 10C JC | 7S 7S 7D", wild=None).problems[0]
    >>> problem.code, problem.params, problem.message
    ('duplicate_in_set', {'card': '7S', 'copies': 2}, '7S appears twice in a set')
    """

    code: str
    """A stable word for programs, and for translations."""
    _facts: tuple[int | str, ...] = ()  # its params in order, less the cards
    group: tuple[Card, ...] = ()
    """The cards at fault. Empty if the fault lies with the hand as a whole."""

    @property
    def params(self) -> dict[str, Any]:
        """The facts from which its sentence is made, as JSON values. They depend on the code."""
        facts, cards = iter(self._facts), list(map(str, self.group))
        return {name: cards if name == "cards" else next(facts) for name in params_of(self.code)}

    @property
    def message(self) -> str:
        """A sentence for the player."""
        return SENTENCES[self.code](**self.params)

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Problem {self.code}: {self}>"


def _too_few(noun: str, needed: int, found: int) -> str:
    return f"a show needs {plural(needed, noun)}, not {found}"


def _too_few_laid(noun: str, where: str, needed: int, found: int, held: int) -> str:
    rest = (
        f" {where}, and only {found} of the {held} lie so" if held >= needed else f", not {found}"
    )
    return f"a show of {noun} needs {needed}{rest}"


def _duplicate(meld: str, card: str, copies: int) -> str:
    return f"{card} appears {'twice' if copies == 2 else 'three times'} in a {meld}"


def _ace_out_of_place(cards: list[str], ace: str) -> str:
    where = "only lie below the 2" if ace == "low" else "not lie between K and 2"
    return f"{_spelt(cards)} is no sequence: an ace may {where}"


_spelt = " ".join
_APART, _TOGETHER = "each in a group of its own", "in one group of their own"
SENTENCES: dict[str, Callable[..., str]] = {
    ProblemCode.WRONG_COUNT: lambda needed, found: f"a show has {needed} cards, not {found}",
    ProblemCode.NO_PURE_SEQUENCE: lambda: "there is no pure sequence",
    ProblemCode.TOO_FEW_PURE_SEQUENCES: partial(_too_few, "pure sequence"),
    ProblemCode.TOO_FEW_SEQUENCES: partial(_too_few, "sequence"),
    ProblemCode.NO_LONG_SEQUENCE: lambda needed: (
        f"a show needs a sequence of {needed} cards or more"
    ),
    ProblemCode.TOO_FEW_DUBLEES: partial(_too_few_laid, "dublees", _APART),
    ProblemCode.TOO_FEW_TUNNELAS: partial(_too_few_laid, "tunnelas", _APART),
    ProblemCode.TOO_FEW_JOKERS: partial(_too_few_laid, "jokers", _TOGETHER),
    ProblemCode.UNGROUPED: lambda cards: (
        f"{_spelt(cards)} {'are' if cards[1:] else 'is'} in no meld"
    ),
    ProblemCode.TOO_SHORT: lambda cards, needed: (
        f"{_spelt(cards)} is too short: a meld has at least {needed} cards"
    ),
    ProblemCode.TOO_LONG: lambda cards, kind, most: (
        f"{_spelt(cards)} is too long: a {kind} has at most {most} cards"
    ),
    ProblemCode.DUPLICATE_IN_SET: partial(_duplicate, "set"),
    ProblemCode.DUPLICATE_IN_SEQUENCE: partial(_duplicate, "sequence"),
    ProblemCode.TOO_MANY_JOKERS: lambda cards, found, most: (
        f"{_spelt(cards)} has {found} jokers standing in, and a sequence may have {most}"
    ),
    ProblemCode.GAP: lambda cards, lacking: (
        f"{_spelt(cards)} is {plural(lacking, 'card')} short of a sequence"
    ),
    ProblemCode.ACE_OUT_OF_PLACE: _ace_out_of_place,
    ProblemCode.MIXED: lambda cards: f"{_spelt(cards)} is neither one suit in a row nor one rank",
}
"""The sentence for each code. Its arguments are the problem's params."""


@cache
def params_of(code: str) -> tuple[str, ...]:
    return tuple(signature(SENTENCES[code]).parameters)


_NO_PURE_SEQUENCE = (Problem(ProblemCode.NO_PURE_SEQUENCE),)


def missing_sequences(
    pure: int, sequences: int, has_long: bool, rules: MeldRules
) -> tuple[Problem, ...]:
    """The sequences that a hand lacks for a show. A lack of pure ones hides the rest."""
    if pure < rules.pure_sequences:
        if not pure:
            return _NO_PURE_SEQUENCE
        return (Problem(ProblemCode.TOO_FEW_PURE_SEQUENCES, (rules.pure_sequences, pure)),)
    found: tuple[Problem, ...] = ()
    if rules.long_sequence > SHORTEST_MELD and not has_long:
        found = (Problem(ProblemCode.NO_LONG_SEQUENCE, (rules.long_sequence,)),)
    if sequences < rules.sequences:
        found += (Problem(ProblemCode.TOO_FEW_SEQUENCES, (rules.sequences, sequences)),)
    return found
