"""How ``DistanceBot``, ``CasualBot`` and ``ExpertBot`` choose, from an observation alone."""

from typing import TYPE_CHECKING

from rummy13._hands.search.dice import Dice
from rummy13._hands.search.discards import held_cards
from rummy13._hands.search.distance import distance_to_show
from rummy13._hands.search.features import Features, unmelded_points
from rummy13._hands.search.keeping import new_keeper
from rummy13._hands.search.masks import UNLIMITED, code_at, lowest_place, weigh_once
from rummy13._hands.search.network import Network
from rummy13._hands.search.outs import PRINTED, outs_of
from rummy13._hands.search.points import least_points
from rummy13._hands.search.sight import (
    ACTION_COUNT,
    DECLARE,
    DISCARD,
    DRAW_CLOSED,
    DRAW_OPEN,
    DROP,
    FLAGS_AT,
    HAS_DRAWN_AT,
    SEATS_AT,
    Sight,
    copy_bytes,
)
from rummy13._hands.search.solver import solver_for
from rummy13._hands.search.walk import new_search
from rummy13._rules.rules import Rules

if TYPE_CHECKING:  # Cython reads this branch too
    import cython
else:
    from rummy13._hands.search import interpreted as cython

PATIENCE = 25  # after so many turns an expert plays for distance alone, so that the deal ends


