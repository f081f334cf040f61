"""One table's rules, as the counts, masks and lists that the walk reads."""

import sys
from itertools import accumulate
from typing import TYPE_CHECKING

from rummy13._cards.card import CARDS
from rummy13._cards.wild import WILD_CODES
from rummy13._hands.search import layout
from rummy13._hands.search.masks import ACES, UNLIMITED
from rummy13._rules.melds import AceRule, JokersAlone, has_special_shows
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import ShortOfSequences
from rummy13._rules.wilds import every_wilds

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython


class Lookups:
    """Threads may share it. Each list is as long as lookups.pxd says."""

    def __init__(self, rules: Rules, short_cuts: bool) -> None:
        pack, melds, scoring = rules.pack, rules.melds, rules.scoring
        self.decks = pack.decks
        self.printed_jokers = pack.printed_jokers
        self.hand_size = melds.hand_size
        self.sequences = melds.sequences
        self.pure_sequences = melds.pure_sequences
        self.wild_in_pure = melds.wild_in_pure
        self.max_set_size = melds.max_set_size
        self.tunnela = melds.tunnela
        self.joker_tunnela = melds.joker_tunnela
        self.dublee_show = melds.dublee_show or 0
        self.tunnela_show = melds.tunnela_show or 0
        self.joker_show = melds.joker_show or 0
        self.has_special_shows = has_special_shows(melds)
        self.jokers_are_sets = melds.jokers_alone is JokersAlone.SET
        self.cap = min(scoring.cap or UNLIMITED, UNLIMITED)

        # The most pure sequences that a hand can have while it is still short of a show's.
        exempt = scoring.short_of_sequences is ShortOfSequences.PURE_EXEMPT
        self.exempt_sequences = melds.sequences - 1 if exempt else 0
        # How many runs a show may lay as pure. Where jokers alone are a set, a run of wild cards
        # in their own places is a sequence only by being pure.
        self.pure_runs = melds.sequences if self.jokers_are_sets else melds.pure_sequences

        # The tables at which each short cut is proved. Any other is left to the walk.
        is_plain = (
            short_cuts
            and melds.pure_sequences == 1
            and not (melds.tunnela or self.has_special_shows)
        )
        self.scores_by_suit = (
            is_plain
            and melds.sequences <= 2
            and melds.hand_size <= 13
            and melds.jokers_alone is JokersAlone.SEQUENCE
            and all(1 <= value <= 39 for value in scoring.values)  # so that 13 fit in 9 bits
            and sys.maxsize > 2**32  # so that a thread writes a whole entry at once
        )
        self.counts_kept = (
            is_plain
            and (melds.hand_size, melds.sequences, melds.max_set_size) == (13, 2, 4)
            and melds.wild_in_pure
            and melds.ace is not AceRule.WRAPS
        )
        if not cython.compiled:  # compiled, it is an array, which starts as zeros
            self.savings = [0] * 32768

        # For each byte: its card, if it has one. For each wild code: its cards, and the tallies.
        self.card_masks = layout.padded([layout.card_mask([card]) for card in CARDS], 256)
        choices = every_wilds(pack)
        self.wild_codes = max(choices) + 1
        self.wild_masks = [
            layout.card_mask(choices[code].cards if code in choices else ())
            for code in range(WILD_CODES)
        ]
        self.tallies = layout.tallies(scoring.values, choices)

        # For each mask of one suit: how many cards it has, and what they cost.
        self.sizes = layout.sizes()
        self.points = layout.sums(scoring.values)

        past_king = layout.PAST_KING[melds.ace]
        self.above_king = ACES * layout.rank_mask(range(min(past_king, 2)))
        self.after_king = layout.rank_mask(range(13 if melds.ace is AceRule.WRAPS else past_king))
        self.run_starts = ACES * layout.rank_mask(range(min(13, 11 + past_king)))

        # For each starting rank and each size: the run, or 0 if the ace rule forbids it.
        runs = layout.runs(past_king)
        self.runs = [layout.rank_mask(run) for run in runs]
        self.run_ends = [layout.ends(run) for run in runs]

        # For each rank: the windows to try when it is the lowest card left in its suit.
        by_rank = [layout.windows(rank, runs) for rank in range(13)]
        windows = [window for some in by_rank for window in some]
        self.first_window = [0, *accumulate(map(len, by_rank))]
        self.windows = layout.padded([layout.rank_mask(window) for window in windows], 64)
        self.window_ends = layout.padded([layout.ends(window) for window in windows], 64)
