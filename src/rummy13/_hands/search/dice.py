"""Quick random numbers for simulated play: SplitMix64. They are not fit for secrets."""

WORD = 0xFFFF_FFFF_FFFF_FFFF
GOLDEN = 0x9E37_79B9_7F4A_7C15
FIRST_MIX = 0xBF58_476D_1CE4_E5B9
SECOND_MIX = 0x94D0_49BB_1331_11EB


class Dice:
    """A stream of numbers. A seed's deals depend on it, so it must not change."""

    def __init__(self, state: int) -> None:
        self.state = state

    def _next(self) -> int:
        word = self.state = (self.state + GOLDEN) & WORD
        word = (word ^ word >> 30) * FIRST_MIX & WORD
        word = (word ^ word >> 27) * SECOND_MIX & WORD
        return word ^ word >> 31

    def _below(self, bound: int) -> int:
        return (self._next() >> 32) * bound >> 32

    def _fraction(self) -> float:
        return self._below(1 << 24) / 16_777_216.0
