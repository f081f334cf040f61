"""What makes a meld, and what makes a valid show."""

from enum import StrEnum

import attrs

from rummy13._rules.options import Number, Replaceable, contradiction, spelt, typed
from rummy13._sizes import LARGEST_HAND, LONGEST_OWED, SHORTEST_MELD, STANDARD_HAND
from rummy13._version import since


class AceRule(StrEnum):
    """Where an ace may lie in a sequence."""

    HIGH_OR_LOW = "high_or_low"
    """A-2-3 and Q-K-A, but never K-A-2."""
    LOW = "low"
    """A-2-3 only."""
    WRAPS = "wraps"
    """A-2-3, Q-K-A and K-A-2."""


class JokersAlone(StrEnum):
    """What a group is when all its cards are jokers, and it is no pure sequence."""

    SEQUENCE = "sequence"
    """An impure sequence."""
    SET = "set"
    """A set, which keeps to ``max_set_size`` and is none of the sequences that a show needs."""


@attrs.frozen(kw_only=True, repr=False)
class MeldRules(Replaceable):
    """What makes a meld, and what makes a valid show.

    >>> rules = rm.Rules(melds=rm.MeldRules(ace="wraps"))
    >>> print(rm.classify("KS AS 2S", wild=None, rules=rules).kind)
    pure_sequence
    """

    hand_size: int = attrs.field(default=STANDARD_HAND, validator=Number(7, LARGEST_HAND))
    """How many cards each player holds between turns."""
    sequences: int = attrs.field(default=2, validator=Number(0, 3))
    """How many sequences a show needs, pure ones included."""
    pure_sequences: int = attrs.field(default=1, validator=Number(0, 3))
    """How many of those must be pure."""
    wild_in_pure: bool = attrs.field(default=True, validator=typed)
    """Whether a sequence stays pure with a wild card in its own place."""
    ace: AceRule = attrs.field(default=AceRule.HIGH_OR_LOW, converter=spelt)
    """Where an ace may lie in a sequence."""
    max_set_size: int = attrs.field(default=4, validator=Number(4, 13))
    """The most cards in a set. Any beyond four are jokers."""
    tunnela: bool = attrs.field(default=False, validator=typed)
    """Whether three copies of one card are a pure sequence."""
    joker_tunnela: bool = attrs.field(default=False, validator=typed, metadata=since(2))
    """Whether three printed jokers are a tunnela too."""
    jokers_alone: JokersAlone = attrs.field(
        default=JokersAlone.SEQUENCE, converter=spelt, metadata=since(2)
    )
    """What a group of nothing but jokers is."""
    dublee_show: int | None = attrs.field(default=None, validator=Number(2), metadata=since(2))
    """How many dublees, which are pairs of identical cards, are a show whatever else is held."""
    tunnela_show: int | None = attrs.field(default=None, validator=Number(2), metadata=since(2))
    """How many tunnelas are a show, likewise."""
    joker_show: int | None = attrs.field(default=None, validator=Number(3), metadata=since(2))
    """How many jokers, printed or wild, are a show, likewise."""
    long_sequence: int = attrs.field(
        default=SHORTEST_MELD, validator=Number(SHORTEST_MELD, LONGEST_OWED), metadata=since(3)
    )
    """One of a show's sequences, pure or not, must have at least this many cards."""
    sequence_jokers: int | None = attrs.field(default=None, validator=Number(1), metadata=since(3))
    """The most jokers that may stand in within one sequence."""
    loose_jokers: bool = attrs.field(default=False, validator=typed, metadata=since(3))
    """Whether a show may have jokers that are in no meld."""

    def __attrs_post_init__(self) -> None:
        for name in ("joker_tunnela", "tunnela_show"):
            if getattr(self, name) and not self.tunnela:
                raise contradiction(f"MeldRules.{name} needs tunnela to be true")
        for name, cards in [("dublee_show", 2), ("tunnela_show", 3), ("joker_show", 1)]:
            if (getattr(self, name) or 0) * cards > self.hand_size:
                raise contradiction(
                    f"MeldRules.{name} is more than a hand_size of {self.hand_size} can hold"
                )
        if self.pure_sequences > self.sequences:
            raise contradiction(
                f"MeldRules.pure_sequences is {self.pure_sequences}, but a show needs only "
                f"{self.sequences} in all; raise sequences or lower pure_sequences"
            )
        if self.long_sequence > SHORTEST_MELD and not self.sequences:
            raise contradiction(
                "MeldRules.long_sequence is about a show's sequences, but it needs none; raise "
                "sequences"
            )
        if (self.sequences - 1) * SHORTEST_MELD + self.long_sequence > self.hand_size:
            name = "long_sequence" if self.long_sequence > SHORTEST_MELD else "sequences"
            raise contradiction(
                f"MeldRules.{name} is {getattr(self, name)}, which a hand_size of {self.hand_size} "
                f"cannot hold; lower {name} or raise hand_size"
            )


def has_special_shows(rules: MeldRules) -> bool:
    """Whether dublees, tunnelas or jokers can be a show."""
    return bool(rules.dublee_show or rules.tunnela_show or rules.joker_show)
