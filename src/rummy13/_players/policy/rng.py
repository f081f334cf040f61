"""Quick random numbers for simulated play. They are not fit for secrets."""

from rummy13._search.bits import Mask

WHOLE_WORD: Mask = 2**64 - 1
HALF_WORD = 32
FRACTION_STEPS = 2**24

# The published constants of SplitMix64.
GOLDEN_GAMMA: Mask = 0x9E37_79B9_7F4A_7C15
FIRST_MIX: Mask = 0xBF58_476D_1CE4_E5B9
SECOND_MIX: Mask = 0x94D0_49BB_1331_11EB
FIRST_SHIFT, SECOND_SHIFT, LAST_SHIFT = 30, 27, 31


class SplitMix64:
    """A stream of numbers. A seed's deals depend on it, so it must not change."""

    def __init__(self, state: int) -> None:
        self.state = state

    def next_word(self) -> int:
        word = self.state = (self.state + GOLDEN_GAMMA) & WHOLE_WORD
        word = (word ^ word >> FIRST_SHIFT) * FIRST_MIX & WHOLE_WORD
        word = (word ^ word >> SECOND_SHIFT) * SECOND_MIX & WHOLE_WORD
        return word ^ word >> LAST_SHIFT

    def below(self, bound: int) -> int:
        """A whole number from 0 up to just below the bound."""
        return (self.next_word() >> HALF_WORD) * bound >> HALF_WORD

    def fraction(self) -> float:
        """A number from 0 up to just below 1."""
        return self.below(FRACTION_STEPS) / float(FRACTION_STEPS)
