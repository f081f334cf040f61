"""Why some cards are no valid show, in words for a player."""

import attrs

from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import sorted_codes, spell
from rummy13._cards.wild import Wilds
from rummy13._codes import ProblemCode
from rummy13._errors import plural
from rummy13._hands.meld import run_through
from rummy13._rules.melds import LONGEST_SEQUENCE, SHORTEST_MELD, AceRule, MeldRules


@attrs.frozen
class Problem:
    """One reason why a hand is no valid show.

    >>> problem = rm.judge("AS 2S 3S 4S | 5H 6H 7H | 9C 10C JC | 7S 7S 7D", wild=None).problems[0]
    >>> problem.code, problem.message
    ('duplicate_in_set', '7S appears twice in a set')
    """

    code: str = attrs.field(converter=str)
    """A stable word for programs, and for translations."""
    message: str = attrs.field(eq=False)
    """A sentence for the player. It takes no part in equality, since it may be reworded."""
    group: tuple[Card, ...] = ()
    """The cards at fault. Empty if the fault lies with the hand as a whole."""

    def __str__(self) -> str:
        return self.message


_NO_PURE_SEQUENCE = Problem(ProblemCode.NO_PURE_SEQUENCE, "there is no pure sequence")


def missing_sequences(pure: int, sequences: int, rules: MeldRules) -> tuple[Problem, ...]:
    """The first thing that a hand with so many sequences lacks for a show, if it lacks any."""
    if pure == 0:
        return (_NO_PURE_SEQUENCE,)
    if pure < rules.pure_sequences:
        message = f"a show needs {rules.pure_sequences} pure sequences, not {pure}"
        return (Problem(ProblemCode.TOO_FEW_PURE_SEQUENCES, message),)
    if sequences < rules.sequences:
        message = f"a show needs {rules.sequences} sequences, not {sequences}"
        return (Problem(ProblemCode.TOO_FEW_SEQUENCES, message),)
    return ()


def wrong_count(count: int, rules: MeldRules) -> Problem:
    """The problem of too many or too few cards."""
    return Problem(ProblemCode.WRONG_COUNT, f"a show has {rules.hand_size} cards, not {count}")


def ungrouped(cards: tuple[Card, ...]) -> Problem:
    """The problem of cards that are left over."""
    verb = "is" if len(cards) == 1 else "are"
    return Problem(ProblemCode.UNGROUPED, f"{spell(cards)} {verb} in no meld", cards)


def group_fault(group: tuple[Card, ...], wilds: Wilds, rules: MeldRules) -> Problem:
    """Why a group is no meld, judged by what it most looks like."""
    if len(group) == 1:
        return ungrouped(group)
    text, size = spell(group), len(group)
    naturals = wilds.naturals(sorted_codes(group))
    one_rank = len({code % 13 for code in naturals}) <= 1  # jokers alone fail only as a set
    one_suit = len({code // 13 for code in naturals}) == 1
    repeated = next((code for code in naturals if naturals.count(code) > 1), None)

    if size < SHORTEST_MELD:
        code = ProblemCode.TOO_SHORT
        message = f"{text} is too short: a meld has at least 3 cards"
    elif size > LONGEST_SEQUENCE:
        code = ProblemCode.TOO_LONG
        message = f"a meld has at most {LONGEST_SEQUENCE} cards, not {size}"
    elif repeated is not None and (one_rank or one_suit):
        kind = "set" if one_rank else "sequence"
        code = ProblemCode.DUPLICATE_IN_SET if one_rank else ProblemCode.DUPLICATE_IN_SEQUENCE
        times = "twice" if naturals.count(repeated) == 2 else "three times"
        message = f"{CARDS[repeated]} appears {times} in a {kind}"
    elif one_rank:
        code = ProblemCode.TOO_LONG
        message = f"{text} is too long: a set has at most {rules.max_set_size} cards"
    elif one_suit and run_through(naturals, size, AceRule.WRAPS):
        where = "only lie below the 2" if rules.ace is AceRule.LOW else "not lie between K and 2"
        code = ProblemCode.ACE_OUT_OF_PLACE
        message = f"{text} is no sequence: an ace may {where}"
    elif one_suit:
        span = next(n for n in range(size, 14) if run_through(naturals, n, rules.ace))
        code = ProblemCode.GAP
        message = f"{text} is {plural(span - size, 'card')} short of a sequence"
    else:
        code = ProblemCode.MIXED
        message = f"{text} is neither one suit in a row nor one rank"
    return Problem(code, message, group)
