"""One table's rules, as the numbers and tables that the search reads.

A *window* is the ranks that a sequence covers, such as 9, 10 and J for ``9D JK JD``. At most tables
the search needs only those of three to five cards, since a longer sequence splits into such.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rummy13._cards.wild import Wilds
from rummy13._rules.melds import AceRule, JokersAlone, has_special_shows
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import NoPureSequence, ShortOfSequences
from rummy13._rules.wilds import every_wilds
from rummy13._search.bits import (
    ACES,
    BYTE_VALUES,
    CARD_WITH,
    EVERY_CARD,
    Mask,
    bit_at,
    lane_at,
    of_rank,
    rank_at,
    ranks_in,
)
from rummy13._search.layouts import LARGEST_CAP
from rummy13._sizes import (
    CARD_CODES,
    JOKER_CODE,
    LONGEST_OWED,
    LONGEST_SEQUENCE,
    MOST_PRINTED_JOKERS,
    RANKS,
    SHORTEST_MELD,
    WILD_CODES,
)

UNLIMITED = LARGEST_CAP  # more than any hand's points, or any number of jokers
LONGEST_WINDOW = 2 * SHORTEST_MELD - 1
LONGEST_ANY_WINDOW = LONGEST_OWED + SHORTEST_MELD - 1  # at a table with a long sequence
SPANS = LONGEST_ANY_WINDOW + 1
RUN_SIZES = LONGEST_SEQUENCE - SHORTEST_MELD + 1
WINDOW_SIZES = LONGEST_WINDOW - SHORTEST_MELD + 1
MOST_WINDOWS = sum(range(SHORTEST_MELD, LONGEST_WINDOW + 1))  # that can hold one card

# A *tally* is three counts in one word, so that one sum over a hand keeps them all.
TALLY_WIDTH = 16
TALLY_POINTS, TALLY_JOKERS, TALLY_PRINTED = range(0, 3 * TALLY_WIDTH, TALLY_WIDTH)
TALLY_FIELD = (1 << TALLY_WIDTH) - 1

# How many ranks may follow a king in a window.
_PAST_KING = {AceRule.LOW: 0, AceRule.HIGH_OR_LOW: 1, AceRule.WRAPS: RANKS - 1}


class Lookups:
    """It never changes, so threads may share it. lookups.pxd says what each field holds."""

    def __init__(self, rules: Rules) -> None:
        pack, melds, scoring = rules.pack, rules.melds, rules.scoring
        self.decks = pack.decks
        self.printed_jokers = pack.printed_jokers
        self.hand_size = melds.hand_size
        self.sequences = melds.sequences
        self.pure_sequences = melds.pure_sequences
        self.wild_in_pure = melds.wild_in_pure
        self.tunnela = melds.tunnela
        self.joker_tunnela = melds.joker_tunnela
        self.dublee_show = melds.dublee_show or 0
        self.tunnela_show = melds.tunnela_show or 0
        self.joker_show = melds.joker_show or 0
        self.has_special_shows = has_special_shows(melds)
        self.cap = min(scoring.cap or UNLIMITED, UNLIMITED)
        self.caps_without_pure = scoring.no_pure_sequence is NoPureSequence.CAP
        self.long_sequence = melds.long_sequence
        self.sequence_jokers = min(melds.sequence_jokers or UNLIMITED, UNLIMITED)
        self.loose_jokers = melds.loose_jokers

        # All that a table allows of a set. The search reads nothing else about one.
        self.set_cards, self.max_set_size = EVERY_CARD, melds.max_set_size
        self.jokers_are_sets = melds.jokers_alone is JokersAlone.SET

        needs_long = melds.long_sequence > SHORTEST_MELD
        self.longest_window = melds.long_sequence + SHORTEST_MELD - 1
        self.exempt_sequences = UNLIMITED if needs_long else max(0, melds.sequences - 1)
        if scoring.short_of_sequences is ShortOfSequences.ALL_COUNT:
            self.exempt_sequences = 0
        # Where jokers alone are a set, a run of wild cards is a sequence only by being pure.
        self.pure_runs = melds.pure_sequences
        if self.jokers_are_sets:
            self.pure_runs = melds.sequences + needs_long

        choices = [every_wilds(pack).get(code) for code in range(WILD_CODES)]
        self.wild_codes = max(every_wilds(pack)) + 1
        self._wilds = [sum([CARD_WITH[c] for c in w.jokers]) if w else 0 for w in choices]
        self._tallies = [_tallies(scoring.values, wilds) for wilds in choices]
        self._points = _subset_sums(scoring.values)

        past_king = _PAST_KING[melds.ace]
        self.above_king = ACES * _ranks(range(min(past_king, SHORTEST_MELD - 1)))
        self.after_king = _ranks(range(RANKS if melds.ace is AceRule.WRAPS else past_king))
        self.run_starts = ACES * _ranks(range(min(RANKS, RANKS + past_king - SHORTEST_MELD + 1)))

        runs = [_runs_from(rank, past_king) for rank in range(RANKS)]
        self._runs = _table(runs, _ranks, RUN_SIZES)
        self._run_ends = _table(runs, _ends, RUN_SIZES)
        self._reaches = _reaches(past_king)
        # A mask has too few spare bits to show every window that passes the ace.
        wrapping = range(self.longest_window - 1 if melds.ace is AceRule.WRAPS else 0)
        self.wrapping_leaders = ACES * _ranks([RANKS - 1 - rank for rank in wrapping])
        self.wrapped_cards = ACES * _ranks(range(min(past_king, self.longest_window - 1)))
        windows = [_windows_holding(rank, runs) for rank in range(RANKS)]
        self._window_counts = [len(some) for some in windows]
        self._windows = _table(windows, _ranks, MOST_WINDOWS)
        self._window_ends = _table(windows, _ends, MOST_WINDOWS)
        self._window_sizes = _table(windows, _size, MOST_WINDOWS)

    def wild_cards(self, wild_code: int) -> Mask:
        return self._wilds[wild_code]

    def card_tallies(self, wild_code: int) -> Sequence[int]:
        """The tally of the card that each byte is the code of."""
        return self._tallies[wild_code]

    def points_of_ranks(self, ranks: Mask) -> int:
        return self._points[ranks]

    def rank_points(self) -> Sequence[int]:
        """The points of every mask of ranks."""
        return self._points

    def set_mates(self, cards: Mask, rank: int) -> Mask:
        """Those of the cards that may lie together in a set of this rank."""
        return of_rank(cards & self.set_cards, rank)

    def run_from(self, rank: int, size: int) -> Mask:
        """The window that starts on a rank, or 0 if the rule for aces forbids it."""
        return self._runs[rank][size - SHORTEST_MELD]

    def run_ends(self, rank: int, size: int) -> Mask:
        """The two ends of that window, if it is longer than the shortest."""
        return self._run_ends[rank][size - SHORTEST_MELD]

    def reach(self, rank: int, span: int, size: int) -> Mask:
        """The ranks of every window of a size that covers ``span`` ranks from ``rank`` on."""
        return self._reaches[rank][span][size]

    def ahead_of(self, cards: Mask, place: int) -> Mask:
        """The cards that a run could reach from a place, as *steps* from it."""
        suit = ranks_in(cards, lane_at(place))
        return (suit | (suit & self.after_king) << RANKS) >> rank_at(place)

    def window_count(self, lowest: int) -> int:
        """How many windows could hold the lowest rank that is left in a suit."""
        return self._window_counts[lowest]

    def window_size(self, lowest: int, index: int) -> int:
        return self._window_sizes[lowest][index]

    def held_in_window(self, lowest: int, index: int, held: Mask) -> Mask:
        """The held ranks in one of those windows. 0 if a shorter window holds the same."""
        if self._window_ends[lowest][index] & ~held:
            return 0
        return self._windows[lowest][index] & held


def _tallies(values: Sequence[int], wilds: Wilds | None) -> list[int]:
    """The tally of each byte. What is no card counts as more printed jokers than a pack has."""
    joker, printed, found = bit_at(TALLY_JOKERS), bit_at(TALLY_PRINTED), []
    if wilds:
        found = [joker if c in wilds.jokers else values[c % RANKS] for c in range(CARD_CODES)]
        found[JOKER_CODE] += printed
    return found + [(MOST_PRINTED_JOKERS + 1) * printed] * (BYTE_VALUES - len(found))


def _subset_sums(values: Sequence[int]) -> list[int]:
    """For each mask of ranks, the sum of their values."""
    found = [0]
    for value in values:
        found += [total + value for total in found]
    return found


def _runs_from(start: int, past_king: int) -> list[list[int]]:
    """The ranks of each window that starts on a rank, shortest first."""
    ends = range(start + SHORTEST_MELD, min(start + LONGEST_SEQUENCE, RANKS + past_king) + 1)
    return [[rank % RANKS for rank in range(start, end)] for end in ends]


@cache  # for each of the three rules for aces
def _reaches(past_king: int) -> list[list[list[Mask]]]:
    found = [[[0] * SPANS for _ in range(SPANS)] for _ in range(RANKS)]
    for start in range(RANKS):
        for run in _runs_from(start, past_king)[: SPANS - SHORTEST_MELD]:
            for first in range(len(run)):
                for span in range(1, len(run) - first + 1):
                    found[run[first]][span][len(run)] |= _ranks(run)
    return found


def _windows_holding(lowest: int, runs: list[list[list[int]]]) -> list[list[int]]:
    """The windows that could hold a card with nothing below it, longest first.

    Each starts at the card, or starts above it and comes round by the ace. A long one must also end
    on a card that could be held.
    """
    found = [
        run
        for some in runs[lowest:]
        for run in some[:WINDOW_SIZES]
        if lowest in run and (len(run) == SHORTEST_MELD or _last(run) >= lowest)
    ]
    if not runs[lowest]:  # there is no room above, so the jokers will go below it
        found.append(list(range(lowest, RANKS)))
    return sorted(found, key=len, reverse=True)


def _table(
    by_rank: list[list[list[int]]], measure: Callable[[list[int]], int], width: int
) -> list[list[int]]:
    """A number for each window of each rank, with zeros up to the width of the C array."""
    return [[*map(measure, some), *[0] * (width - len(some))] for some in by_rank]


def _ranks(ranks: Iterable[int]) -> Mask:
    return sum([1 << rank for rank in ranks])


def _last(run: list[int]) -> int:
    return run[len(run) - 1]  # compiled code has no negative indexes


def _ends(run: list[int]) -> Mask:
    return _ranks([run[0], _last(run)]) if len(run) > SHORTEST_MELD else 0


def _size(run: list[int]) -> int:
    return max(SHORTEST_MELD, len(run))
