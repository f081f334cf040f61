"""Which messages come too late. One that is delivered twice takes effect only once."""

from collections.abc import Iterator
from enum import Enum
from typing import Final

from rummy13._arguments import whole_number
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, quote
from rummy13._game.actions import (
    Action,
    AddChips,
    AutoPlay,
    Forfeit,
    Join,
    Leave,
    SitIn,
    SitOut,
    Timeout,
    VoidDeal,
)
from rummy13._game.game import Game
from rummy13._game.phase import UNSETTLED, Phase
from rummy13._game.state import Marks
from rummy13._match.scoreboard import put


class Unchecked(Enum):
    """The type of ``expect_seq`` when it is left out."""

    UNCHECKED = "unchecked"

    def __repr__(self) -> str:
        return self.name


UNCHECKED: Final = Unchecked.UNCHECKED


def check_seq(game: Game, seat: int | None, action: Action, expect_seq: int) -> None:
    """Refuse a move that was made at ``expect_seq``, if something since has overtaken it."""
    limits = list(_limits(game, seat, action))
    if not limits and type(action) is Leave and expect_seq is not None:  # a player may always leave
        return
    seq = whole_number(expect_seq)
    if seq is None or seq > game.seq:
        raise IllegalActionError(
            f"expect_seq must be a whole number up to {game.seq}, not {quote(expect_seq)}",
            Code.UNKNOWN_SEQ,
        )
    for earliest, what in limits:
        if seq < earliest:
            raise IllegalActionError(
                f"the move was made at seq {quote(seq)}, but {what} at {earliest}; "
                "look at the game again",
                Code.STALE_SEQ,
            )


def _limits(game: Game, seat: int | None, action: Action) -> Iterator[tuple[int, str]]:
    """Each thing that the mover must have seen, and the ``seq`` at which it happened."""
    marks, decision = game._progress.marks, (game.decision_seq, "this decision began")
    if seat is None:
        yield (marks.dealt, "this deal began") if type(action) is VoidDeal else decision
        return
    if joined := game._deal.seats[seat].joined_seq:
        yield joined, "the seat's player joined"
    match action:
        case AddChips():
            yield marks.added_chips[seat], "the seat last added chips"
        case SitIn() | SitOut():
            yield marks.sat_in_or_out[seat], "the seat last sat in or out"
        case Forfeit():
            yield marks.dealt, "this deal began"
            yield marks.played[seat], "its player last moved"
            if game.phase is Phase.REENTRY and seat in game.to_act:
                yield decision  # an offer is no part of the deal
        case Join() | Leave():
            pass
        case _ if seat in game.to_act:
            yield decision


def marked(marks: Marks, seat: int | None, action: Action, seq: int, phase: Phase) -> Marks:
    """The marks after a move, which led to a phase."""
    dealt, played, chips, sat = marks.dealt, marks.played, marks.added_chips, marks.sat_in_or_out
    if seat is None:
        dealt = seq
    elif type(action) is AddChips:
        chips = put(chips, seat, seq)
    elif type(action) is SitIn or type(action) is SitOut:
        sat = put(sat, seat, seq)
    elif type(action) is not Timeout and type(action) is not AutoPlay:  # its player is still away
        played = put(played, seat, seq)
    return Marks(dealt, played if phase in UNSETTLED else (0,) * len(played), chips, sat)
