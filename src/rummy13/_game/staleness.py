"""Which messages come too late. One that is delivered twice takes effect only once."""

from enum import Enum
from typing import Any, Final

from rummy13._arguments import whole_number
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, quote
from rummy13._game.actions import ActionSpec, Marker, Sender
from rummy13._game.draft import changed
from rummy13._game.game import UNSETTLED, Game, Phase, SequenceMarkers
from rummy13._match.ledger import put


class Unchecked(Enum):
    """The type of ``expect_seq`` when it is left out."""

    UNCHECKED = "unchecked"

    def __repr__(self) -> str:
        return self.name


UNCHECKED: Final = Unchecked.UNCHECKED


def check_seq(game: Game, seat: int | None, spec: ActionSpec, expect_seq: int) -> None:
    """Refuse a move that was made at ``expect_seq``, if something since has overtaken it."""
    limits = [(_seq_of(marker, game, seat), marker.value) for marker in spec.stale_after]
    if seat is not None and (joined := game._deal.seats[seat].joined_seq):
        limits.insert(0, (joined, "the seat's player joined"))
    if not limits and spec.sender is Sender.PLAYER and expect_seq is not None:
        return  # a player may always leave
    seq = whole_number(expect_seq)
    if seq is None or seq > game.seq:
        raise IllegalActionError(
            f"expect_seq must be a whole number up to {game.seq}, not {quote(expect_seq)}",
            Code.UNKNOWN_SEQ,
            seq=game.seq,
        )
    for earliest, what in limits:
        if seq < earliest:
            raise IllegalActionError(
                f"the move was made at seq {quote(seq)}, but {what} at {earliest}; "
                "look at the game again",
                Code.STALE_SEQ,
                seq=game.seq,
            )


def _seq_of(marker: Marker, game: Game, seat: int | None) -> int:
    """When something last happened, or 0 if it is nothing to the seat."""
    if marker is Marker.DECISION or marker is Marker.OFFER:
        is_asked = seat in game.to_act and (
            marker is Marker.DECISION or game.phase is Phase.REENTRY
        )
        return game.decision_seq if is_asked or seat is None else 0
    seqs: Any = getattr(game._progress.markers, marker._name_.lower())
    return int(seqs if marker is Marker.DEALT else seqs[seat])


def with_marker(
    markers: SequenceMarkers, seat: int | None, marker: Marker | None, seq: int, phase: Phase
) -> SequenceMarkers:
    """The markers after a move that sets one, and that led to a phase."""
    if marker is not None:
        name = marker._name_.lower()
        seqs: Any = seq if seat is None else put(getattr(markers, name), seat, seq)
        markers = changed(markers, **{name: seqs})
    return markers if phase in UNSETTLED else changed(markers, played=(0,) * len(markers.played))
