"""A message, built from one seat's view and events and from nothing else."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, cast

from typing_extensions import TypedDict

from rummy13._arguments import wrong_class
from rummy13._cards.card import Card
from rummy13._cards.hand import sorted_codes
from rummy13._cards.notation import CARD_TEXTS
from rummy13._errors import RummyError
from rummy13._game import actions, events, views
from rummy13._game.game import IN_PLAY, Game, is_settled
from rummy13._game.legality import legal_actions
from rummy13._game.seat import Status
from rummy13._game.step import Step
from rummy13._hands import problems
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.charges import Charge
from rummy13._match.sheet import standing_of
from rummy13._rules.drops import Outcome
from rummy13._rules.format import has_method
from rummy13._rules.standings import DealScore, Standings
from rummy13._sizes import ROWS_SENT
from rummy13.wire._moves import Action, Event, LaterEvent
from rummy13.wire._rules import rules_of
from rummy13.wire._views import Error, Offer, Result, Row, Seat, Show, Verdict, View

_PLAYING = Status.PLAYING


class Message(TypedDict):
    """What a server sends to one client."""

    view: View
    events: list[Event | LaterEvent]
    """What the move made happen, in order."""
    legal: list[Action]
    """The decisions open to the seat. It may also leave, sit out or sit in at any moment."""


def message(step_or_game: Step | Game, seat: int | None) -> Message:
    """What to send a seat after a step, or with no events, on connecting. ``None`` is a spectator.

    >>> from rummy13 import wire
    >>> sent = wire.message(rm.apply(rm.new_game(players=2, seed=1), 0, rm.DrawClosed()), 1)
    >>> sent["events"]
    [{'number': 1, 'seq': 1, 'kind': 'drew_closed', 'seat': 0, 'card': None}]
    >>> [seat["drop_price"] for seat in sent["view"]["seats"]]
    [40, 20]
    """
    if isinstance(step_or_game, Step):
        seen, told = views.view(step_or_game.game, seat), step_or_game.events_for(seat)
    elif isinstance(step_or_game, Game):
        seen, told = views.view(step_or_game, seat), ()
    else:
        raise wrong_class(step_or_game, "a Step or a Game")
    return {
        "view": _view(seen),
        "events": [_event(event, seen) for event in told],
        "legal": list(map(_action, legal_actions(seen))),
    }


def verdicts(judged: Arrangement) -> list[Verdict]:
    """The label of each group that :func:`~rummy13.judge` was given, in order.

    >>> from rummy13 import wire
    >>> [each["kind"] for each in wire.verdicts(rm.judge("4S 5S 6S | 7S 7H", wild=None))]
    ['pure_sequence', None]
    """
    if not isinstance(judged, Arrangement) or (judged.groups and not judged.verdicts):
        raise wrong_class(judged, "what judge returns")
    return [
        {
            "cards": _texts(verdict.cards),
            "kind": verdict.meld.kind._value_ if verdict.meld else None,
            "problem": _problem(verdict.problem) if verdict.problem else None,
            "points": verdict.points,
        }
        for verdict in judged.verdicts
    ]


def error(refusal: RummyError) -> Error:
    """What to send the client whose action was refused.

    >>> from rummy13 import wire
    >>> try:
    ...     rm.apply(rm.new_game(players=2, seed=1), 1, rm.Drop())
    ... except rm.RummyError as refusal:
    ...     wire.error(refusal)["code"]
    'not_your_turn'
    """
    if not isinstance(refusal, RummyError):  # any other error's text might hold a secret
        raise wrong_class(refusal, "a RummyError")
    sent: Any = {"code": refusal.code, "message": str(refusal), "params": deepcopy(refusal.params)}
    return cast("Error", sent)


def _problem(problem: problems.Problem) -> Any:
    facts = {"params": problem.params, "group": _texts(problem.group)}
    return {"code": problem.code, "message": problem.message, **facts}


def _view(seen: views.View) -> View:
    """A view as the plain data that a message holds."""
    progress, deal, board = seen._progress, seen._deal, seen.scoreboard
    rules, standings, pile = board.rules, board.standings, _texts(deal.open_pile)
    rows = board.history[-ROWS_SENT:]
    options, point_value = rules_of(rules), getattr(rules.format, "point_value", None)
    return {
        "seat": seen.seat,
        "seq": progress.seq,
        "decision_seq": progress.decision_seq,
        "event_count": progress.event_count,
        "phase": progress.phase._value_,
        "to_act": list(progress.to_act),
        "deal": deal.number,
        "starter": deal.starter,
        "turn": deal.turn,
        "hand": [CARD_TEXTS[code] for code in sorted_codes(seen.hand)],
        "drawn": _text(seen.drawn),
        "groups": None if seen.groups is None else list(map(_texts, seen.groups)),
        "problems": list(map(_problem, seen.problems)),
        "cut_card": _text(deal.cut_card),
        "cut_is_closed": seen.cut_is_closed,
        "wild_cards": _texts(seen.wild_cards),
        "open_card": pile[-1] if pile else None,
        "open_pile": pile,
        "closed_size": deal.closed_size,
        "is_declaring": deal.is_declaring,
        "finish_card": _text(deal.finish_card),
        "show": _show(deal.show) if deal.show else None,
        "result": _result(seen) if is_settled(seen) else None,
        "last_result": _result(seen) if progress.last_result else None,
        "seats": _seats(seen),
        "sheet": [_row(n, row) for n, row in enumerate(rows, standings.deals - len(rows) + 1)],
        "winners": list(standings.winners),
        "table": {
            "decks": rules.pack.decks,
            "printed_jokers": rules.pack.printed_jokers,
            "hand_size": rules.melds.hand_size,
            "missed_turns": rules.play.missed_turns,
            "limit": standings.limit,
            "open_seats": standings.open_seats,
            "min_chips": standings.min_chips,
            "format": options["format"]["type"],
            "point_value": point_value if type(point_value) is int and standings.chips else None,
            "rules": options,
        },
    }


def _seats(seen: views.View) -> list[Seat]:
    board = seen.scoreboard
    standings, drops, drops_left = board.standings, board.rules.format.drops, board.first_drops_left
    prices = {Outcome.FIRST_DROP: drops.first, Outcome.MIDDLE_DROP: drops.middle}
    has_prices = seen.phase in IN_PLAY and not has_method(board.rules.format, "price")
    return [
        {
            "standing": standing_of(standings, number),
            "status": seat.status._value_,
            "joined_seq": seat.joined_seq,
            "card_count": seat.card_count,
            "missed_turns": seat.missed_turns,
            "took": _texts(seat.took),
            "threw": _texts(seat.threw),
            "total": standings.totals[number],
            "wins": standings.wins[number],
            "chips": None if standings.chips is None else standings.chips[number],
            "drop_price": prices[seat.drop] if has_prices and seat.status is _PLAYING else None,
            "drops_left": None if drops_left is None else drops_left[number],
            "offer": _offer(standings, number) if standings.offers else None,
            "saw_cut": seat.saw_cut,
        }
        for number, seat in enumerate(seen.seats)
    ]


def _event(event: events.Event, seen: views.View) -> Any:
    """What an event lacks is in the view, since nothing later in its move can change that."""
    kind, seat = event.kind._value_, event.seat
    sent: dict[str, Any] = {"number": event.number, "seq": event.seq, "kind": kind}
    if kind == "deal_ended":
        return sent | {"result": _result(seen)}
    if seat is not None:
        sent["seat"] = seat
    if event.card or event.kind in events.SECRET_CARDS:
        sent["card"] = _text(event.card)
    if event.chips is not None:
        sent["chips"] = event.chips
    match kind:
        case "amended":
            sent["deal"] = event.deal
        case "dealt":
            sent |= {"deal": seen.deal, "hand": _texts(event.hand or ())}
        case "cut":
            sent["wild_cards"] = _texts(seen.wild_cards)
        case "declared" if seen.show:
            sent["show"] = _show(seen.show)
        case "wrong_show":
            sent["problems"] = list(map(_problem, event.problems))
        case "reentry_offered" if seat is not None:
            sent["offer"] = _offer(seen.scoreboard.standings, seat)
        case "reentered" if seat is not None:
            sent["total"] = seen.scoreboard.totals[seat]
    return sent


def _action(action: actions.Action) -> Any:
    word = actions.WORDS[type(action)]
    if isinstance(action, actions.Discard | actions.Declare):
        return {"type": word, "card": CARD_TEXTS[action.card.code]}
    if isinstance(action, actions.SubmitGroups):
        return {"type": word, "groups": list(map(_texts, action.groups))}
    if isinstance(action, actions.Reenter):
        return {"type": word, "accept": action.accept}
    return {"type": word}


def _result(seen: views.View) -> Result:
    result = seen.last_result
    assert result is not None
    shows = [
        _show(seat.arrangement) if seat and seat.arrangement else None for seat in result.seats
    ]
    row = _row(result.number, seen.scoreboard.history[-1])
    charges = [list(map(_charge, seat.charges)) if seat else [] for seat in result.seats]
    return {**row, "winner": result.winner, "shows": shows, "charges": charges}


def _charge(charge: Charge) -> Any:
    return {"kind": charge.kind._value_, "points": charge.points, "card": _text(charge.card)}


def _row(number: int, deal: DealScore) -> Row:
    return {
        "deal": number,
        "outcomes": [None if outcome is None else outcome._value_ for outcome in deal.outcomes],
        "points": list(deal.points),
        "side": list(deal.side),
        "chips": None if deal.chips is None else list(deal.chips),
    }


def _show(shown: Arrangement) -> Show:
    return {
        "melds": [{"kind": meld.kind._value_, "cards": _texts(meld.cards)} for meld in shown.melds],
        "loose": _texts(shown.deadwood),
    }


def _offer(standings: Standings, seat: int) -> Offer | None:
    for offer in standings.offers:
        if offer.seat == seat:
            return {"total": offer.total, "chips": offer.chips}
    return None


def _texts(cards: Iterable[Card]) -> list[str]:
    return [CARD_TEXTS[card.code] for card in cards]


def _text(card: Card | None) -> str | None:
    return None if card is None else CARD_TEXTS[card.code]
