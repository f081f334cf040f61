"""The things that a move can make happen."""

from enum import StrEnum

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._errors import plural
from rummy13._hands.problems import Problem
from rummy13._immutable import Immutable
from rummy13._match.result import DealResult, SeatResult
from rummy13._rules.drops import Outcome
from rummy13._version import since


class EventKind(StrEnum):
    """What happened. Each kind says which fields of :class:`Event` it sets, beyond ``seat``."""

    DEALT = "dealt"
    """A deal began, and ``seat`` starts it. ``hand`` is the cards of whoever is being told."""
    CUT = "cut"
    """``card`` was cut, to decide the wild cards. A closed joker is told when play stops."""
    TURNED_UP = "turned_up"
    """``card`` started the open pile."""
    TURN = "turn"
    """It is now the seat's turn."""
    DREW_CLOSED = "drew_closed"
    """Only that seat is told the ``card``."""
    DREW_OPEN = "drew_open"
    """The seat took ``card``."""
    DISCARDED = "discarded"
    """``card`` went on the open pile, by choice or not."""
    FIRST_DROP = "first_drop"
    MIDDLE_DROP = "middle_drop"
    TIMED_OUT = "timed_out"
    FORFEITED = "forfeited"
    DECLARED = "declared"
    """The seat put ``card`` on the finish slot, and ``hand`` is its valid show."""
    WRONG_SHOW = "wrong_show"
    """Its finish ``card`` went on the open pile. Only that seat is told the ``problems``."""
    RESHUFFLED = "reshuffled"
    GROUPS_OWED = "groups_owed"
    SUBMITTED = "submitted"
    """The seat's groups are in. They stay hidden until the result."""
    DEAL_ENDED = "deal_ended"
    """``result`` says how, and ``seat`` is the winner, if there is one."""
    KNOCKED_OUT = "knocked_out"
    REENTRY_OFFERED = "reentry_offered"
    REENTERED = "reentered"
    DECLINED = "declined"
    LEFT = "left"
    WON_MATCH = "won_match"
    """The match is over. Each winner has one of these, and no other unless the win is undone."""
    AUTO_PLAYED = "auto_played"
    """The server made the seat's decision, which the next event tells."""
    JOINED = "joined"
    """A newcomer took the seat, with ``chips``."""
    ADDED_CHIPS = "added_chips"
    """The seat brought ``chips`` more."""
    SAT_OUT = "sat_out"
    SAT_IN = "sat_in"
    EMPTIED = "emptied"
    """An open seat is free again, and the player who left it took ``chips`` away."""
    SAW_CUT = "saw_cut"
    """The seat has the pure sequences to see a closed joker. Only it is told the ``card``."""
    FINISHED = "finished"
    """The seat put a card face down on the finish slot. Only it is told the ``card``."""
    VOIDED = "voided"
    """The deal was called off."""
    AMENDED = "amended"
    """The deal with ``deal_id``, whose number was ``deal``, was corrected or struck out. The cards
    leave the table. The events that follow tell all that this changed."""
    ENDED = "ended"
    """The server ended the match with no winner."""
    CHIPS_CORRECTED = "chips_corrected"
    """A correction gave the seat ``chips``, or if that is negative, took them."""
    WIN_UNDONE = "win_undone"
    """After a correction, the seat is no longer a winner of the match."""
    REINSTATED = "reinstated"
    """After a correction, the seat is no longer out of the match."""
    REENTRY_UNDONE = "reentry_undone"
    """After a correction, the seat did not need a re-entry that it took, and may use it again."""
    OFFER_WITHDRAWN = "offer_withdrawn"
    """After a correction, the seat no longer has its offer of re-entry."""


SECRET_CARDS = {
    EventKind.DREW_CLOSED: "drawn",
    EventKind.SAW_CUT: "closed_cut",
    EventKind.FINISHED: "closed_finish",
}
"""The kinds whose card is told only to their own seat, with the field of ``Hidden`` that has it."""

