"""The rules of a deal as numbers, and its shuffle."""

from collections.abc import Collection, Sequence

from rummy13._players.policy.prices import Prices
from rummy13._players.policy.rng import SplitMix64
from rummy13._rules.play import DeclareRule, OpenJoker
from rummy13._rules.rules import Rules
from rummy13._rules.wilds import wilds_by_cut
from rummy13._search.bits import choice_of
from rummy13._sizes import LARGEST_PACK, SMALLEST_CLOSED_DECK

LARGEST_INT = 2**31 - 1


class DealConfig:
    """Seat 0 may be given its ``hand``, with the codes of the ``cuts`` that may follow."""

    def __init__(
        self, rules: Rules, players: int, max_turns: int, hand: Sequence[int], cuts: Collection[int]
    ) -> None:
        rest = [card.code for card in rules.pack.cards]
        self.players, self.hand_size, self.pack_size = players, rules.melds.hand_size, len(rest)
        self.has_cut, self._fixed = rules.pack.wild_joker, len(hand)
        for code in hand:
            rest.remove(code)
        is_short = players * self.hand_size + SMALLEST_CLOSED_DECK >= self.pack_size
        if is_short or (hand and self.has_cut and not {*cuts} & {*rest}):
            raise ValueError("the pack has too few cards for this deal")
        self._pack = [*reversed(rest), *reversed(hand), *[0] * (LARGEST_PACK - self.pack_size)]
        self._cuts = sum({choice_of(code) for code in cuts})
        self._wild_codes = [wilds.code for wilds in wilds_by_cut(rules.pack)]
        self._wild_ranks = [wilds.rank or 0 for wilds in wilds_by_cut(rules.pack)]

        self.prices, play = Prices(rules), rules.play
        self.takes_jokers, self.throw_back = play.open_joker is OpenJoker.ALLOWED, play.throw_back
        self.two_steps = play.declare is DeclareRule.TWO_STEPS
        self.closed_joker = play.closed_joker or 0
        self.turn_limit = min(play.turn_limit or LARGEST_INT, LARGEST_INT)
        self.max_turns = min(max_turns, LARGEST_INT)

    def wild_code(self, cut: int) -> int:
        return self._wild_codes[cut]

    def wild_rank(self, cut: int) -> int:
        return self._wild_ranks[cut]

    def shuffle_pack(self, deck: bytearray, rng: SplitMix64) -> None:
        """Fill a deck with the pack, top card last. A given hand stays on top."""
        for index in range(self.pack_size):
            deck[index] = self._pack[index]
        free = self.pack_size - self._fixed
        if not (self._fixed and self.has_cut):
            shuffle(deck, free, rng)
            return
        # Set a card that may be the cut aside, shuffle the rest, and put it under the hands.
        index, aside = rng.below(free), free - 1
        while not self._cuts & choice_of(deck[index]):
            index = rng.below(free)
        swap(deck, index, aside)
        shuffle(deck, aside, rng)
        swap(deck, self.pack_size - 1 - self.players * self.hand_size, aside)


def shuffle(deck: bytearray, count: int, rng: SplitMix64) -> None:
    """Fisher and Yates's shuffle of the first ``count`` cards."""
    for index in range(count - 1, 0, -1):
        swap(deck, index, rng.below(index + 1))


def swap(deck: bytearray, index: int, other: int) -> None:
    deck[index], deck[other] = deck[other], deck[index]
