"""A game as a value: its phase, what everyone may know of it, and what is hidden.

Its parts have no slots and no checks, which lets ``draft.changed`` copy them quickly.
"""

from enum import StrEnum
from typing import TypeVar, cast

import attrs

from rummy13._arguments import check_number, wrong_class
from rummy13._cards.card import Card
from rummy13._cards.hand import NO_CARDS, CardGroups, Hand
from rummy13._game.seat import Seat, Status
from rummy13._game.setup import Setup
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.problems import Problem
from rummy13._immutable import ShortRepr
from rummy13._match.result import DealResult
from rummy13._match.scoreboard import Scoreboard
from rummy13._match.trimming import trimmed
from rummy13._rules.rules import Rules
from rummy13._secret import Secret
from rummy13._shuffle import Seed
from rummy13._sizes import ROWS_SENT

LONGEST_TRAIL = 6_000  # characters, for about 1,000 turns


class Phase(StrEnum):
    """What a game is waiting for."""

    DRAW = "draw"
    """One seat must draw or drop."""
    DISCARD = "discard"
    """That seat must discard or declare."""
    SUBMIT = "submit"
    """Play has stopped, and some seats owe their groups."""
    REENTRY = "reentry"
    """The deal is settled, and some seats have offers of re-entry to answer."""
    BETWEEN_DEALS = "between_deals"
    """The server must start the next deal."""
    OVER = "over"
    """The match has its winners, or was ended without any."""
    WAITING = "waiting"
    """At a table with open seats, fewer than two can be dealt in."""


IN_PLAY = (Phase.DRAW, Phase.DISCARD)
UNSETTLED = (*IN_PLAY, Phase.SUBMIT)
SETTLED = (Phase.REENTRY, Phase.BETWEEN_DEALS, Phase.WAITING)


@attrs.frozen(slots=False)
class SequenceMarkers:
    """The ``seq`` at which some things last happened, by which a repeated message is known."""

    dealt: int
    # By seat:
    played: tuple[int, ...]  # in the deal under way; not a Timeout or an AutoPlay
    added_chips: tuple[int, ...]
    sat_in_or_out: tuple[int, ...]

    @staticmethod
    def unknown(players: int, decision_seq: int = 0) -> "SequenceMarkers":
        """Those of a game with no known past. Any seat may have played just before the decision."""
        return SequenceMarkers(0, (decision_seq,) * players, (0,) * players, (0,) * players)


@attrs.frozen(slots=False)
class Progress:
    """Where a match stands, apart from the cards. All of it is public."""

    seq: int
    decision_seq: int
    event_count: int
    phase: Phase
    to_act: tuple[int, ...]
    scoreboard: Scoreboard
    last_result: DealResult | None
    markers: SequenceMarkers


@attrs.frozen(kw_only=True, slots=False)
class Deal:
    """What everyone knows of the current deal, or of the last one until the next is dealt.

    A view shows all of this to anyone. The defaults are those of a deal that has just begun.
    """

    number: int
    starter: int
    turn: int  # whose turn it is, or was when play stopped
    turns: int = 0  # how many turns have ended
    seats: tuple[Seat, ...]
    cut_card: Card | None  # None while it is closed, except in the view of a seat that saw it
    open_pile: tuple[Card, ...]  # the top card is last
    is_first_open_card: bool = True  # the card first turned up is still on top
    closed_size: int
    drew_open: bool = False  # the card just drawn came from the open pile
    reshuffles: int = 0
    reshuffled: Hand = NO_CARDS  # what went into the closed deck at the last reshuffle
    is_declaring: bool = False  # the seat on turn has put a card face down, and owes its show
    finish_card: Card | None = None  # while it is face down, only in that seat's view
    voids: int = 0  # how many times a deal of this number has been called off
    struck: int = 0  # how many deals of the match have been struck out
    show: Arrangement | None = None
    # Each draw and throw so far, as in "0c 7H 1o KD ": the seat, and c or o for the closed deck or
    # the open pile. The analysis reads from it what a seat passed over.
    # Stored data of version 1 lacks it.
    trail: str = ""

    @property
    def serial(self) -> int:
        """Its number, had no deal been struck out. The shuffle goes by this, so no cards repeat."""
        return self.number + self.struck

    def seats_with(self, status: Status) -> tuple[int, ...]:
        """The seats that have a status."""
        return tuple([n for n, seat in enumerate(self.seats) if seat.status is status])


