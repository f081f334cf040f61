"""Rules turned into the counts, masks and look-up lists that the walk reads.

walk.py explains the encoding. This runs once for a table, so it is written for clarity.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate

from rummy13._rules.melds import AceRule
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import ShortOfSequences

# How many ranks may follow a king in a window of five.
_PAST_KING = {AceRule.LOW: 0, AceRule.HIGH_OR_LOW: 1, AceRule.WRAPS: 4}
_WINDOW_SIZES = (3, 4, 5)
_MOST_WINDOWS = 64  # the length of the arrays in walk.pxd


class Layout:
    """Everything that the walk knows about a table."""

    def __init__(self, rules: Rules) -> None:
        pack, melds, scoring = rules.pack, rules.melds, rules.scoring
        self.decks = pack.decks
        self.printed_jokers = pack.printed_jokers
        self.highest_wild = 13 if pack.wild_joker else 0
        self.hand_size = melds.hand_size
        self.sequences = melds.sequences
        self.pure_sequences = melds.pure_sequences
        self.wild_in_pure = melds.wild_in_pure
        self.max_set_size = melds.max_set_size
        self.tunnela = melds.tunnela
        self.cap = scoring.cap

        # The most pure sequences that a hand can have while it is still short of a show's.
        exempt = scoring.short_of_sequences is ShortOfSequences.PURE_EXEMPT
        self.exempt_sequences = melds.sequences - 1 if exempt else 0

        # For each byte: its card, if it has one; and for each wild code and byte, its tally.
        cards = [1 << 16 * suit + rank for suit in range(4) for rank in range(13)]
        self.card_masks = cards + [0] * (256 - len(cards))
        self.tallies = [tally for wild in range(14) for tally in _tallies(scoring.values, wild)]

        # For each mask of one suit: how many cards it has, and what they cost.
        self.sizes = _sizes()
        self.points = _sums(scoring.values)

        past_king = _PAST_KING[melds.ace]
        self.above_king = _in_every_suit(_mask(range(min(past_king, 2))))
        self.run_starts = _in_every_suit(_mask(range(min(13, 11 + past_king))))

        # For each starting rank and each size: the run, or 0 if the ace rule forbids it.
        runs = [_run(start, size, past_king) for start in range(13) for size in _WINDOW_SIZES]
        self.runs = [_mask(run) for run in runs]
        self.run_ends = [_ends(run) for run in runs]

        # For each rank: the windows to try when it is the lowest card left in its suit.
        by_rank = [_windows(rank, runs) for rank in range(13)]
        windows = [window for choices in by_rank for window in choices]
        windows += [[]] * (_MOST_WINDOWS - len(windows))
        self.first_window = [0, *accumulate(map(len, by_rank))]
        self.windows = [_mask(window) for window in windows]
        self.window_ends = [_ends(window) for window in windows]


def _tallies(values: Sequence[int], wild: int) -> list[int]:
    """Three counts in one number, so that one addition keeps them all.

    From the low bits up they are points, jokers and printed jokers. A byte that is no card counts
    as more printed jokers than any pack has.
    """
    joker, printed = 1 << 16, 1 << 32
    suit = [joker if rank == wild else value for rank, value in enumerate(values, 1)]
    return suit * 4 + [joker + printed] + [100 * printed] * (256 - 53)


def _run(start: int, size: int, past_king: int) -> list[int]:
    """The ranks of a run, from 0 for an ace. Empty if it would go too far past the king."""
    return (
        [rank % 13 for rank in range(start, start + size)] if start + size <= 13 + past_king else []
    )


def _windows(lowest: int, runs: list[list[int]]) -> list[list[int]]:
    """The sequences that could hold a card with nothing below it, longest first."""
    windows = [
        run
        for run in runs
        # It starts at the card, or above it and comes round by the ace. A long one must also end
        # on a card that could be held.
        if lowest in run and run[0] >= lowest and (len(run) == 3 or run[-1] >= lowest)
    ]
    if not any(run[0] == lowest for run in windows):
        windows.append(list(range(lowest, 13)))  # no room above: the jokers will go below it
    return sorted(windows, key=len, reverse=True)


def _ends(run: list[int]) -> int:
    """The cards without which a long window is only a shorter one with a spare joker."""
    return _mask([run[0], run[-1]]) if len(run) > 3 else 0


def _mask(ranks: Iterable[int]) -> int:
    return sum(1 << rank for rank in ranks)


def _in_every_suit(ranks: int) -> int:
    return sum(ranks << 16 * suit for suit in range(4))


def _sums(values: Sequence[int]) -> list[int]:
    """For each mask of 13 ranks, the sum of their values."""
    sums = [0]
    for value in values:
        sums += [total + value for total in sums]
    return sums


@cache
def _sizes() -> list[int]:
    return _sums([1] * 13)
