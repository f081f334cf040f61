"""What one seat may see of a game."""

from functools import reduce

import attrs

from rummy13._arguments import check_seat, wrong_class
from rummy13._cards.card import Card, Rank
from rummy13._cards.hand import NO_CARDS, CardGroups, Hand, sorted_codes, sorted_hand, without
from rummy13._cards.wild import Wilds
from rummy13._game.draft import changed
from rummy13._game.game import UNSETTLED, Game, PublicState, may_go_on
from rummy13._game.seat import Seat
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.problems import Problem
from rummy13._search import solver_for


@attrs.frozen(repr=False, slots=False)  # without slots, it is built in half the time
class View(PublicState):
    """All that one seat may know, and all that a client needs. Between deals, it shows the last."""

    seat: int | None
    """Whose view it is, or ``None`` for a spectator's."""
    drawn: Card | None
    """The card just drawn, if this seat drew it or it came from the open pile."""
    hand: Hand = NO_CARDS
    """This seat's cards. Empty for a spectator, a newcomer, or a seat that was not dealt in."""
    redrawn: Hand = NO_CARDS
    """The cards of ``reshuffled`` that this seat has drawn."""
    groups: CardGroups | None = None
    """The groups that this seat has submitted."""
    problems: tuple[Problem, ...] = ()
    """Why this seat's show was wrong, if it made one in this deal."""

    @property
    def event_count(self) -> int:
        """The number of the last event that this view takes in."""
        return self._progress.event_count

    @property
    def deal(self) -> int:
        """The number of the deal, from 1. It is 0 while an open table waits for its first.

        A deal that is called off or struck out gives its number to the next.
        """
        return self._deal.number

    @property
    def deal_id(self) -> int:
        """The name of the deal, from 1, which no other deal of the match has. Before any, 0."""
        return self.scoreboard._last_deal_id + (self.phase in UNSETTLED)

    @property
    def starter(self) -> int:
        """The seat that started the deal."""
        return self._deal.starter

    @property
    def turn(self) -> int:
        """The seat whose turn it is, or was when play stopped."""
        return self._deal.turn

    @property
    def turns(self) -> int:
        """How many turns have ended in the deal."""
        return self._deal.turns

    @property
    def seats(self) -> tuple[Seat, ...]:
        """What everyone knows of each seat."""
        return self._deal.seats

    @property
    def cut_card(self) -> Card | None:
        """The card that was cut to decide the wild cards, if there is one and it is not closed."""
        return self._deal.cut_card

    @property
    def cut_is_closed(self) -> bool:
        """Whether the cut card is hidden from this seat. ``wild_cards`` is then those it knows."""
        return bool(self.rules.play.closed_joker) and may_go_on(self) and self.cut_card is None

    @property
    def open_pile(self) -> tuple[Card, ...]:
        """The open pile, with its top card last."""
        return self._deal.open_pile

    @property
    def is_first_open_card(self) -> bool:
        """Whether the card first turned up is still on top."""
        return self._deal.is_first_open_card

    @property
    def closed_size(self) -> int:
        """How many cards the closed deck has."""
        return self._deal.closed_size

    @property
    def drew_open(self) -> bool:
        """Whether the card just drawn came from the open pile."""
        return self._deal.drew_open

    @property
    def reshuffles(self) -> int:
        """How many times the open pile has become the closed deck."""
        return self._deal.reshuffles

    @property
    def reshuffled(self) -> Hand:
        """The cards that went into the closed deck at the last reshuffle."""
        return self._deal.reshuffled

    @property
    def finish_card(self) -> Card | None:
        """The card on the finish slot after a valid show, or that this seat put there face down."""
        return self._deal.finish_card

    @property
    def is_declaring(self) -> bool:
        """Whether the seat on turn has put its finish card face down, and owes its groups."""
        return self._deal.is_declaring

    @property
    def show(self) -> Arrangement | None:
        """That show."""
        return self._deal.show

    @property
    def wild(self) -> Rank | None:
        """The wild rank. At some tables that is too little to score by, so pass ``cut_card``."""
        return wilds_in(self).rank

    @property
    def wild_cards(self) -> tuple[Card, ...]:
        """The cards that are wild, sorted. Printed jokers are not listed."""
        return wilds_in(self).cards

    @property
    def open_card(self) -> Card | None:
        """The top of the open pile. ``None`` while a player holds its only card."""
        return self.open_pile[-1] if self.open_pile else None

    @property
    def unseen(self) -> Hand:
        """The pack, less every card whose place this seat knows. Copies are counted.

        It knows its own hand, the cards on the table, and each seat's ``known`` cards.
        """
        placed = sorted_codes(filter(None, (self.cut_card, self.finish_card, *self.open_pile)))
        for number, seat in enumerate(self.seats):
            is_own = number == self.seat and shows_hand(self, number)
            placed += sorted_codes(self.hand if is_own else seat.known)
        return sorted_hand(reduce(without, placed, sorted_codes(self.rules.pack.cards)))

    def _facts(self) -> dict[str, object]:
        names = "seat", "seq", "phase", "to_act", "hand", "wild", "open_card"
        return {name: getattr(self, name) for name in names}


def view(game: Game, seat: int | None) -> View:
    """What a seat may see of the game.

    >>> game = rm.new_game(players=2, seed=1)
    >>> len(rm.view(game, 0).hand), len(rm.view(game, None).hand), rm.view(game, 0).closed_size
    (13, 0, 78)

    :param game: the whole game.
    :param seat: a seat's number, or ``None`` for a spectator.
    :raises IllegalActionError: if the table has no such seat.
    """
    if not isinstance(game, Game):
        raise wrong_class(game, "a Game, such as step.game")
    deal, hidden = game._deal, game._secrets.reveal()
    if seat is None:
        return View(game._progress, deal, None, hidden.drawn if deal.drew_open else None)
    seat = check_seat(seat, len(deal.seats))
    if deal.seats[seat].has_left and not shows_hand(game, seat):
        return View(game._progress, deal, seat, hidden.drawn if deal.drew_open else None)
    drawn = hidden.drawn if deal.drew_open or seat == deal.turn else None
    if hidden.closed_cut and deal.seats[seat].saw_cut:
        deal = changed(deal, cut_card=hidden.closed_cut)
    if hidden.closed_finish and seat == deal.turn:
        deal = changed(deal, finish_card=hidden.closed_finish)
    hand, redrawn, groups = hidden.hands[seat], hidden.redrawn[seat], hidden.groups[seat]
    return View(game._progress, deal, seat, drawn, hand, redrawn, groups, hidden.problems[seat])


def shows_hand(state: PublicState, seat: int | None) -> bool:
    """Whether a seat's view has its cards. Once an open seat is left, the viewer may be another."""
    if seat is None:
        return False
    return not (state._deal.seats[seat].has_left and state.scoreboard.standings.open_seats)


def wilds_in(state: PublicState) -> Wilds:
    """The wild cards of the deal, as far as they are known."""
    return solver_for(state.rules).wilds(state._deal.cut_card)


def check_is_view(seen: object) -> None:
    """Refuse what is no view, such as the game itself."""
    if not isinstance(seen, View):
        raise wrong_class(seen, "a View, from view(game, seat)")