@attrs.frozen(kw_only=True, repr=False, slots=False)
class Hidden(ShortRepr):
    """The cards of a deal that some seat may not see."""

    closed: tuple[Card, ...]  # the top card is first
    hands: tuple[Hand, ...]
    drawn: Card | None
    redrawn: tuple[Hand, ...]  # what each seat has drawn of the reshuffled cards
    groups: tuple[CardGroups | None, ...]  # what each seat has submitted
    problems: tuple[tuple[Problem, ...], ...]  # why each seat's show was wrong, as it was told
    seed: Seed | None = None  # the deal's own, if it has one
    closed_cut: Card | None = None  # the cut card, for as long as it lies face down
    closed_finish: Card | None = None  # the finish card, likewise
    stacked: tuple[Card | None, ...] = ()  # what was stacked past the pack, for the reshuffles


@attrs.frozen(repr=False, slots=False)
class PublicState(ShortRepr):
    """What a game and a view of it have in common."""

    _progress: Progress
    _deal: Deal

    @property
    def seq(self) -> int:
        """How many moves have changed the game. A client sends it back with its action."""
        return self._progress.seq

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._progress.phase

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that owe a decision."""
        return self._progress.to_act

    @property
    def decision_seq(self) -> int:
        """The ``seq`` at which the game began to wait for them, or for the next deal."""
        return self._progress.decision_seq

    @property
    def scoreboard(self) -> Scoreboard:
        """The score of the match."""
        return self._progress.scoreboard

    @property
    def last_result(self) -> DealResult | None:
        """How the last settled deal ended, with the hands that were shown in it."""
        return self._progress.last_result

    @property
    def rules(self) -> Rules:
        """The rules of the table."""
        return self._progress.scoreboard.rules


def may_go_on(state: PublicState) -> bool:
    """Whether play has not stopped. It may yet go on after a show that is still to be made."""
    return state._progress.phase in IN_PLAY or state._deal.is_declaring


def is_settled(state: PublicState) -> bool:
    """Whether the table shows a deal that is on the score sheet."""
    seats = () if state._progress.phase in UNSETTLED else state._deal.seats
    return any(seat.status is not Status.OUT for seat in seats) if seats else False


@attrs.frozen(repr=False, slots=False)  # quicker to build, and every move builds one
class Game(PublicState):
    """A whole match at one moment. It holds every secret: give players a :class:`View` of it.

    >>> rm.new_game(players=2, seed=1)
    <Game seq=0 deal=1 phase=draw to_act=(0,)>
    """

    _secrets: Secret[Hidden]
    _setup: Setup
    _is_sampled: bool = False

    @property
    def _hidden(self) -> Hidden:
        return self._secrets.reveal()

    @property
    def setup(self) -> Setup | None:
        """What a :class:`Record` starts from. ``None`` for a sampled game, which has no past."""
        return None if self._is_sampled else self._setup

    @property
    def needs_deal(self) -> bool:
        """Whether the game waits for the server's :class:`NextDeal`."""
        return self._progress.phase is Phase.BETWEEN_DEALS

    @property
    def is_over(self) -> bool:
        """Whether the match has its winners, or was ended without any."""
        return self._progress.phase is Phase.OVER

    def _facts(self) -> dict[str, object]:
        return {
            "seq": self.seq,
            "deal": self._deal.number,
            "phase": self.phase,
            "to_act": self.to_act,
        }


_Match = TypeVar("_Match", bound=Game | Scoreboard)


def trim_history(match: _Match, *, keep: int = ROWS_SENT) -> _Match:
    """A game or a scoreboard whose ``history`` has only its last ``keep`` deals.

    It is the same match, and plays on as the whole one would, but it stays as small to store as in
    its first deals. A game keeps at least the five deals that its messages show. At an open table,
    all who came to a seat and left it between two deals are summed as one visitor.

    >>> board = rm.new_scoreboard(rm.presets.POOL_101, players=2)
    >>> for points in (10, 20, 30):
    ...     board = rm.settle(board, ["won", points])
    >>> print(rm.trim_history(board, keep=1))
               seat 0  seat 1
    to deal 2       0      30
    deal 3        won      30
    total           0      60

    :param match: a game or a scoreboard.
    :param keep: how many rows to keep, from 0.
    :raises RulesError: for a ``keep`` that is no such number.
    """
    keep = check_number("keep", keep, 0)
    if isinstance(match, Scoreboard):
        return cast(_Match, trimmed(match, keep))
    if not isinstance(match, Game):
        raise wrong_class(match, "a Game or a Scoreboard")
    progress = attrs.evolve(
        match._progress, scoreboard=trimmed(match.scoreboard, max(keep, ROWS_SENT))
    )
    return cast(_Match, attrs.evolve(match, progress=progress))
