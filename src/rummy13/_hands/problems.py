"""Why some cards are no valid show, in words for a player."""

from functools import cache

import attrs

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import spell
from rummy13._cards.wild import Wilds
from rummy13._codes import ProblemCode
from rummy13._core import layouts
from rummy13._errors import plural
from rummy13._hands.meld import is_one_rank, run_with_fewest_stand_ins
from rummy13._immutable import Immutable
from rummy13._rules.melds import AceRule, JokersAlone, MeldRules
from rummy13._sizes import LONGEST_SEQUENCE, SHORTEST_MELD


@attrs.frozen(slots=False)  # quicker to build
class Problem(Immutable):
    """One reason why a hand is no valid show.

    >>> problem = rm.judge("AS 2S 3S 4S | 5H 6H 7H | 9C 10C JC | 7S 7S 7D", wild=None).problems[0]
    >>> problem.code, problem.message
    ('duplicate_in_set', '7S appears twice in a set')
    """

    code: str
    """A stable word for programs, and for translations."""
    message: str = attrs.field(eq=False)
    """A sentence for the player. It takes no part in equality, since it may be reworded."""
    group: tuple[Card, ...] = ()
    """The cards at fault. Empty if the fault lies with the hand as a whole."""

    def __str__(self) -> str:
        return self.message


_NO_PURE_SEQUENCE = (Problem(ProblemCode.NO_PURE_SEQUENCE, "there is no pure sequence"),)


def missing_sequences(
    pure: int, sequences: int, has_long: bool, rules: MeldRules
) -> tuple[Problem, ...]:
    """What a hand with so many sequences lacks for a show. A lack of pure ones hides the rest."""
    if pure < rules.pure_sequences:
        if not pure:
            return _NO_PURE_SEQUENCE
        return _too_few(
            ProblemCode.TOO_FEW_PURE_SEQUENCES, "pure sequence", rules.pure_sequences, pure
        )
    found: tuple[Problem, ...] = ()
    if sequences < rules.sequences:
        found = _too_few(ProblemCode.TOO_FEW_SEQUENCES, "sequence", rules.sequences, sequences)
    if rules.long_sequence > SHORTEST_MELD and not has_long:
        message = f"a show needs a sequence of {rules.long_sequence} cards or more"
        found = (Problem(ProblemCode.NO_LONG_SEQUENCE, message), *found)
    return found


@cache  # the counts are all small
def _too_few(code: str, noun: str, needed: int, held: int) -> tuple[Problem, ...]:
    return (Problem(code, f"a show needs {plural(needed, noun)}, not {held}"),)


def wrong_count(count: int, rules: MeldRules) -> Problem:
    """The problem of too many or too few cards."""
    return Problem(ProblemCode.WRONG_COUNT, f"a show has {rules.hand_size} cards, not {count}")


def ungrouped(cards: tuple[Card, ...]) -> Problem:
    """The problem of cards that are left over."""
    verb = "is" if len(cards) == 1 else "are"
    return Problem(ProblemCode.UNGROUPED, f"{spell(cards)} {verb} in no meld", cards)


def group_fault(
    group: tuple[Card, ...], codes: bytes, text: str, fault: int, wilds: Wilds, rules: MeldRules
) -> Problem:
    """Why a group is no meld, given its sorted codes, its text, and what the solver saw in it."""
    if fault == layouts.MIXED:
        return Problem(
            ProblemCode.MIXED, f"{text} is neither one suit in a row nor one rank", group
        )
    if fault > 0:
        return Problem(
            ProblemCode.GAP, f"{text} is {plural(fault, 'card')} short of a sequence", group
        )
    size = len(group)
    if size == 1:
        return ungrouped(group)
    if size < SHORTEST_MELD:
        return Problem(
            ProblemCode.TOO_SHORT, f"{text} is too short: a meld has at least 3 cards", group
        )
    if size > LONGEST_SEQUENCE:
        message = f"a meld has at most {LONGEST_SEQUENCE} cards, not {size}"
        return Problem(ProblemCode.TOO_LONG, message, group)
    naturals = wilds.naturals(codes)
    one_rank = not naturals or is_one_rank(naturals)  # jokers alone fail only as a set
    if len(set(naturals)) < len(naturals):
        card = CARDS[max(naturals, key=naturals.count)]
        times = "twice" if naturals.count(card.code) == 2 else "three times"
        code = ProblemCode.DUPLICATE_IN_SET if one_rank else ProblemCode.DUPLICATE_IN_SEQUENCE
        return Problem(
            code, f"{card} appears {times} in a {'set' if one_rank else 'sequence'}", group
        )
    if (limit := rules.sequence_jokers) and (
        naturals or rules.jokers_alone is JokersAlone.SEQUENCE
    ):
        run, stand_ins = run_with_fewest_stand_ins(codes, wilds, rules)
        if run is not None:
            message = f"{text} has {stand_ins} jokers standing in, and a sequence may have {limit}"
            return Problem(ProblemCode.TOO_MANY_JOKERS, message, group)
    if one_rank:
        message = f"{text} is too long: a set has at most {rules.max_set_size} cards"
        return Problem(ProblemCode.TOO_LONG, message, group)
    where = "only lie below the 2" if rules.ace is AceRule.LOW else "not lie between K and 2"
    return Problem(
        ProblemCode.ACE_OUT_OF_PLACE, f"{text} is no sequence: an ace may {where}", group
    )
