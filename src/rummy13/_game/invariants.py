"""What is true of every game that play can reach. Loading and ``check_rules`` both hold to it.

A fault never names a card, since it may be a hidden one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._errors import HandError, plural
from rummy13._game.ending import phase_after_deal
from rummy13._game.phase import IN_PLAY, Phase
from rummy13._game.seat import REMEMBERED_CARDS, Seat, Status
from rummy13._game.state import Deal, Game
from rummy13._game.views import View, view
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.judging import judge
from rummy13._match.result import DealResult
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import Grouping

_UNSETTLED = (*IN_PLAY, Phase.SUBMIT)


def game_faults(game: Game) -> Iterator[str]:
    """What is impossible in a game. Take only the first: later checks rely on earlier ones."""
    deal, rules = game._deal, game.rules
    if not len(deal.hands) == len(deal.redrawn) == len(deal.groups) == len(deal.seats):
        yield "the hands do not match the seats in number"
    yield from _pack_faults(rules, [*_on_table(deal), *deal.closed, *chain(*deal.hands)])
    yield from view_faults(view(game, None))
    for number, (seat, hand) in enumerate(zip(deal.seats, deal.hands, strict=True)):
        groups = deal.groups[number]
        if len(hand) != seat.card_count or not _within(seat.known, hand):
            yield f"seat {number}'s hand is not what the table has seen of it"
        if groups is None and seat.status is Status.SUBMITTED:
            yield f"seat {number}'s submitted groups are missing"
        if groups is not None and (
            seat.status not in (Status.SUBMITTED, Status.SCORED) or Hand(chain(*groups)) != hand
        ):
            yield f"seat {number}'s submitted groups are not its hand"
        if len(deal.redrawn[number]) != seat.redraw_count:
            yield f"seat {number}'s draws since the reshuffle are miscounted"
    holds_draw = deal.drawn is not None and deal.drawn in deal.hands[deal.turn]
    if not (holds_draw if game.phase is Phase.DISCARD else deal.drawn is None):
        yield "the card just drawn does not fit the phase and the hand"
    since = chain(deal.closed if deal.reshuffles else (), *deal.redrawn)
    if Hand(since) != deal.reshuffled:
        yield "the closed deck is not made of the cards that were reshuffled"


def view_faults(seen: View) -> Iterator[str]:
    """What is impossible in a view. Take only the first, as above."""
    board, seats = seen.scoreboard, range(seen.scoreboard.players)
    if len(seen.seats) != board.players:
        yield "the deal and the scoreboard have different numbers of seats"
    if seen.turn not in seats or seen.starter not in seats or seen.seat not in (None, *seats):
        yield "it names a seat that the table does not have"
    counts = (seen.turns, seen.reshuffles, seen.closed_size)
    if not 0 <= seen.decision_seq <= seen.seq <= seen.event_count or min(counts) < 0:
        yield "its counts of moves, turns and events are out of order"
    if (seen.cut_card is not None) != seen.rules.pack.wild_joker:
        yield "the cut card does not fit the rules"
    if seen.deal != board.standings.deals + (seen.phase in _UNSETTLED) or seen.deal < 1:
        yield "the number of the deal does not follow from the scoreboard"
    yield from _phase_faults(seen)
    yield from _result_faults(seen)
    for number, seat in enumerate(seen.seats):
        yield from (f"seat {number} {fault}" for fault in _seat_faults(seen, number, seat))
    if len(seen.hand) != (0 if seen.seat is None else seen.seats[seen.seat].card_count):
        yield "the hand has the wrong number of cards"
    held = [seen.hand if n == seen.seat else seat.known for n, seat in enumerate(seen.seats)]
    hidden = seen.closed_size + sum(seat.card_count for seat in seen.seats) - sum(map(len, held))
    yield from _pack_faults(seen.rules, [*_on_table(seen), *chain(*held)], hidden)
    yield from _show_faults(seen)


def _on_table(deal: Deal | View) -> list[Card]:
    return [card for card in (deal.cut_card, deal.finish_card, *deal.open_pile) if card is not None]


def _pack_faults(rules: Rules, cards: list[Card], hidden: int = 0) -> Iterator[str]:
    """Whether these cards, and so many more that cannot be seen, could be the whole pack."""
    if excess := len(cards) + hidden - len(rules.pack.cards):
        side = "many" if excess > 0 else "few"
        yield f"it has {plural(abs(excess), 'card')} too {side} for the pack"
    if not _within(cards, rules.pack.cards):
        yield "it has more copies of a card than the pack does"


def _phase_faults(seen: View) -> Iterator[str]:
    board, rules = seen.scoreboard, seen.rules
    statuses = [seat.status for seat in seen.seats]
    playing = tuple(n for n, status in enumerate(statuses) if status is Status.PLAYING)
    if seen.phase in IN_PLAY:
        limit = rules.play.turn_limit
        fits = (
            seen.to_act == (seen.turn,)
            and seen.turn in playing
            and len(playing) > 1
            and not {Status.WON, Status.SCORED, Status.SUBMITTED} & set(statuses)
            and (limit is None or seen.turns < limit)
            and (seen.phase is Phase.DISCARD or (bool(seen.open_pile) and seen.closed_size > 0))
        )
    elif seen.phase is Phase.SUBMIT:
        fits = (
            seen.to_act == playing != ()
            and rules.scoring.grouping is Grouping.SUBMITTED
            and Status.SCORED not in statuses
            and statuses.count(Status.WON) <= 1
        )
    else:
        fits = seen.phase is phase_after_deal(board) and seen.to_act == board.reentry_offers
    if seen.phase in _UNSETTLED:
        dealt = tuple(n for n, status in enumerate(statuses) if status is not Status.OUT)
        fits = fits and dealt == board.active and not board.is_over and not board.reentry_offers
        fits = fits and not all(seen.seats[n].has_left for n in dealt)
    elif tuple(status.outcome for status in statuses) != board.history[-1].outcomes:
        fits = False
    if not fits:
        yield f"the seats and the scoreboard do not fit the phase {seen.phase}"
    if seen.drew_open and (seen.phase is not Phase.DISCARD or seen.drawn is None):
        yield "the card just drawn does not fit the phase"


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
    if seat.card_count not in sizes or len(seat.known) > seat.card_count:
        yield f"holds {plural(seat.card_count, 'card')}, not {sizes[0]}"
    is_playing = seat.status is Status.PLAYING
    if not 0 <= seat.missed_turns <= rules.play.missed_turns - is_playing:
        yield "has an impossible count of missed turns"
    if max(len(seat.took), len(seat.threw)) > REMEMBERED_CARDS or seat.redraw_count < 0:
        yield "has an impossible history"
    outcome = seat.status.outcome
    if outcome and seat.status is not Status.SCORED and rules.format.drops.penalty(outcome) is None:
        yield "took a drop that the table forbids"
    if seat.status in (Status.FIRST_DROP, Status.MIDDLE_DROP) and outcome is not seat.drop:
        yield "took the wrong one of the two drops"
    if seen.phase in _UNSETTLED and seat.status is not Status.OUT:
        if seat.has_left and is_playing:
            yield "has left, but is still playing"
    elif seat.has_left != (number in seen.scoreboard.standings.left):
        yield "has left according to the deal or the scoreboard, but not both"


def _result_faults(seen: View) -> Iterator[str]:
    history, result = seen.scoreboard.history, seen.last_result
    if result is None:
        fits = not history
    else:
        outcomes = tuple(seat and seat.outcome for seat in result.seats)
        fits = result.number == len(history) > 0 and (outcomes, result.points) == (
            history[-1].outcomes,
            history[-1].points,
        )
        yield from result_faults(result)
        for shown in (seat.arrangement for seat in result.seats if seat and seat.arrangement):
            yield from _arrangement_faults(shown, seen.rules)
    if not fits:
        yield "the last result is not the last deal on the scoreboard"


def result_faults(result: DealResult) -> Iterator[str]:
    """What is impossible in a result, whatever the rules."""
    for number, seat in enumerate(result.seats):
        if seat and (seat.points < 0 or seat.hand != _cards_of(seat.arrangement)):
            yield f"seat {number}'s result does not agree with itself"


def _show_faults(seen: View) -> Iterator[str]:
    shown = [seat.known for seat in seen.seats if seat.status is Status.WON]
    if seen.show is None or seen.finish_card is None:
        if seen.show is not None or seen.finish_card is not None:
            yield "a show and a finish card go together"
    elif shown != [_cards_of(seen.show)] or not seen.show.can_declare:
        yield "the show is not a valid show of the winner's hand"
    else:
        yield from _arrangement_faults(seen.show, seen.rules)


def _arrangement_faults(shown: Arrangement, rules: Rules) -> Iterator[str]:
    try:
        again = judge(
            [v.cards for v in shown.verdicts] or shown.groups, wild=shown.wild, rules=rules
        )
    except HandError:
        again = None
    if again is None or _gist(again) != _gist(shown):
        yield "a hand that was shown does not score as it is said to"


def _gist(shown: Arrangement) -> object:
    """What no later release may make of the same groups otherwise."""
    melds = [(meld.kind, Hand(meld.cards)) for meld in shown.melds]
    return melds, shown.deadwood, shown.points, shown.raw_points, shown.can_declare


def _cards_of(arrangement: Arrangement | None) -> Hand | None:
    return None if arrangement is None else Hand(chain(*arrangement.groups))


def _within(cards: Iterable[Card], whole: Iterable[Card]) -> bool:
    return Counter(card.code for card in cards) <= Counter(card.code for card in whole)
