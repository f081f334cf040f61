"""How ``ExpertBot`` values each action. Hints, reviews and play-outs read the same figures.

The network gives the odds of each outcome of the deal, and ``Stakes`` says what each is worth.
"""

from collections.abc import Collection, Sequence

from rummy13._core import shim as cython
from rummy13._players.layouts import (
    ACTION_COUNT,
    DECLARE,
    DISCARD,
    DRAW_OPEN,
    DROP,
    NO_MATCH,
    NOBODY,
)
from rummy13._players.policy.by_distance import Policy
from rummy13._players.policy.features import Features
from rummy13._players.policy.match import ENDLESS
from rummy13._players.policy.model import (
    BINS,
    ENDINGS,
    FIRST_DROP,
    INPUT_COUNT,
    LOSES_AT,
    MIDDLE_DROP,
    OUTCOMES,
    WINS_AT,
    Model,
)
from rummy13._players.policy.observation import OPEN_CARD_AT
from rummy13._players.policy.prices import FORBIDDEN
from rummy13._players.policy.stakes import SHOWS_AT, Stakes
from rummy13._rules.rules import Rules
from rummy13._rules.standings import Standings
from rummy13._search.bits import Mask, choice_of, lowest_card, lowest_code, without_lowest
from rummy13._search.distance import distance_to_show

PATIENCE = 25  # turns, after which it puts the least distance first, so that the deal ends
OUTWEIGHS = 1e6  # full counts, which is more than any difference in worth


