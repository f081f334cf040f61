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
from rummy13._players.policy.prices import ENDLESS
from rummy13._players.policy.ranking import SHOW, UNSURE, Ranking
from rummy13._players.policy.stakes import SHOWS_AT, Stakes
from rummy13._rules.rules import Rules
from rummy13._rules.standings import Standings
from rummy13._search.bits import Mask, choice_of, lowest_card, lowest_code, without_lowest
from rummy13._search.discards import finish_cards

PATIENCE = 25  # turns, after which it puts the least distance first, so that the deal ends
LAST_RESORT = -SHOW  # as a tier


class Expert(Policy):
    """It takes the action that its ``Ranking`` puts first. With ``drops`` false it never drops."""

    def __init__(self, rules: Rules, players: int, model: Model, *, drops: bool = True) -> None:
        Policy.__init__(self, rules, players)
        self._rules, self._model, self._drops, self._ranking = rules, model, drops, Ranking()
        self._features = Features(rules, self._prices, self._hand, self.seen)
        self.stakes = Stakes(model, self._prices, self.seen)
        self.match, self._has_first_drop, self.may_show = self.stakes.match, True, True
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

    def read_side(self, action: int, side: float) -> None:
        """Take in the side payments that it can expect after an action."""
        self._ranking.sides[self._checked(action)] = side

    def action(self) -> int:
        self._look()
        return self._ranking.take_best()

    def ranked(self) -> list[int]:
        """Value each legal action, and list them, best first."""
        self._look()
        return [self._ranking.take_best() for _ in range(self._ranking.count)]

    # After that, each of these methods sets ``value``, ``win_chance`` and ``match_chance``.

    def recall(self, action: int) -> tuple[int, int, list[int]]:
        """For a legal action. It gives the distance, points and unseen outs of a discard."""
        number, ranking, codes = self._checked(action), self._ranking, []
        self._conclude(ranking.values[number], ranking.chances[number], ranking.win_chances[number])
        outs = ranking.outs[number]
        while outs:
            codes += [lowest_code(outs)] * self.seen.unseen_among(lowest_card(outs))
            outs = without_lowest(outs)
        return ranking.distances[number], ranking.points[number], codes

    def appraise_show(self) -> None:
        self._value_show()

    def appraise_paying(self, points: int, has_winner: bool) -> None:
        self._pay(points, has_winner)

    def appraise_waiting(self) -> None:
        """For a seat that plays on, while it is not its turn."""
        self._value_hand(0, False)

    def inputs_after(self, action: int) -> list[float]:
        """For fitting: those of a show, a discard, or a draw from the closed deck."""
        self._appraise(self._checked(action), finish_cards(self._hand))
        return [self._features.inputs[name] for name in range(INPUT_COUNT)]

    def _checked(self, action: int) -> int:
        if not 0 <= action < ACTION_COUNT or not self.seen.allows(action):
            raise ValueError("the action is not legal")
        return action

    def _look(self) -> None:
        self.seen.load_hand(self._hand)
        self.stakes.weigh()
        self._features.read_table()
        self._features.read_drops(self.stakes, self._drops)
        self._ranking.count = 0
        finishes = finish_cards(self._hand) if self.seen.must_discard() else 0
        for action in range(ACTION_COUNT):
            if self.seen.allows(action):
                tier = self._appraise(action, finishes)
                self._ranking.add(action, self.value, self.match_chance, self.win_chance, tier)
        self._ranking.make_sound(self._hand.any_joker())

    def _appraise(self, action: int, finishes: Mask) -> int:
        """Set an action's figures, and return its tier."""
        is_patient = self._features.turns < PATIENCE
        if action >= DECLARE:
            if finishes & choice_of(action - DECLARE):
                return self._value_show()
            self._pay(self._prices.wrong_show, not self._prices.wrong_show_stops)
            return UNSURE if is_patient else LAST_RESORT
        if action >= DISCARD:
            self._value_discard(choice_of(action - DISCARD))
            distance = self._ranking.distances[action] = self._hand.distance
            self._ranking.points[action] = self._features.points
            self._ranking.outs[action] = self._features.outs
        else:
            card = self.seen.cards_at(OPEN_CARD_AT) if action == DRAW_OPEN else 0
            distance = self._distance_with(card)
            if action == DROP:
                is_middle = self.seen.has_drawn(0) or not self._has_first_drop
                self._pay(self._prices.of_drop(is_middle), True)
                is_fatal = self.match.kind == NO_MATCH and -self.value >= self.match.headroom
                if is_fatal or not self._drops:
                    return LAST_RESORT
            elif self.may_show and not distance:
                return self._value_show()
            elif card:
                self._value_open_card(card)
            else:
                self._value_hand(0, True)
        # At the same distance, a card from the deck at least may be an out.
        return UNSURE if is_patient else UNSURE - 2 * distance - (action == DRAW_OPEN)

    def _value_open_card(self, card: Mask) -> None:
        """It is worth what the best discard after it is."""
        others = self._hand.cards() & ~card or card
        self._hand.add(card)
        discards, most = self._nearest_discards(others), -ENDLESS
        value = chance = win_chance = 0.0
        while discards:
            self._value_discard(lowest_card(discards))
            if (worth := self.stakes.worth(self.value, self.match_chance)) > most:
                most, value, chance, win_chance = (
                    worth,
                    self.value,
                    self.match_chance,
                    self.win_chance,
                )
            discards = without_lowest(discards)
        self._conclude(value, chance, win_chance)
        self._hand.remove(card)

    def _value_discard(self, card: Mask) -> None:
        self._hand.remove(card)
        self._value_hand(card, False)
        self._hand.add(card)

    def _value_show(self) -> int:
        self._features.read_show()
        self._model.run(self._features.inputs, self._odds)
        self.stakes.weigh_wins(SHOWS_AT)
        total = value = chance = 0.0
        for bin in range(BINS):
            odds = self._odds[WINS_AT + bin]
            total += odds
            value += odds * self.stakes.values[SHOWS_AT + bin]
            chance += odds * self.stakes.chances[SHOWS_AT + bin]
        self._conclude(value / total, chance / total, 1.0)
        return SHOW

    def _value_hand(self, discard: Mask, is_to_draw: bool) -> None:
        self._features.read_hand(discard, is_to_draw)
        self._model.run(self._features.inputs, self._odds)
        self._rule_out(self._hand.distance, is_to_draw)
        wins = losses = value = chance = 0.0
        for outcome in range(LOSES_AT, LOSES_AT + ENDINGS):
            losses += self._odds[outcome]
            value += self._odds[outcome] * self.stakes.values[outcome]
            chance += self._odds[outcome] * self.stakes.chances[outcome]
        if self._features.turns_left <= self._features.rivals and not is_to_draw:
            # The seat has had its last turn, so a loss costs just what its hand does.
            price = self._prices.when_caught(self._features.points, True)
            self.stakes.paying(price, self._features.turns_left > 0)
            value, chance = losses * self.stakes.value, losses * self.stakes.chance
        for outcome in range(WINS_AT, WINS_AT + ENDINGS):
            wins += self._odds[outcome]
            value += self._odds[outcome] * self.stakes.values[outcome]
            chance += self._odds[outcome] * self.stakes.chances[outcome]
        total = wins + losses
        self._conclude(value / total, chance / total, wins / total)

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
        has_first = self._prices.first_drop <= self._prices.full_count
        has_middle = self._prices.middle_drop <= self._prices.full_count
        has_first = has_first and self._features.choosers > 0
        self._odds[WINS_AT + FIRST_DROP] *= rivals_matter and has_first
        self._odds[WINS_AT + MIDDLE_DROP] *= rivals_matter and has_middle
        self._odds[LOSES_AT + FIRST_DROP] = 0
        self._odds[LOSES_AT + MIDDLE_DROP] *= has_next_turn and has_middle and self._drops

    def _pay(self, points: float, has_winner: bool) -> None:
        self.stakes.paying(points, has_winner)
        self._conclude(self.stakes.value, self.stakes.chance, 0.0)

    def _conclude(self, value: float, chance: float, win_chance: float) -> None:
        self.value, self.match_chance, self.win_chance = value, chance, win_chance
