"""The expert's model, set to look at a view. All advice and analysis reads its figures."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import NamedTuple, TypeVar

from rummy13._cards.hand import Hand, hand_of
from rummy13._game.actions import Action, Declare, Discard, DrawOpen, Drop, Reenter, SubmitGroups
from rummy13._game.legality import finish_cards, has_allows, legal_actions
from rummy13._game.machine import apply
from rummy13._game.scoring import caught_charges
from rummy13._game.seat import Status, fixed_penalty
from rummy13._game.views import View, view, wilds_in
from rummy13._hands.best import as_shown
from rummy13._hands.wild_cards import value_of
from rummy13._players import Expert, Model, Policy
from rummy13._players.encoding import action_mask, number_of, observation
from rummy13._players.layouts import NO_MATCH, NOBODY, UNSETTLED
from rummy13._players.sampling import possible_game
from rummy13._rules.drops import Outcome
from rummy13._rules.scoring import Grouping

_Policy = TypeVar("_Policy", bound=Policy)
_PLAYING, _WON, _OUT, _FIRST_DROP = Status.PLAYING, Status.WON, Status.OUT, Outcome.FIRST_DROP
_DIGITS = 9  # of a chance, so that a certainty is just 0 or 1


class Outlook(NamedTuple):
    """What a seat can expect. ``Choice`` explains all but ``worth``, which ``Stakes`` does."""

    value: float
    win_chance: float
    match_chance: float | None
    worth: float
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


def expert_at(seen: View, actions: Iterable[Action], drops: bool = True) -> Expert:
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
    return expert


class Adviser:
    """The expert's figures for one view."""

    def __init__(self, seen: View, actions: Sequence[Action], drops: bool = True) -> None:
        self.seen, self._actions = seen, actions
        self.expert = expert_at(seen, actions, drops)
        self.expert.look()
        self._unseen_value: float | None = None  # of an average card

    def ranked(self) -> list[tuple[Action, Outlook]]:
        """Each action, best first. A valid show comes before all else."""
        seen, found = self.seen, []
        may_finish = any(isinstance(action, Declare) for action in self._actions)
        finishes = finish_cards(seen) if may_finish else ()
        for action in self._actions:
            outlook, number = self.after(action), number_of(action) or 0
            rank = self.expert.rank + (outlook.worth - self.expert.worth)  # with any side payments
            is_show = isinstance(action, Declare) and action.card in finishes
            found.append(((is_show, rank, number if is_show else -number), action, outlook))
        found.sort(key=lambda each: each[0], reverse=True)
        return [(action, outlook) for _, action, outlook in found]

    def after(self, action: Action) -> Outlook:
        """For any decision that ``apply`` would take, however its cards are grouped."""
        seen, hand = self.seen, self.seen.hand
        if isinstance(action, Reenter):
            chance = self.expert.match.before_deal()[0][0] if action.accept else 0.0
            self.expert.appraise_between_deals(chance)
            return self._outlook(None)
        if isinstance(action, Discard | Declare):
            hand -= action.card
        elif isinstance(action, DrawOpen):
            hand += seen.open_pile[-1]
        if isinstance(action, Declare | SubmitGroups):
            return self._of_groups(hand, action)
        self.expert.appraise(number_of(action) or 0)
        if isinstance(action, DrawOpen) and not self.expert.distance and has_allows(seen.rules):
            # The show may be forbidden. No hidden card bears on that, so any possible game serves.
            then = view(apply(possible_game(seen, seed=0), seen.seat, action).game, seen.seat)
            for _, best in Adviser(then, legal_actions(then)).ranked()[:1]:
                return Outlook(*best[:4])
        outlook = self._outlook(None if isinstance(action, Drop) else hand)
        if not isinstance(action, Discard):
            return outlook
        outs = hand_of(self.expert.unseen_outs())
        return Outlook(*outlook[:4], self.expert.distance, outs, self.expert.points)

    def paying(self, points: int) -> Outlook:
        """If the seat leaves the deal now, at this price."""
        self.expert.appraise_paying(points, True)
        return self._outlook(None)

    def waiting(self) -> Outlook:
        """For a seat that plays on, while it is not its turn."""
        self.expert.appraise_waiting()
        return self._outlook(self.seen.hand)

    def _of_groups(self, hand: Hand, action: Declare | SubmitGroups) -> Outlook:
        seen, rules = self.seen, self.seen.rules
        is_show = isinstance(action, Declare) or (seen.is_declaring and seen.seat == seen.turn)
        groups = action.groups if is_show or rules.scoring.grouping is Grouping.SUBMITTED else None
        shown = as_shown(hand, groups, seen.cut_card, rules)
        if not is_show:
            charges = caught_charges(shown.points, seen.seats[seen.seat or 0], rules)
            price = shown.points + sum(charge.points for charge in charges)
            self.expert.appraise_paying(price, seen.show is not None)
        elif shown.can_declare:
            self.expert.appraise_show()
        else:
            self.expert.appraise_wrong_show()
            return self._outlook(None)
        return self._outlook(hand)

    def _outlook(self, hand: Hand | None) -> Outlook:
        """The expert's last figures, with the side payments of any hand that stays in."""
        expert = self.expert
        side = self._side(hand) if hand and self.seen.rules.scoring.value_cards else 0.0
        chance = None if expert.match.kind == NO_MATCH else round(expert.match_chance, _DIGITS)
        return Outlook(expert.value + side, expert.win_chance, chance, expert.worth + side)

    def _side(self, hand: Hand) -> float:
        """The seat's own value cards, less what each rival's are likely to be worth."""
        seen = self.seen
        value = partial(value_of, wild=seen.cut_card, rules=seen.rules)
        if self._unseen_value is None:
            unseen = Counter(seen.unseen)
            total = sum(value([card]) * copies for card, copies in unseen.items())
            self._unseen_value = total / max(1, unseen.total())
        of_a_card = self._unseen_value
        return sum(
            value(hand) - value(rival.known) - of_a_card * (rival.card_count - len(rival.known))
            for number, rival in enumerate(seen.seats)
            if number != seen.seat and rival.status in (_PLAYING, Status.SUBMITTED, _WON)
        )