class Expert(Policy):
    """It takes the action of highest ``rank``, and among equals the first.

    An action's rank is its ``worth``, unless the expert has run out of patience, or it is a drop
    that ends the seat's match. With ``drops`` false it never drops.
    """

    def __init__(self, rules: Rules, players: int, model: Model, *, drops: bool = True) -> None:
        Policy.__init__(self, rules, players)
        self._rules, self._model, self._drops = rules, model, drops
        self._features = Features(rules, self._prices, self._hand, self.seen)
        self._stakes = Stakes(model, self._prices, self.seen)
        self.match, self._has_first_drop = self._stakes.match, True
        if not cython.compiled:  # compiled, it is an array
            self._odds = [0.0] * OUTCOMES

    def read_score(
        self, standings: Standings, seat: int, staying: Collection[int], chips_added: Sequence[int]
    ) -> None:
        """Play for the match as it stands, and not for the points of single deals."""
        self.match.read(self._rules, standings, seat, staying, chips_added)

    def read_deal(self, paid: Sequence[int], winner: int, turns: int, has_first_drop: bool) -> None:
        """Take in what ``observe`` leaves out. Quick play writes this itself."""
        if not NOBODY <= winner < self.seen.players:
            raise ValueError("the winner is no seat")
        for seat in range(self.seen.players):
            self.seen.paid[seat] = paid[seat]
        self.seen.winner, self.seen.turns, self._has_first_drop = winner, turns, has_first_drop

    def action(self) -> int:
        self.seen.load_hand(self._hand)
        best = self._finish()
        if best:
            return best
        self._look()
        best_rank = -ENDLESS
        for action in range(DECLARE):
            if self.seen.allows(action) and (self._drops or action != DROP):
                self._appraise(action)
                if self.rank > best_rank:
                    best, best_rank = action, self.rank
        for action in range(DECLARE, ACTION_COUNT):  # a wrong show, which a table may make cheap
            if self.seen.allows(action):
                self._value_wrong_show()
                return action if self.rank > best_rank else best
        return best

    # After ``look``, each ``appraise`` method sets ``value``, ``win_chance``, ``match_chance``,
    # ``worth`` and ``rank``.

    def look(self) -> None:
        self.seen.load_hand(self._hand)
        self._look()

    def appraise(self, action: int) -> None:
        """For a legal draw, drop or discard."""
        if not 0 <= action < DECLARE or not self.seen.allows(action):
            raise ValueError("the action is not legal")
        self._appraise(action)

    def appraise_wrong_show(self) -> None:
        self._value_wrong_show()

    def appraise_show(self) -> None:
        self._value_show()

    def appraise_between_deals(self, match_chance: float) -> None:
        self.win_chance = 0.0
        self._conclude(0.0, match_chance)

    def appraise_paying(self, points: int, has_winner: bool) -> None:
        self._pay(points, has_winner)

    def appraise_waiting(self) -> None:
        """For a seat that plays on, while it is not its turn."""
        self._value_hand(0, False)

    def unseen_outs(self) -> list[int]:
        """The code of each unseen copy of an out, after the discard that was last appraised."""
        outs, codes = self._features.outs, []
        while outs:
            codes += [lowest_code(outs)] * self.seen.unseen_among(lowest_card(outs))
            outs = without_lowest(outs)
        return codes

    def inputs(self) -> list[float]:
        """Those of the position that was last valued, for fitting."""
        return [self._features.inputs[name] for name in range(INPUT_COUNT)]

    def _look(self) -> None:
        self._holds_show = self.seen.must_discard() and not distance_to_show(self._hand)
        self._stakes.weigh()
        self._features.read_table()
        self._features.read_drops(self._stakes, self._drops)
        if self._holds_show:
            self._value_show()
            self._show_value, self._show_chance = self.value, self.match_chance

    def _appraise(self, action: int) -> None:
        if action >= DISCARD:
            self._value_discard(choice_of(action - DISCARD))
        elif action == DRAW_OPEN:
            self._value_open_card()
        else:
            self.distance = distance_to_show(self._hand)
            if action == DROP:
                self._pay(
                    self._prices.of_drop(self.seen.has_drawn(0) or not self._has_first_drop), True
                )
            elif self.distance:
                self._value_hand(0, True)
            else:
                self._value_show()
        outweighing = OUTWEIGHS * self._prices.full_count
        if self._features.turns >= PATIENCE:  # a card from the deck at least may be an out
            self.rank -= outweighing * (self.distance + 0.5 * (action == DRAW_OPEN))
        if action == DROP and self.match.kind == NO_MATCH and -self.value >= self.match.headroom:
            self.rank -= outweighing

    def _value_wrong_show(self) -> None:
        self._pay(self._prices.wrong_show, not self._prices.wrong_show_stops)
        self._bound_by_show()
        if self._features.turns >= PATIENCE:
            self.rank = -ENDLESS

    def _value_open_card(self) -> None:
        card = self.seen.cards_at(OPEN_CARD_AT)
        others = self._hand.cards() & ~card or card
        self._hand.add(card)
        self.distance = distance_to_show(self._hand)
        if self.distance:
            self._value_best_of(self._nearest_discards(others))
        else:
            self._value_show()
        self._hand.remove(card)

    def _value_best_of(self, discards: Mask) -> None:
        most, value, chance, win_chance = -ENDLESS, 0.0, 0.0, 0.0
        while discards:
            self._value_discard(lowest_card(discards))
            if self.worth > most:
                most, value, chance = self.worth, self.value, self.match_chance
                win_chance = self.win_chance
            discards = without_lowest(discards)
        self.win_chance = win_chance
        self._conclude(value, chance)

    def _value_discard(self, card: Mask) -> None:
        self._hand.remove(card)
        self._value_hand(card, False)
        self._bound_by_show()
        self._hand.add(card)

    def _bound_by_show(self) -> None:
        """Rivals' hands only improve, so no move is worth more than a show that is in hand."""
        if self._holds_show:
            self._conclude(
                min(self.value, self._show_value), min(self.match_chance, self._show_chance)
            )

    def _value_show(self) -> None:
        self._features.read_show()
        self._model.run(self._features.inputs, self._odds)
        self._stakes.weigh_wins(SHOWS_AT)
        total = value = chance = 0.0
        for bin in range(BINS):
            odds = self._odds[WINS_AT + bin]
            total += odds
            value += odds * self._stakes.values[SHOWS_AT + bin]
            chance += odds * self._stakes.chances[SHOWS_AT + bin]
        self.win_chance = 1.0
        self._conclude(value / total, chance / total)

    def _value_hand(self, discard: Mask, is_to_draw: bool) -> None:
        self._features.read_hand(discard, is_to_draw)
        self.distance, self.points = self._hand.distance, self._features.points
        self._model.run(self._features.inputs, self._odds)
        self._rule_out(self.distance, is_to_draw)
        wins = losses = value = chance = 0.0
        for outcome in range(LOSES_AT, LOSES_AT + ENDINGS):
            losses += self._odds[outcome]
            value += self._odds[outcome] * self._stakes.values[outcome]
            chance += self._odds[outcome] * self._stakes.chances[outcome]
        if self._features.turns_left <= self._features.rivals and not is_to_draw:
            # The seat has had its last turn, so a loss costs just what its hand does.
            price = self._prices.when_caught(self._features.points, True)
            self._stakes.paying(price, self._features.turns_left > 0)
            value, chance = losses * self._stakes.value, losses * self._stakes.chance
        for outcome in range(WINS_AT, WINS_AT + ENDINGS):
            wins += self._odds[outcome]
            value += self._odds[outcome] * self._stakes.values[outcome]
            chance += self._odds[outcome] * self._stakes.chances[outcome]
        self.win_chance = wins / (wins + losses)
        self._conclude(value / (wins + losses), chance / (wins + losses))

    def _rule_out(self, distance: int, is_to_draw: bool) -> None:
        """Set the odds of what cannot happen to 0."""
        turns_left, rivals = self._features.turns_left, self._features.rivals
        has_next_turn = turns_left > rivals
        # Its next turn comes after all the rivals', and its later ones after at least one.
        draws = is_to_draw + (1 + (turns_left - rivals - 1) // 2 if has_next_turn else 0)
        can_show = draws >= max(1, distance)
        for bin in range(BINS):
            self._odds[WINS_AT + bin] *= can_show
        rivals_matter = turns_left >= rivals or (can_show and turns_left > 0)
        # Nobody takes a drop that costs more than any hand could.
        has_first = FORBIDDEN < self._prices.first_drop <= self._prices.full_count
        has_middle = FORBIDDEN < self._prices.middle_drop <= self._prices.full_count
        has_first = has_first and self._features.choosers > 0
        self._odds[WINS_AT + FIRST_DROP] *= rivals_matter and has_first
        self._odds[WINS_AT + MIDDLE_DROP] *= rivals_matter and has_middle
        self._odds[LOSES_AT + FIRST_DROP] = 0
        self._odds[LOSES_AT + MIDDLE_DROP] *= has_next_turn and has_middle and self._drops

    def _pay(self, points: float, has_winner: bool) -> None:
        self._stakes.paying(points, has_winner)
        self.win_chance = 0.0
        self._conclude(self._stakes.value, self._stakes.chance)

    def _conclude(self, value: float, chance: float) -> None:
        self.value, self.match_chance = value, chance
        self.rank = self.worth = self._stakes.worth(value, chance)
