"""The state machine's two doors: ``new_game`` and ``apply``."""

import secrets
from collections.abc import Iterable
from typing import SupportsIndex, assert_never, cast

import attrs

from rummy13._arguments import check_seat, wrong_class
from rummy13._cards.hand import CardGroups
from rummy13._codes import Code
from rummy13._errors import IllegalActionError
from rummy13._game import ending, table, turns
from rummy13._game.actions import (
    SPECS,
    Action,
    ActionSpec,
    AddChips,
    Amend,
    AutoPlay,
    Declare,
    Discard,
    DrawClosed,
    DrawOpen,
    Drop,
    EndMatch,
    Forfeit,
    Join,
    Leave,
    NextDeal,
    Reenter,
    SeatAction,
    Sender,
    SitIn,
    SitOut,
    SubmitGroups,
    TableAction,
    Timeout,
    VoidDeal,
    spec_of,
)
from rummy13._game.correcting import correct
from rummy13._game.dealing import deal_cards, with_no_cards
from rummy13._game.draft import Draft
from rummy13._game.events import EventKind
from rummy13._game.game import IN_PLAY, UNSETTLED, Game, Phase, Progress, SequenceMarkers
from rummy13._game.legality import check_cards, check_format_allows, has_allows, refusal
from rummy13._game.seat import Status
from rummy13._game.setup import Setup, Stack
from rummy13._game.staleness import UNCHECKED, Unchecked, check_seq, with_marker
from rummy13._game.step import Step
from rummy13._game.views import view
from rummy13._match.amending import from_the_end
from rummy13._match.format_checks import first_standings
from rummy13._match.seating import BySeat, new_scoreboard
from rummy13._match.settling import end_match, waiting
from rummy13._rules.play import DeclareRule
from rummy13._rules.rules import STANDARD, Rules
from rummy13._secret import Secret, scrub_traceback
from rummy13._shuffle import Seed

_TABLE = Sender.TABLE
_AS_SET_UP = NextDeal()
_SEED_BYTES = 32


@scrub_traceback
def new_game(
    rules: Rules = STANDARD,
    *,
    players: int,
    seed: Seed | None = None,
    stacked: Stack | None = None,
    chips: BySeat | None = None,
    totals: Iterable[SupportsIndex] | None = None,
    starter: int | None = None,
    deal_seed: Seed | None = None,
) -> Game:
    """A match with its first deal dealt. The same seed always deals the same cards.

    An open table with fewer than two to deal in starts by waiting, and keeps ``stacked``,
    ``starter`` and ``deal_seed`` for its first deal.

    >>> game = rm.new_game(rm.presets.POOL_101, players=4, seed="not a secret")
    >>> game.to_act
    (0,)

    :param players: how many seats there are.
    :param seed: whoever knows it knows every card. With none, a secret one is drawn, and kept in
        the game.
    :param stacked: the top of the pack: each seat's whole hand in turn, the cut card if the table
        has one, the first open card, then the closed deck, and then what is drawn after each
        reshuffle. The seed shuffles what is not listed, and fills any place listed as ``None``.
    :param chips: as for :func:`new_scoreboard`.
    :param totals: likewise.
    :param starter: the seat with the first turn.
    :param deal_seed: the first deal's own seed.
    :raises RulesError: for seats, a score or a seed that the table cannot have.
    :raises HandError: for stacked cards that the pack lacks.
    """
    setup = Setup(
        rules=rules,
        players=players,
        seed=secrets.token_bytes(_SEED_BYTES) if seed is None else seed,
        stacked=stacked,
        chips=chips,  # type: ignore[arg-type]  # it makes a tuple of them
        totals=totals,  # type: ignore[arg-type]
        starter=starter,
        deal_seed=deal_seed,
    )
    return first_game(setup)


def all_seated(setup: Setup) -> Setup:
    """If it gives no chips, each seat has enough to be dealt in."""
    standings = first_standings(setup.rules, setup.players)
    least = standings.min_chips
    if setup.chips is None and least is not None and min(standings.chips or [least]) < least:
        return attrs.evolve(setup, chips=(least,) * setup.players)
    return setup


