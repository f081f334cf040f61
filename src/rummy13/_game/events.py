"""The things that a move can make happen."""

from enum import StrEnum
from typing import Self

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

    _value_: str
    _sentence: str  # what it names is also what a client is sent

    def __new__(cls, word: str, sentence: str = "") -> Self:  # mypy reads EventKind(word) as this
        kind = str.__new__(cls, word)
        kind._value_, kind._sentence = word, sentence
        return kind

    DEALT = "dealt", "the cards are dealt, and {seat} starts"
    """A deal began, and ``seat`` starts it. ``hand`` is the cards of whoever is being told."""
    CUT = "cut", "{card} is cut"
    """``card`` was cut, to decide the wild cards. A closed joker is told when play stops."""
    TURNED_UP = "turned_up", "{card} starts the open pile"
    """``card`` started the open pile."""
    TURN = "turn", "it is {seat}'s turn"
    """It is now the seat's turn."""
    DREW_CLOSED = "drew_closed", "{seat} draws {card} from the closed deck"
    """Only that seat is told the ``card``."""
    DREW_OPEN = "drew_open", "{seat} takes {card} from the open pile"
    """The seat took ``card``."""
    DISCARDED = "discarded", "{seat} discards {card}"
    """``card`` went on the open pile, by choice or not."""
    FIRST_DROP = "first_drop", "{seat} takes a first drop"
    """The seat dropped before its first draw."""
    MIDDLE_DROP = "middle_drop", "{seat} takes a middle drop"
    """The seat dropped later in the deal."""
    TIMED_OUT = "timed_out", "{seat} runs out of time"
    """The seat ran out of time. The events that follow tell what that cost it."""
    FORFEITED = "forfeited", "{seat} forfeits the deal"
    """The seat is out of this deal, by missing turns, losing its connection or leaving."""
    DECLARED = "declared", "{seat} declares, finishing on {card}"
    """The seat put ``card`` on the finish slot, and ``hand`` is its valid show."""
    WRONG_SHOW = "wrong_show", "{seat} makes a wrong show, and {card} goes on the open pile"
    """Its finish ``card`` went on the open pile. Only that seat is told the ``problems``."""
    RESHUFFLED = "reshuffled", "the open pile is shuffled into a new closed deck"
    """The open pile, less its top card, became the closed deck. It has no seat."""
    GROUPS_OWED = "groups_owed", "{seat} must submit groups"
    """The seat must now submit its groups."""
    SUBMITTED = "submitted", "{seat}'s groups are in"
    """The seat's groups are in. They stay hidden until the result."""
    DEAL_ENDED = "deal_ended", "the deal ends: {result}"
    """``result`` says how, and ``seat`` is the winner, if there is one."""
    KNOCKED_OUT = "knocked_out", "{seat} is out"
    """The seat is out of the match, unless it re-enters."""
    REENTRY_OFFERED = "reentry_offered", "{seat} may re-enter"
    """The seat must now say whether it comes back."""
    REENTERED = "reentered", "{seat} re-enters"
    """The seat took its offer, and is in the match again."""
    DECLINED = "declined", "{seat} stays out"
    """The seat turned its offer down, or let it run out."""
    LEFT = "left", "{seat} leaves the match"
    """The seat's player has left. They still pay for any deal that they are in."""
    WON_MATCH = "won_match", "{seat} wins the match"
    """The match is over. Each winner has one of these, and no other unless the win is undone."""
    AUTO_PLAYED = "auto_played", "the server plays for {seat}"
    """The server made the seat's decision, which the next event tells."""
    JOINED = "joined", "a player takes {seat}, with {chips}"
    """A newcomer took the seat, with ``chips``."""
    ADDED_CHIPS = "added_chips", "{seat} adds {chips}"
    """The seat brought ``chips`` more."""
    SAT_OUT = "sat_out", "{seat} will sit out"
    """The seat is not dealt in, from the next deal."""
    SAT_IN = "sat_in", "{seat} will be dealt in again"
    """The seat is dealt in again, from the next deal."""
    EMPTIED = "emptied", "{seat} is empty, and its player takes {chips} away"
    """An open seat is free again, and the player who left it took ``chips`` away."""
    SAW_CUT = "saw_cut", "{seat} looks at the closed joker, and sees {card}"
    """The seat has the pure sequences to see a closed joker. Only it is told the ``card``."""
    FINISHED = "finished", "{seat} puts {card} face down on the finish slot"
    """The seat put a card face down on the finish slot. Only it is told the ``card``."""
    VOIDED = "voided", "the deal is called off"
    """The deal was called off."""
    AMENDED = "amended", "the score sheet is corrected at deal {deal}"
    """The deal with ``deal_id``, whose number was ``deal``, was corrected or struck out. The cards
    leave the table. The events that follow tell all that this changed."""
    ENDED = "ended", "the match ends with no winner"
    """The server ended the match with no winner."""
    CHIPS_CORRECTED = "chips_corrected", "the correction changes {seat}'s stack by {chips}"
    """A correction gave the seat ``chips``, or if that is negative, took them."""
    WIN_UNDONE = "win_undone", "{seat} has not won the match after all"
    """After a correction, the seat is no longer a winner of the match."""
    REINSTATED = "reinstated", "{seat} is not out after all"
    """After a correction, the seat is no longer out of the match."""
    REENTRY_UNDONE = "reentry_undone", "{seat} did not need to re-enter after all"
    """After a correction, the seat did not need a re-entry that it took, and may use it again."""
    OFFER_WITHDRAWN = "offer_withdrawn", "{seat} may no longer re-enter"
    """After a correction, the seat no longer has its offer of re-entry."""


SECRET_CARDS = {
    EventKind.DREW_CLOSED: "drawn",
    EventKind.SAW_CUT: "closed_cut",
    EventKind.FINISHED: "closed_finish",
}
"""The kinds whose card is told only to their own seat, with the field of ``Hidden`` that has it."""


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
    """What happened, which says which of the other fields are set."""
    seat: int | None = None
    """The seat that it is about."""
    card: Card | None = None
    """The card that moved or was shown, if whoever is being told may know it."""
    hand: Hand | None = None
    """Their own cards as dealt, or a winner's show."""
    result: DealResult | None = None
    """How the deal ended."""
    chips: int | None = attrs.field(default=None, metadata=since(2))
    """The chips that were brought, taken or corrected."""
    deal: int | None = attrs.field(default=None, metadata=since(4))
    """The number of the deal that was corrected."""
    deal_id: int | None = attrs.field(default=None, metadata=since(5))
    """That deal's id."""
    problems: tuple[Problem, ...] = attrs.field(default=(), metadata=since(2))
    """Why a show was wrong, for the seat that made it."""

    def __str__(self) -> str:
        seats = enumerate(self.result.seats if self.result else ())
        result = ", ".join(f"seat {number} {_fate(seat)}" for number, seat in seats if seat)
        return EventKind(self.kind)._sentence.format(
            seat=f"seat {self.seat}",
            card=self.card or "a card",
            deal=self.deal,
            result=result,
            chips=plural(self.chips or 0, "chip"),
        )


def _fate(seat: SeatResult) -> str:
    fate = "wins" if seat.outcome is Outcome.WON else f"pays {plural(seat.points, 'point')}"
    return f"{fate} ({seat.side:+} in side payments)" if seat.side else fate