class Player:
    """It plays for the least distance or, given a network, for the most chips. One thread's own.

    ``drop_from`` is the distance from which it drops, or with a network just 1 if it may drop at
    all. ``stake`` is what a drop would lose beyond its price. In a pool, ``headroom`` is the points
    that put the seat out, and ``share`` is what a point that the others pay is worth to it.
    ``noise`` blurs an expert's values by so many points, so that fitting sees other choices too.
    """

    def __init__(
        self,
        rules: Rules,
        players: int,
        *,
        network: Network | None = None,
        drop_from: int = 0,
        stake: int = 0,
        headroom: int = UNLIMITED,
        share: float = 1.0,
        mistakes: float = 0.0,
        noise: float = 0.0,
        seed: int = 0,
    ) -> None:
        lookups = solver_for(rules)._lookups
        self.search, self.keeper = new_search(lookups), new_keeper(lookups)
        self.sight, self.dice = Sight(players), Dice(seed)
        self.network, self.features = network, Features(full_count(rules))
        self.first = min(rules.format.drops.first or 0, UNLIMITED)
        self.middle = min(rules.format.drops.middle or 0, UNLIMITED)
        self.drop_from, self.stake = min(drop_from, UNLIMITED), min(stake, UNLIMITED)
        self.headroom, self.share = min(headroom, UNLIMITED), share
        self.mistakes, self.noise = mistakes, noise
        self.worth = self.wins = self.pays = 0.0
        if not cython.compiled:  # compiled, these are arrays
            self.distances, self.chosen = [0] * 53, [0.0] * 42

    def choose(self, observation: bytes, allowed: bytes, wild: int) -> int:
        """The number of the action to take. The observation must be a real one."""
        if len(observation) != self.sight.width or len(allowed) != ACTION_COUNT:
            raise ValueError("the observation does not fit the table")
        if not 0 <= wild < self.search.lookups.wild_codes:
            raise ValueError("the table has no such wild code")
        copy_bytes(self.sight.seen, 0, observation, 0, self.sight.width)
        copy_bytes(self.sight.legal, 0, allowed, 0, ACTION_COUNT)
        self.sight.wild = wild
        with cython.nogil:
            return self._choose(self.sight)

    def outlook(self) -> tuple[float, list[float]]:
        """For the position that an expert last chose: its chance to win, and its features."""
        return self.wins, [self.chosen[index] for index in range(42)]

    def _choose(self, sight: Sight) -> int:
        for action in range(DECLARE + 52, DECLARE - 1, -1):
            if sight.legal[action]:
                return action
        sight._study(self.search)
        slips = self.dice._fraction() < self.mistakes
        is_expert = self.network is not None
        if is_expert:
            self.features._of_table(self.search, sight, self.first, self.middle)
            is_expert = self.features.turns < PATIENCE
            self.worth = -1e9
        if not sight.seen[FLAGS_AT + 1]:
            return DRAW_CLOSED if slips else self._draw(sight, is_expert)
        cards = sight._discards(self.search)
        if slips:
            return DISCARD + self._any(cards)
        return DISCARD + (self._dearest(sight, cards) if is_expert else self._nearest(sight, cards))

    def _draw(self, sight: Sight, is_expert: bool) -> int:
        distance, top = distance_to_show(self.search, self.keeper), sight._open_card()
        takes = False
        if is_expert:
            self._consider(sight, distance, -1)
        if sight.legal[DRAW_OPEN]:
            self.search._change(top, 1)
            after = distance_to_show(self.search, self.keeper)
            takes = after < max(1, distance)
            if is_expert and after and self.search.lookups.hand_size <= 13:
                others = held_cards(self.search) & ~(
                    self.search.lookups.card_masks[top] if top < 52 else PRINTED
                )
                takes = self._dearest(sight, others) >= 0
            elif takes:
                return DRAW_OPEN
            self.search._change(top, -1)
        if sight.legal[DROP] and self.drop_from and self._drops(sight, distance, is_expert):
            return DROP
        return DRAW_OPEN if takes else DRAW_CLOSED

    def _drops(self, sight: Sight, distance: int, is_expert: bool) -> bool:
        has_drawn = sight.seen[SEATS_AT + HAS_DRAWN_AT]
        price = self.middle if has_drawn else self.first
        if price >= self.headroom:
            return False
        if not is_expert:
            points = least_points(self.search, self.search.lookups.cap)
            return not has_drawn and distance >= self.drop_from and points > price + self.stake
        # A loss is taken to be spread evenly round its mean. In a pool, points beyond the limit
        # cost nothing more, but going out costs about a drop more than those points.
        loses = max(0.01, 1 - self.wins)
        worst = max(1.0, 2 * self.pays / loses)
        beyond = max(0.0, worst - self.headroom)
        relief = loses * beyond / worst * (beyond / 2 - self.features.full_count / 4)
        return self.worth + relief + price + self.stake < 0

    def _any(self, cards: int) -> int:
        """A slip: any of the cards, though never a joker if there is another."""
        plain = cards & ~(self.search.wilds | PRINTED)
        for _ in range(self.dice._below(weigh_once(self.search.lookups.sizes, plain))):
            plain &= plain - 1
        return code_at(lowest_place(plain if plain else cards))

    def _measure(self, cards: int) -> int:
        """Note the distance that each of the cards leaves, and return the least."""
        least = UNLIMITED
        while cards:
            code = code_at(lowest_place(cards))
            self.search._change(code, -1)
            self.distances[code] = distance_to_show(self.search, self.keeper)
            self.search._change(code, 1)
            least = min(least, self.distances[code])
            cards &= cards - 1
        return least

    def _nearest(self, sight: Sight, cards: int) -> int:
        """The discard for the least distance, then a joker kept, most outs, and fewest points."""
        least, best, found = self._measure(cards), -UNLIMITED, 52
        while cards:
            code, jokers = code_at(lowest_place(cards)), self.search.jokers
            if self.distances[code] == least:
                self.search._change(code, -1)
                merit = sight._live_in(self.search, outs_of(self.search, self.keeper))
                merit += 256 * (self.search.jokers == jokers)
                merit = merit * UNLIMITED - least_points(self.search, UNLIMITED)
                self.search._change(code, 1)
                if merit > best:
                    best, found = merit, code
            cards &= cards - 1
        return found

    def _dearest(self, sight: Sight, cards: int) -> int:
        """The discard that leaves the position worth most. -1 if none beats what was considered.

        It looks at those that leave the least distance, and at any that gives up one step of it
        for fewer points at risk. It keeps a joker unless no other card leaves so little distance.
        """
        least, found, fewest = self._measure(cards), -1, UNLIMITED
        jokers = self.search.wilds | PRINTED
        for turn in range(3):
            rest = cards & jokers if turn == 2 else cards & ~jokers
            if turn == (2 if fewest < UNLIMITED else 1) or (
                turn == 1 and self.search.lookups.hand_size > 13
            ):
                continue
            while rest:
                code = code_at(lowest_place(rest))
                if self.distances[code] == least + (turn == 1):
                    self.search._change(code, -1)
                    points = unmelded_points(self.search)
                    fewest = min(fewest, points) if turn == 0 else fewest
                    if (turn != 1 or points < fewest) and self._consider(
                        sight, self.distances[code], code
                    ):
                        found = code
                    self.search._change(code, 1)
                rest &= rest - 1
        return found

    def _consider(self, sight: Sight, distance: int, discard: int) -> bool:
        """Value the loaded hand's position, and keep it if it is the best so far."""
        self.features._of_hand(self.search, self.keeper, sight, distance)
        self.features._of_discard(self.search, self.keeper, sight, discard)
        self.network._run(self.features.units)  # type: ignore[union-attr]
        pays = self.features.units[115] * self.features.full_count
        worth = self.share * self.features.units[116] * self.features.full_count - pays
        worth += self.noise * (self.dice._fraction() - 0.5)
        if worth <= self.worth:
            return False
        self.worth, self.pays = worth, pays
        self.wins = max(0.0, min(1.0, self.features.units[114]))
        for index in range(42):
            self.chosen[index] = self.features.units[index]
        return True


def full_count(rules: Rules) -> int:
    """About what a hand with no melds costs."""
    usual = max(1, sum(rules.scoring.values) * rules.melds.hand_size // 15)
    return min(rules.scoring.cap or usual, usual)