def first_game(setup: Setup) -> Game:
    """The game before its first move."""
    board = new_scoreboard(
        setup.rules, players=setup.players, chips=setup.chips, totals=setup.totals
    )
    waits = len(board.active) < 2
    deal, hidden = (
        with_no_cards(board, setup.starter or 0, None)
        if waits
        else deal_cards(board, setup, None, _AS_SET_UP)
    )
    progress = Progress(
        seq=0,
        decision_seq=0,
        event_count=0,
        phase=Phase.WAITING if waits else Phase.DRAW,
        to_act=() if waits else (deal.starter,),
        scoreboard=board,
        last_result=None,
        markers=SequenceMarkers.unknown(setup.players),
    )
    return Game(progress, deal, Secret(hidden), setup)


@scrub_traceback
def apply(
    game: Game, seat: int | None, action: Action, *, expect_seq: int | Unchecked = UNCHECKED
) -> Step:
    """Make a move.

    >>> game = rm.new_game(players=2, seed=1)
    >>> rm.apply(game, 0, rm.DrawClosed(), expect_seq=game.seq).game
    <Game seq=1 deal=1 phase=discard to_act=(0,)>

    :param game: the game before the move. It never changes.
    :param seat: whose move it is, or ``None`` for one of the table's, such as :class:`NextDeal`.
    :param action: the move.
    :param expect_seq: the ``seq`` that the mover last saw. With it, a message that is delivered
        twice takes effect once, and a late timer is refused. A move that only crossed with moves at
        other seats is accepted. ``None`` is refused, since it comes from a message that had no
        ``seq``.
    :returns: the next game, with the move's events and transfers.
    :raises IllegalActionError: if the move is illegal or too late.
    """
    if not isinstance(game, Game):
        raise wrong_class(game, "a Game, such as step.game")
    step = played(game, seat, action, expect_seq)
    if type(action) is NextDeal and action.seed is not None and action.seed in _spent_seeds(game):
        raise IllegalActionError(
            "this match has used that seed already, so it would deal the same cards again; give "
            "each deal a new seed, or none",
            Code.BAD_SEED,
        )
    return step


def _spent_seeds(game: Game) -> tuple[Seed | None, ...]:
    """Every seed that a game still knows of: the match's, the first deal's and the last deal's."""
    first = game._setup.deal_seed if game._deal.serial else None
    return game._setup.seed, first, game._hidden.seed


def played(
    game: Game, seat: int | None, action: Action, expect_seq: int | Unchecked = UNCHECKED
) -> Step:
    """As ``apply``, but it deals from any seed, as the replay of a deal that was dealt must."""
    spec, draft = SPECS.get(type(action)) or spec_of(action), Draft(game)
    if spec.sender is _TABLE:
        _check_for_table(game, seat, action, spec)
    else:
        seat = check_seat(seat, len(game._deal.seats))
    if expect_seq is not UNCHECKED:
        check_seq(game, seat, spec, expect_seq)
    if seat is None:
        if type(action) is Amend:  # so that its move means the same deal on a trimmed game
            action = attrs.evolve(action, index=from_the_end(game.scoreboard, action.index))
        _play_for_table(draft, cast("TableAction", action))
    else:
        if spec.phases:
            decision = action.action if type(action) is AutoPlay else action
            known = view(game, seat) if draft.hidden.closed_cut else game
            if error := refusal(known, seat, type(decision)):
                raise error
            check_cards(game, seat, draft.hidden.hands[seat], decision)
            if has_allows(draft.rules):
                check_format_allows(view(game, seat), decision)
        _play(draft, seat, action)  # type: ignore[arg-type]  # its sender is no table
    draft.markers = with_marker(draft.markers, seat, spec.sets, draft.seq, draft.phase)
    return draft.step(seat, action)


def _check_for_table(game: Game, seat: int | None, action: Action, spec: ActionSpec) -> None:
    if seat is not None:
        raise IllegalActionError(
            f"{type(action).__name__} is no seat's move; pass None as the seat", Code.UNKNOWN_SEAT
        )
    if game.is_over and Phase.OVER not in spec.phases:
        raise IllegalActionError("the match is over", Code.MATCH_OVER)
    if type(action) is NextDeal and game.phase is Phase.WAITING:
        raise waiting()
    if game.phase not in spec.phases:
        raise IllegalActionError(
            f"{type(action).__name__} cannot come in the phase {game.phase}; wait for "
            f"{' or '.join(spec.phases)}",
            Code.WRONG_PHASE,
            phase=str(game.phase),
        )


