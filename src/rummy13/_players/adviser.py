"""The expert's model, set to look at a view. All advice and analysis reads its figures."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import NamedTuple, TypeVar

from rummy13._cards.hand import Hand, hand_of
from rummy13._game.actions import (
    Action,
    Declare,
    Discard,
    DrawClosed,
    DrawOpen,
    Reenter,
    SubmitGroups,
)
from rummy13._game.game import Phase
from rummy13._game.legality import finish_cards, has_allows, legal_actions
from rummy13._game.machine import apply
from rummy13._game.scoring import caught_charges
from rummy13._game.seat import Status, fixed_penalty
from rummy13._game.views import View, view, wilds_in
from rummy13._hands.best import as_shown
from rummy13._hands.wild_cards import value_of
from rummy13._players import Expert, Model, Policy
from rummy13._players.encoding import ACTIONS, action_mask, number_of, observation
from rummy13._players.layouts import NO_MATCH, NOBODY, UNSETTLED
from rummy13._players.sampling import possible_game
from rummy13._rules.drops import Outcome
from rummy13._rules.play import WrongShow
from rummy13._rules.scoring import Grouping

_Policy = TypeVar("_Policy", bound=Policy)
_PLAYING, _WON, _OUT, _FIRST_DROP = Status.PLAYING, Status.WON, Status.OUT, Outcome.FIRST_DROP
# Among experts at TWENTY_ONE_CARD: the share that take no first drop, and how many times as much
# their hidden value cards are worth as an even share of the unseen ones.
_STAYS_IN, _STAYERS_RICHNESS = 0.46, 2.05
_HALF_IS_ERROR = 4.0  # points, at which weaker bots' losses add up to how far they finish behind
_DIGITS = 8  # so that a certainty is just 0 or 1, and a tie loses just 0


class Outlook(NamedTuple):
    """What a seat can expect. ``Choice`` explains each figure."""

    value: float
    win_chance: float
    match_chance: float | None
    distance: int | None = None
    outs: Hand | None = None
    points: int | None = None


@cache
def model() -> Model:
    """What benchmarks/fit_expert.py found, read on first use."""
    return Model(**json.loads(files(__package__).joinpath("expert.json").read_bytes()))


def observing(policy: _Policy, seen: View, actions: Iterable[Action]) -> _Policy:
    """The policy, once it has seen a seat's view and the actions among which to choose."""
    numbers = observation(seen, seen.seat or 0), bytes(action_mask(actions))
    policy.observe(*numbers, wilds_in(seen).code)
    return policy


def expert_at(seen: View, actions: Sequence[Action], drops: bool = True) -> Expert:
    """An expert that also knows the score of the match, and what each seat has paid so far."""
    seat, deal, board = seen.seat or 0, seen._deal, seen.scoreboard
    rules, standings, seats = board.rules, board.standings, deal.seats[seat:] + deal.seats[:seat]
    expert = observing(Expert(rules, len(seats), model(), drops=drops), seen, actions)
    paid, winner = [UNSETTLED] * len(seats), NOBODY
    for step, player in enumerate(seats):
        if player.status is not _PLAYING:
            penalty = 0 if player.status is _OUT else fixed_penalty(player, rules.format.drops)
            paid[step] = UNSETTLED if penalty is None else penalty
            winner = step if player.status is _WON else winner
    expert.read_deal(paid, winner, deal.turns, seats[0].drop is _FIRST_DROP)
    staying = [n for n in standings.active if not deal.seats[n].has_left]
    staying += [offer.seat for offer in standings.offers]
    expert.read_score(standings, seat, staying, [player._chips_added for player in deal.seats])
    if rules.scoring.value_cards:
        playing_on, showing = (_side_payments(seen, may_drop=may) for may in (True, False))
        for action in actions:
            if (number := number_of(action)) is not None and (kept := _kept(seen, action)):
                expert.read_side(
                    number, (showing if isinstance(action, Declare) else playing_on)(kept)
                )
    if has_allows(rules) and seen.phase is Phase.DRAW:
        expert.may_show = _may_show(seen, actions)
    return expert


def _kept(seen: View, action: Action) -> Hand | None:
    """The hand with which a seat stays in the deal after an action, if it does."""
    if isinstance(action, Discard) or (
        isinstance(action, Declare) and action.card in finish_cards(seen)
    ):
        return seen.hand - action.card
    if isinstance(action, DrawOpen):
        return seen.hand + seen.open_pile[-1]
    return seen.hand if isinstance(action, DrawClosed) else None


def _may_show(seen: View, actions: Sequence[Action]) -> bool:
    """After a draw. No hidden card bears on what a format allows, so any possible game serves."""
    draw = DrawOpen() if DrawOpen() in actions else DrawClosed()
    if draw not in legal_actions(seen):
        return False
    then = view(apply(possible_game(seen, seed=0), seen.seat, draw).game, seen.seat)
    return not {*map(Declare, finish_cards(then))}.isdisjoint(legal_actions(then))


