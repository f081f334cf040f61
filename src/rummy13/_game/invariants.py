"""What is true of every game that play can reach. Loading and ``check_rules`` both hold to it.

Nothing here judges a hand or settles a deal again, so a stored result stands when scoring changes.
A fault never names a card, since it may be a hidden one.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand, sorted_codes
from rummy13._errors import plural
from rummy13._game.ending import phase_after_deal
from rummy13._game.game import IN_PLAY, UNSETTLED, Deal, Game, Phase, is_settled, may_go_on
from rummy13._game.seat import Seat, Status
from rummy13._game.views import View, shows_hand, view
from rummy13._match.invariants import arrangement_faults, cards_of, result_faults
from rummy13._match.ledger import seated
from rummy13._match.result import sides_of
from rummy13._match.scoreboard import last_rows
from rummy13._rules.play import DeclareRule, FirstDrop
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import Grouping
from rummy13._sizes import REMEMBERED_CARDS, ROWS_SENT


def game_faults(game: Game) -> Iterator[str]:
    """What is impossible in a game. Take only the first: later checks rely on earlier ones."""
    deal, hidden, rules = game._deal, game._hidden, game.rules
    if (game._setup.rules, game._setup.players) != (rules, game.scoreboard.players):
        yield "its setup and its scoreboard differ in rules or players"
    by_seat = hidden.hands, hidden.redrawn, hidden.groups, hidden.problems
    if set(map(len, by_seat)) != {len(deal.seats)}:
        yield "the hands do not match the seats in number"
    face_down = [*hidden.closed, *filter(None, [hidden.closed_cut, hidden.closed_finish])]
    yield from _pack_faults(rules, [*_on_table(deal), *face_down, *chain(*hidden.hands)])
    yield from view_faults(view(game, None))
    for number, (seat, hand) in enumerate(zip(deal.seats, hidden.hands, strict=True)):
        groups = hidden.groups[number]
        whole = (
            hand + hidden.closed_finish if hidden.closed_finish and number == deal.turn else hand
        )
        if len(hand) != seat.card_count or (seat.known and not _within(seat.known, whole)):
            yield f"seat {number}'s hand is not what the table has seen of it"
        if groups is None and seat.status is Status.SUBMITTED:
            yield f"seat {number}'s submitted groups are missing"
        if groups is not None and (
            seat.status not in (Status.SUBMITTED, Status.SCORED) or Hand(chain(*groups)) != hand
        ):
            yield f"seat {number}'s submitted groups are not its hand"
        if len(hidden.redrawn[number]) != seat.redraw_count:
            yield f"seat {number}'s draws since the reshuffle are miscounted"
    if (hidden.closed_finish is not None) != deal.is_declaring:
        yield "the card on the finish slot does not fit the phase"
    holds_draw = hidden.drawn is not None and hidden.drawn in hidden.hands[deal.turn]
    if not (holds_draw if game.phase is Phase.DISCARD else hidden.drawn is None):
        yield "the card just drawn does not fit the phase and the hand"
    since = chain(hidden.closed if deal.reshuffles else (), *hidden.redrawn)
    if Hand(since) != deal.reshuffled:
        yield "the closed deck is not made of the cards that were reshuffled"


def view_faults(seen: View) -> Iterator[str]:
    """What is impossible in a view. Take only the first, as above."""
    board, seats = seen.scoreboard, range(seen.scoreboard.players)
    if len(seen.seats) != board.players:
        yield "the deal and the scoreboard have different numbers of seats"
    if seen.turn not in seats or seen.starter not in seats or seen.seat not in (None, *seats):
        yield "it names a seat that the table does not have"
    counts = (seen.turns, seen.reshuffles, seen.closed_size, seen._deal.voids, seen._deal.struck)
    if not 0 <= seen.decision_seq <= seen.seq <= seen.event_count or min(counts) < 0:
        yield "its counts of moves, turns and events are out of order"
    markers = seen._progress.markers
    columns = markers.played, markers.added_chips, markers.sat_in_or_out
    if any(len(column) != board.players for column in columns) or not all(
        0 <= seq <= seen.seq for seq in chain([markers.dealt], *columns)
    ):
        yield "its markers are not those of each seat's earlier moves"
    is_void = seen._deal.voids > 0 and seen.deal > board.standings.deals
    has_cards = seen.phase in UNSETTLED or is_settled(seen)
    own = seen.seat if shows_hand(seen, seen.seat) else None
    is_closed = bool(seen.rules.play.closed_joker) and may_go_on(seen)
    is_closed = is_closed and (own is None or not seen.seats[own].saw_cut)
    if (seen.cut_card is not None) != (seen.rules.pack.wild_joker and has_cards and not is_closed):
        yield "the cut card does not fit the rules"
    if seen.deal != board.standings.deals + (seen.phase in UNSETTLED or is_void) or not (
        seen._deal.serial or board.standings.open_seats
    ):
        yield "the number of the deal does not follow from the scoreboard"
    if not re.fullmatch("(?:(?:[0-9][co]|JK|(?:10|[2-9AJQK])[SHDC]) )*+", seen._deal.trail):
        yield "the trail of draws and throws cannot be read"
    yield from _phase_faults(seen)
    yield from _last_result_faults(seen)
    for number, seat in enumerate(seen.seats):
        yield from (f"seat {number} {fault}" for fault in _seat_faults(seen, number, seat))
    if len(seen.hand) != (0 if own is None else seen.seats[own].card_count):
        yield "the hand has the wrong number of cards"
    held = [seen.hand if n == own else seat.known for n, seat in enumerate(seen.seats)]
    hidden = seen.closed_size + sum(seat.card_count for seat in seen.seats) - sum(map(len, held))
    hidden += seen.cut_is_closed + (seen.is_declaring and seen.finish_card is None)
    yield from _pack_faults(seen.rules, [*_on_table(seen._deal), *chain(*held)], hidden)
    yield from _show_faults(seen)


def _on_table(deal: Deal) -> list[Card]:
    return [card for card in (deal.cut_card, deal.finish_card, *deal.open_pile) if card is not None]


def _pack_faults(rules: Rules, cards: list[Card], hidden: int = 0) -> Iterator[str]:
    """Whether these cards, and ``hidden`` more that cannot be seen, could be the whole pack."""
    if excess := len(cards) + hidden - len(rules.pack.cards):
        side = "many" if excess > 0 else "few"
        yield f"it has {plural(abs(excess), 'card')} too {side} for the pack"
    if not _within(cards, rules.pack.cards):
        yield "it has more copies of a card than the pack does"


def _phase_faults(seen: View) -> Iterator[str]:
    if may_go_on(seen):
        faults: Iterator[str] = chain(_play_faults(seen), _unsettled_faults(seen))
    elif seen.phase is Phase.SUBMIT:
        faults = chain(_submit_faults(seen), _unsettled_faults(seen))
    else:
        faults = _settled_faults(seen)
    yield from (f"the phase is {seen.phase}, but {fault}" for fault in faults)
    if seen.drew_open and (
        seen.phase is not Phase.DISCARD or seen.seats[seen.turn].took[-1:] != (seen.drawn,)
    ):
        yield "the card just drawn does not fit the phase"


def _play_faults(seen: View) -> Iterator[str]:
    """Those of a turn, which may be between the two steps of a declaration."""
    play, seats_with = seen.rules.play, seen._deal.seats_with
    playing, absent = seats_with(Status.PLAYING), seats_with(Status.SUBMITTED)
    if seen.is_declaring and (seen.phase, play.declare) != (Phase.SUBMIT, DeclareRule.TWO_STEPS):
        yield "no seat can be declaring"
    if seen.to_act != (seen.turn,):
        yield "the seat to act is not the one whose turn it is"
    if seen.turn not in playing:
        yield "the turn is with a seat that is not playing"
    if seats_with(Status.WON) or seats_with(Status.SCORED) or (absent and not seen.is_declaring):
        yield "a seat has already won or shown its hand"
    if len(playing + absent) < 2:
        yield "fewer than two seats are playing"
    if seen.phase in IN_PLAY and play.turn_limit is not None and seen.turns >= play.turn_limit:
        yield "the turn limit has been reached"
    if seen.phase is Phase.DRAW and not (seen.open_pile and seen.closed_size):
        yield "a pile to draw from is empty"
    if seen.is_declaring and (seen.finish_card is not None) != (seen.seat == seen.turn):
        yield "the finish card is not known to just its own seat"


def _submit_faults(seen: View) -> Iterator[str]:
    if not seen.to_act or seen.to_act != seen._deal.seats_with(Status.PLAYING):
        yield "the seats to act are not those that owe groups"
    if seen.rules.scoring.grouping is not Grouping.SUBMITTED:
        yield "players submit no groups at this table"
    if seen._deal.seats_with(Status.SCORED):
        yield "a hand has already been scored"
    if len(seen._deal.seats_with(Status.WON)) > 1:
        yield "several seats have won"


def _unsettled_faults(seen: View) -> Iterator[str]:
    board = seen.scoreboard
    if board.is_over or board.reentry_offers:
        yield "no deal is due on the scoreboard"
    if seen._deal.seats_with(Status.OUT) != board.out:
        yield "the seats dealt in are not those in the match"
    if not board.standings.open_seats and all(seen.seats[n].has_left for n in board.active):
        yield "every seat has left"


def _settled_faults(seen: View) -> Iterator[str]:
    board = seen.scoreboard
    if seen.phase is not phase_after_deal(board):
        yield f"by the scoreboard it should be {phase_after_deal(board)}"
    if seen.to_act != board.reentry_offers:
        yield "the seats to act are not those with an offer"
    if seated(board.standings, board.standings.sitting_out) != board.standings:
        yield "the active seats are not those that can be dealt in"
    outcomes = [tuple(seat.status.outcome for seat in seen.seats)]
    if is_settled(seen) and outcomes != [deal.outcomes for deal in board.history[-1:]]:
        yield "the seats did not end the deal as the scoreboard says"


def _seat_faults(seen: View, number: int, seat: Seat) -> Iterator[str]:
    rules, size = seen.rules, seen.rules.melds.hand_size
    if seat.status is Status.OUT:
        sizes = [0]
    elif number == seen.turn and seen.phase is Phase.DISCARD:
        sizes = [size + 1]
    elif number == seen.turn and seat.status is Status.WON and seen.finish_card is None:
        sizes = [size, size + 1]  # the last rival may forfeit while this seat holds its draw
    else:
        sizes = [size]
    if seat.card_count not in sizes or len(seat.known) > seat.card_count + seen.is_declaring:
        yield f"holds {plural(seat.card_count, 'card')}, not {sizes[0]}"
    is_playing = seat.status is Status.PLAYING
    if not 0 <= seat.missed_turns <= rules.play.missed_turns - is_playing:
        yield "has an impossible count of missed turns"
    if (
        max(len(seat.took), len(seat.threw)) > REMEMBERED_CARDS
        or min(seat.redraw_count, seat.turns, seat.draws, seat.round, seat._chips_added) < 0
        or not 0 <= seat.joined_seq <= seen.seq
    ):
        yield "has an impossible history"
    if (seat.saw_cut and not rules.play.closed_joker) or (
        seat._lost_first_drop and rules.play.first_drop is not FirstDrop.FIRST_TURN
    ):
        yield "has a mark of an option that the table lacks"
    if seat._forfeited_by_leaving and (seat.status, seat.has_left) != (Status.FORFEIT, True):
        yield "forfeited by leaving, but has not done both"
    outcome = seat.status.outcome
    if outcome and seat.status is not Status.SCORED and rules.format.drops.penalty(outcome) is None:
        yield "took a drop that the table forbids"
    if seat.status in (Status.FIRST_DROP, Status.MIDDLE_DROP) and outcome is not seat.drop:
        yield "took the wrong one of the two drops"
    if seen.phase in UNSETTLED and seat.status is not Status.OUT:
        if seat.has_left and is_playing:
            yield "has left, but is still playing"
    elif seat.has_left and seat.joined_seq and seat.status is not Status.OUT:
        pass  # a newcomer may have taken the seat since
    elif seat.has_left != (number in seen.scoreboard.standings.left):
        yield "has left according to the deal or the scoreboard, but not both"


def _last_result_faults(seen: View) -> Iterator[str]:
    rows, result = last_rows(seen.scoreboard), seen.last_result
    deals = seen.scoreboard.standings.deals
    is_short = len(rows) + seen._deal.struck < min(deals, ROWS_SENT)
    named = result and (result.number, result.deal_id)
    if is_short or named != ((deals, rows[-1].deal_id) if rows else None):
        yield "the last result is not of the last deal on the scoreboard"
    if result is not None and rows:
        outcomes = tuple(seat and seat.outcome for seat in result.seats)
        last = rows[-1]
        if (outcomes, result.points, sides_of(result)) != (last.outcomes, last.points, last.side):
            yield "the last result is not what the scoreboard says"
        cards = (result.cut_card, seen.cut_card), (result.finish_card, seen.finish_card)
        if is_settled(seen) and any(kept not in (None, card) for kept, card in cards):
            yield "the last result has another cut card or finish card than its deal"
        yield from result_faults(result, seen.rules)


def _show_faults(seen: View) -> Iterator[str]:
    shown = [seat.known for seat in seen.seats if seat.status is Status.WON]
    if (seen.show is None) != (seen.finish_card is None or seen.is_declaring):
        yield "a show and a finish card go together"
    if seen.show is not None:
        if shown != [cards_of(seen.show)] or not seen.show.can_declare:
            yield "the show is not a valid show of the winner's hand"
        yield from arrangement_faults(seen.show, seen.rules)


def _within(cards: Iterable[Card], whole: Iterable[Card]) -> bool:
    """Whether the whole has every copy. With both in order, one pass through it finds them."""
    rest = iter(sorted_codes(whole))
    return all(code in rest for code in sorted_codes(cards))