def _play_for_table(draft: Draft, action: TableAction) -> None:
    match action:
        case NextDeal():
            _next_deal(draft, action)
        case VoidDeal():
            table.void_deal(draft)
        case EndMatch(winners):
            table.end_match(draft, end_match(draft.board, winners))
        case Amend():
            correct(draft, action)
        case _:
            assert_never(action)


def _play(draft: Draft, seat: int, action: SeatAction) -> None:
    match action:
        case Discard():
            turns.discard(draft, seat, action.card)
        case DrawClosed():
            turns.draw_closed(draft, seat)
        case DrawOpen():
            turns.draw_open(draft, seat)
        case Declare(card, None) if draft.rules.play.declare is DeclareRule.TWO_STEPS:
            turns.put_face_down(draft, seat, card)
        case Declare(card, groups):
            turns.declare(draft, seat, card, groups)
        case Drop():
            turns.drop(draft, seat)
        case SubmitGroups(groups):
            _submit(draft, seat, groups)
        case Reenter(accept):
            ending.answer_offer(draft, seat, accept)
        case Timeout(groups):
            draft.tell(EventKind.TIMED_OUT, seat)
            if draft.phase in IN_PLAY:
                turns.miss_turn(draft, seat)
            else:
                _forfeit(draft, seat, groups)
        case AutoPlay(decision):
            draft.tell(EventKind.AUTO_PLAYED, seat)
            if isinstance(decision, Discard):
                turns.discard(draft, seat, decision.card, is_missed=True)
            else:
                _play(draft, seat, cast("SeatAction", decision))
        case Forfeit(groups):
            _forfeit(draft, seat, groups)
        case Leave(groups):
            _leave(draft, seat, groups)
        case Join(chips):
            table.join(draft, seat, chips)
        case AddChips(chips):
            table.add_chips(draft, seat, chips)
        case SitOut() | SitIn():
            table.sit(draft, seat, out=isinstance(action, SitOut))
        case _:
            assert_never(action)


def _forfeit(draft: Draft, seat: int, groups: CardGroups | None) -> None:
    """Give up whatever the seat is doing, which may be nothing."""
    if draft.phase in IN_PLAY:
        if draft.deal.seats[seat].status is Status.PLAYING:
            turns.forfeit(draft, seat)
    elif seat in draft.to_act:
        if draft.phase is Phase.SUBMIT:
            _submit(draft, seat, groups)
        else:
            ending.answer_offer(draft, seat, accept=False)
    elif draft.deal.is_declaring and draft.deal.seats[seat].status is Status.PLAYING:
        ending.lay_down(draft, seat, groups)  # or a bad hand could escape the show that is coming


def _submit(draft: Draft, seat: int, groups: CardGroups | None) -> None:
    (turns.show if draft.deal.is_declaring else ending.submit)(draft, seat, groups)


def _leave(draft: Draft, seat: int, groups: CardGroups | None) -> None:
    seats, board = draft.deal.seats, draft.board
    if draft.phase is Phase.OVER or table.has_left(draft, seat):
        return
    in_deal = draft.phase in UNSETTLED and seat in board.active
    is_last = in_deal and all(seats[other].has_left for other in board.active if other != seat)
    if is_last and not board.standings.open_seats:
        # The last seat that remains has won the match, and only its groups are awaited.
        _forfeit(draft, seat, groups)
        return
    forfeits = draft.phase in IN_PLAY and seats[seat].status is Status.PLAYING
    draft.put_seat(seat, attrs.evolve(seats[seat], has_left=True, forfeited_by_leaving=forfeits))
    draft.tell(EventKind.LEFT, seat)
    if in_deal:  # the scoreboard hears of it with the result, for the seat still pays for the deal
        _forfeit(draft, seat, groups)
    else:
        table.leave(draft, seat)


def _next_deal(draft: Draft, action: NextDeal) -> None:
    deal, hidden = deal_cards(draft.board, draft.setup, draft.deal, action)
    draft.deal, draft.hidden, starter = deal, hidden, deal.starter
    draft.tell(EventKind.DEALT, starter)
    if deal.cut_card is not None:
        draft.tell(EventKind.CUT, card=deal.cut_card)
    draft.tell(EventKind.TURNED_UP, card=deal.open_pile[0])
    for seat, player in enumerate(deal.seats):
        if player.saw_cut:
            draft.tell(EventKind.SAW_CUT, seat)
    draft.tell(EventKind.TURN, starter)
    draft.ask(Phase.DRAW, (starter,))