def _side_payments(seen: View, *, may_drop: bool) -> Callable[[Hand], float]:
    """For a hand, its value cards less what each rival's are likely to be worth.

    ``may_drop`` is whether a rival that has yet to draw will have a chance to.
    """
    value, unseen = partial(value_of, wild=seen.cut_card, rules=seen.rules), seen.unseen
    of_a_card = sum(value([c]) * unseen.count(c) for c in seen.wild_cards) / max(1, len(unseen))
    has_drop, rivals, theirs = seen.rules.format.drops.first is not None, 0.0, 0.0
    for number, rival in enumerate(seen.seats):
        if number != seen.seat and rival.status in (_PLAYING, Status.SUBMITTED, _WON):
            is_choosing = has_drop and may_drop and not rival.has_drawn
            stays = _STAYS_IN if is_choosing else 1.0
            richness = _STAYERS_RICHNESS if is_choosing or (has_drop and rival.has_drawn) else 1.0
            hidden = richness * of_a_card * (rival.card_count - len(rival.known))
            rivals, theirs = rivals + stays, theirs + stays * (value(rival.known) + hidden)
    return lambda hand: rivals * value(hand) - theirs


class Adviser:
    """The expert's figures for one view. Its ``actions`` are in order, best first."""

    def __init__(self, seen: View, actions: Sequence[Action]) -> None:
        self.seen, self.expert = seen, expert_at(seen, actions)
        # The others have no number, and come best first: to re-enter, or to lay the best groups.
        self.actions = [ACTIONS[number] for number in self.expert.ranked()] or list(actions)

    def after(self, action: Action) -> Outlook:
        """For any decision that ``apply`` would take, however its cards are grouped."""
        if isinstance(action, Reenter):
            return self.between_deals(self.expert.match.before_deal()[0][0] * action.accept)
        if isinstance(action, Declare | SubmitGroups):
            return self._of_groups(action)
        distance, points, outs = self.expert.recall(number_of(action) or 0)
        if not isinstance(action, Discard):
            return self._outlook()
        return Outlook(*self._outlook()[:3], distance, hand_of(outs), points)

    def paying(self, points: int, has_winner: bool = True, hand: Hand | None = None) -> Outlook:
        """If the seat's deal ends at this price. A ``hand`` that is shown has side payments."""
        self.expert.appraise_paying(points, has_winner)
        return self._outlook(hand)

    def waiting(self) -> Outlook:
        """For a seat that plays on, while it is not its turn."""
        self.expert.appraise_waiting()
        return self._outlook(self.seen.hand, may_drop=True)

    def between_deals(self, match_chance: float) -> Outlook:
        return Outlook(0.0, 0.0, self._in_match(match_chance))

    def shortfall(self, best: Outlook, made: Outlook) -> float:
        """The points by which the model puts one outlook below another."""
        chance = (best.match_chance or 0.0) - (made.match_chance or 0.0)
        return self.expert.stakes.loss(best.value - made.value, chance)

    def loss(self, best: Outlook, made: Outlook) -> float:
        """The points that it really gives up. The best of several estimates is apt to be one that
        erred upward, so a small difference between two of them is mostly error."""
        points = self.shortfall(best, made)
        if 0 < best.win_chance < 1 and 0 < made.win_chance < 1:
            points *= points / (points + _HALF_IS_ERROR)
        return round(points, _DIGITS)

    def _of_groups(self, action: Declare | SubmitGroups) -> Outlook:
        seen, rules = self.seen, self.seen.rules
        hand = seen.hand - action.card if isinstance(action, Declare) else seen.hand
        is_show = isinstance(action, Declare) or (seen.is_declaring and seen.seat == seen.turn)
        groups = action.groups if is_show or rules.scoring.grouping is Grouping.SUBMITTED else None
        shown = as_shown(hand, groups, seen.cut_card, rules)
        if not is_show:
            charges = caught_charges(shown.points, seen.seats[seen.seat or 0], rules)
            price = shown.points + sum(charge.points for charge in charges)
            return self.paying(price, seen.show is not None, hand)
        if not shown.can_declare:
            goes_on = rules.play.wrong_show is not WrongShow.ENDS_DEAL
            return self.paying(rules.format.drops.wrong_show, goes_on)
        self.expert.appraise_show()
        return self._outlook(hand)

    def _outlook(self, hand: Hand | None = None, may_drop: bool = False) -> Outlook:
        """The expert's last figures, with the side payments of any hand that they leave out."""
        expert, has_side = self.expert, self.seen.rules.scoring.value_cards
        side = _side_payments(self.seen, may_drop=may_drop)(hand) if hand and has_side else 0.0
        return Outlook(expert.value + side, expert.win_chance, self._in_match(expert.match_chance))

    def _in_match(self, chance: float) -> float | None:
        return None if self.expert.match.kind == NO_MATCH else round(chance, _DIGITS)