# What a sentence names is also what a client is sent.
SENTENCES = {
    EventKind.DEALT: "the cards are dealt, and {seat} starts",
    EventKind.CUT: "{card} is cut",
    EventKind.TURNED_UP: "{card} starts the open pile",
    EventKind.TURN: "it is {seat}'s turn",
    EventKind.DREW_CLOSED: "{seat} draws {card} from the closed deck",
    EventKind.DREW_OPEN: "{seat} takes {card} from the open pile",
    EventKind.DISCARDED: "{seat} discards {card}",
    EventKind.FIRST_DROP: "{seat} takes a first drop",
    EventKind.MIDDLE_DROP: "{seat} takes a middle drop",
    EventKind.TIMED_OUT: "{seat} runs out of time",
    EventKind.FORFEITED: "{seat} forfeits the deal",
    EventKind.DECLARED: "{seat} declares, finishing on {card}",
    EventKind.WRONG_SHOW: "{seat} makes a wrong show, and {card} goes on the open pile",
    EventKind.RESHUFFLED: "the open pile is shuffled into a new closed deck",
    EventKind.GROUPS_OWED: "{seat} must submit groups",
    EventKind.SUBMITTED: "{seat}'s groups are in",
    EventKind.DEAL_ENDED: "the deal ends: {result}",
    EventKind.KNOCKED_OUT: "{seat} is out",
    EventKind.REENTRY_OFFERED: "{seat} may re-enter",
    EventKind.REENTERED: "{seat} re-enters",
    EventKind.DECLINED: "{seat} stays out",
    EventKind.LEFT: "{seat} leaves the match",
    EventKind.WON_MATCH: "{seat} wins the match",
    EventKind.AUTO_PLAYED: "the server plays for {seat}",
    EventKind.JOINED: "a player takes {seat}, with {chips}",
    EventKind.ADDED_CHIPS: "{seat} adds {chips}",
    EventKind.SAT_OUT: "{seat} will sit out",
    EventKind.SAT_IN: "{seat} will be dealt in again",
    EventKind.EMPTIED: "{seat} is empty, and its player takes {chips} away",
    EventKind.SAW_CUT: "{seat} looks at the closed joker, and sees {card}",
    EventKind.FINISHED: "{seat} puts {card} face down on the finish slot",
    EventKind.VOIDED: "the deal is called off",
    EventKind.AMENDED: "the score sheet is corrected at deal {deal}",
    EventKind.ENDED: "the match ends with no winner",
    EventKind.CHIPS_CORRECTED: "the correction changes {seat}'s stack by {chips}",
    EventKind.WIN_UNDONE: "{seat} has not won the match after all",
    EventKind.REINSTATED: "{seat} is not out after all",
    EventKind.REENTRY_UNDONE: "{seat} did not need to re-enter after all",
    EventKind.OFFER_WITHDRAWN: "{seat} may no longer re-enter",
}


@attrs.frozen(slots=False)  # quicker to build
class Event(Immutable):
    """One thing that happened, as one seat may know it. ``str`` tells it in words.

    >>> step = rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed())
    >>> print(*step.events_for(1))
    seat 0 draws a card from the closed deck
    """

    number: int
    """Its place among the events of the match, from 1. Everyone gets every number."""
    seq: int
    """The game's ``seq`` after the move that caused it."""
    kind: EventKind
    seat: int | None = None
    card: Card | None = None
    hand: Hand | None = None
    result: DealResult | None = None
    chips: int | None = attrs.field(default=None, metadata=since(2))
    deal: int | None = attrs.field(default=None, metadata=since(4))
    deal_id: int | None = attrs.field(default=None, metadata=since(5))
    problems: tuple[Problem, ...] = attrs.field(default=(), metadata=since(2))

    def __str__(self) -> str:
        seats = enumerate(self.result.seats if self.result else ())
        result = ", ".join(f"seat {number} {_fate(seat)}" for number, seat in seats if seat)
        return SENTENCES[self.kind].format(
            seat=f"seat {self.seat}",
            card=self.card or "a card",
            deal=self.deal,
            result=result,
            chips=plural(self.chips or 0, "chip"),
        )


def _fate(seat: SeatResult) -> str:
    fate = "wins" if seat.outcome is Outcome.WON else f"pays {plural(seat.points, 'point')}"
    return f"{fate} ({seat.side:+} in side payments)" if seat.side else fate
