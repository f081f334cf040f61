"""What one seat may see of a game."""

import attrs

from rummy13._arguments import check_seat, wrong_class
from rummy13._cards.card import Card, Rank
from rummy13._cards.hand import CardGroups, Hand
from rummy13._cards.wild import Wilds
from rummy13._game.phase import Phase
from rummy13._game.seat import Seat
from rummy13._game.state import Game
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.search import solver_for
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._rules.rules import Rules

NO_CARDS = Hand()


@attrs.frozen(repr=False, slots=False)  # without slots, it is built in half the time
class View:
    """All that one seat may know, and all that a client needs. Between deals, it shows the last."""

    seat: int | None
    """Whose view it is, or ``None`` for a spectator's."""
    seq: int
    """The game's ``seq``, for the client to send back with its action."""
    decision_seq: int
    """The ``seq`` at which the seats in ``to_act`` were first asked. Start turn timers from it."""
    event_count: int
    """The number of the last event that this view takes in."""
    phase: Phase
    to_act: tuple[int, ...]
    """The seats that owe a decision."""
    scoreboard: Scoreboard
    last_result: DealResult | None
    """How the last settled deal ended, with the hands that were shown in it."""
    deal: int
    """The number of the deal, from 1."""
    starter: int
    """The seat that started the deal."""
    turn: int
    """The seat whose turn it is, or was when play stopped."""
    turns: int
    """How many turns have ended in the deal."""
    seats: tuple[Seat, ...]
    """What everyone knows of each seat."""
    cut_card: Card | None
    """The card cut for the wild rank, if the table cuts one."""
    open_pile: tuple[Card, ...]
    """The open pile, with its top card last."""
    is_first_open_card: bool
    """Whether the card first turned up is still on top."""
    closed_size: int
    """How many cards the closed deck has."""
    reshuffles: int
    """How many times the open pile has become the closed deck."""
    reshuffled: Hand
    """The cards that went into the closed deck at the last reshuffle."""
    finish_card: Card | None
    """The card on the finish slot, after a valid show."""
    show: Arrangement | None = attrs.field(eq=False)
    """That show. It takes no part in equality, since the search may choose another."""
    drew_open: bool
    """Whether the card just drawn came from the open pile."""
    drawn: Card | None
    """The card just drawn, if this seat drew it or it came from the open pile."""
    hand: Hand
    """This seat's cards. Empty for a spectator, or for a seat that was not dealt in."""
    redrawn: Hand
    """The cards of ``reshuffled`` that this seat has drawn."""
    groups: CardGroups | None
    """The groups that this seat has submitted."""

    @property
    def rules(self) -> Rules:
        """The rules of the table."""
        return self.scoreboard.rules

    @property
    def wild(self) -> Rank | None:
        """The wild rank."""
        return wilds_in(self).rank

    @property
    def open_card(self) -> Card | None:
        """The top of the open pile. ``None`` while a player holds its only card."""
        return self.open_pile[-1] if self.open_pile else None

    def __repr__(self) -> str:
        return (
            f"<View seat={self.seat} seq={self.seq} phase={self.phase} to_act={self.to_act} "
            f"hand='{self.hand}' wild={self.wild} open_card={self.open_card}>"
        )


def view(game: Game, seat: int | None) -> View:
    """What a seat may see of the game. ``None`` is a spectator.

    >>> game = rm.new_game(players=2, seed=1)
    >>> len(rm.view(game, 0).hand), len(rm.view(game, None).hand), rm.view(game, 0).closed_size
    (13, 0, 78)
    """
    if not isinstance(game, Game):
        raise wrong_class(game, "a Game, such as step.game")
    deal = game._deal
    if seat is None:
        hand, redrawn, groups = NO_CARDS, NO_CARDS, None
    else:
        seat = check_seat(seat, len(deal.seats))
        hand, redrawn, groups = deal.hands[seat], deal.redrawn[seat], deal.groups[seat]
    # In the order of the fields: matching this many keywords would double the cost of the call.
    return View(
        seat,
        game.seq,
        game.decision_seq,
        game._event_count,
        game.phase,
        game.to_act,
        game.scoreboard,
        game.last_result,
        deal.number,
        deal.starter,
        deal.turn,
        deal.turns,
        deal.seats,
        deal.cut_card,
        deal.open_pile,
        deal.is_first_open_card,
        len(deal.closed),
        deal.reshuffles,
        deal.reshuffled,
        deal.finish_card,
        deal.show,
        deal.drew_open,
        deal.drawn if deal.drew_open or seat == deal.turn else None,
        hand,
        redrawn,
        groups,
    )


def wilds_in(seen: View) -> Wilds:
    """The wild cards of the deal."""
    return solver_for(seen.rules).wilds(seen.cut_card)
