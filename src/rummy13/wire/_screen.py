"""A view as plain data, in parts, so that an update builds only those that may have changed."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeAlias

from rummy13._cards.card import Card
from rummy13._cards.hand import sorted_codes, texts
from rummy13._cards.notation import CARD_TEXTS
from rummy13._game import views
from rummy13._game.game import IN_PLAY, is_settled
from rummy13._game.seat import Seat, Status
from rummy13._hands import problems
from rummy13._hands.arrangement import Arrangement
from rummy13._hands.charges import Charge
from rummy13._match.scoreboard import Scoreboard, last_rows
from rummy13._match.sheet import standing_of
from rummy13._rules.drops import DropTable, Outcome
from rummy13._rules.format import has_method
from rummy13._rules.standings import DealScore, Standings
from rummy13.wire._rules import rules_of
from rummy13.wire._views import Offer, Result, Row, Show

_PLAYING, _FIRST_DROP = Status.PLAYING, Outcome.FIRST_DROP
Keys: TypeAlias = dict[str, Any]


def view_data(seen: views.View) -> Any:
    """The whole view."""
    whole = {key: value for part, _ in _PARTS for key, value in part(seen).items()}
    prices, scores = _drop_prices(seen), _seat_scores(seen.scoreboard)
    pairs = zip(seen.seats, scores, strict=True)
    return whole | {"seats": [score | _seat_in_deal(seat, prices) for seat, score in pairs]}


def view_changes(old: views.View, new: views.View) -> Keys:
    """The keys of a view that have changed, less its seats."""
    found: Keys = {}
    for part, sources in _PARTS:
        if sources(old) != sources(new):
            found |= _changes(part(old), part(new))
    return found


def differences(old: views.View, new: views.View) -> object:
    """All that the changes between two views of a step depend on, apart from the step itself."""
    fields = zip(vars(old).values(), vars(new).values(), strict=True)
    return old._deal, new._deal, [was is now or (was, now) for was, now in fields]


def seat_changes(old: views.View, new: views.View) -> list[Keys]:
    """The keys that have changed in each seat that has any, after its number as ``seat``."""
    found: dict[int, Keys] = {}
    if old.scoreboard is not new.scoreboard:
        scores = map(_changes, _seat_scores(old.scoreboard), _seat_scores(new.scoreboard))
        found = dict(enumerate(scores))
    old_prices, prices = _drop_prices(old), _drop_prices(new)
    for number, (was, now) in enumerate(zip(old._deal.seats, new._deal.seats, strict=True)):
        if was is not now or old_prices is not prices:
            changes = _changes(_seat_in_deal(was, old_prices), _seat_in_deal(now, prices))
            found[number] = found.get(number, {}) | changes
    return [{"seat": number, **keys} for number, keys in found.items() if keys]


def _changes(old: Keys, new: Keys) -> Keys:
    return {key: value for key, value in new.items() if value != old[key]}


def _turn(seen: views.View) -> Keys:
    progress, deal = seen._progress, seen._deal
    return {
        "seat": seen.seat,
        "seq": progress.seq,
        "decision_seq": progress.decision_seq,
        "event_count": progress.event_count,
        "phase": progress.phase._value_,
        "to_act": list(progress.to_act),
        "deal": deal.number,
        "deal_id": seen.deal_id,
        "starter": deal.starter,
        "turn": deal.turn,
        "turns": deal.turns,
        "drawn": text(seen.drawn),
        "closed_size": deal.closed_size,
        "is_declaring": deal.is_declaring,
        "finish_card": text(deal.finish_card),
    }


def _own_cards(seen: views.View) -> Keys:
    return {
        "hand": [CARD_TEXTS[code] for code in sorted_codes(seen.hand)],
        "groups": None if seen.groups is None else list(map(texts, seen.groups)),
        "problems": list(map(problem_data, seen.problems)),
    }


def _open_pile(seen: views.View) -> Keys:
    pile = texts(seen.open_pile)
    return {"open_card": pile[-1] if pile else None, "open_pile": pile}


def _cut(seen: views.View) -> Keys:
    return {
        "cut_card": text(seen.cut_card),
        "cut_is_closed": seen.cut_is_closed,
        "wild_cards": texts(seen.wild_cards),
    }


def _score(seen: views.View) -> Keys:
    board = seen.scoreboard
    rules, standings, rows = board.rules, board.standings, last_rows(board)
    options, point_value = rules_of(rules), getattr(rules.format, "point_value", None)
    return {
        "show": show_data(seen.show) if seen.show else None,
        "result": result_data(seen) if is_settled(seen) else None,
        "last_result": result_data(seen) if seen.last_result else None,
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


def _of_score(seen: views.View) -> object:
    progress = seen._progress
    return progress.scoreboard, progress.last_result, seen._deal.show, is_settled(seen)


# Each part, and all that it is made from.
_PARTS: list[tuple[Callable[[views.View], Keys], Callable[[views.View], object]]] = [
    (_turn, attrgetter("_progress.seq")),
    (_own_cards, attrgetter("hand", "groups", "problems")),
    (_open_pile, attrgetter("_deal.open_pile")),
    (_cut, attrgetter("_deal.cut_card", "cut_is_closed")),
    (_score, _of_score),
]


def _drop_prices(seen: views.View) -> DropTable | None:
    """What drops cost, if any seat could take one now and its price is fixed."""
    progress = seen._progress
    format = progress.scoreboard.rules.format
    return format.drops if progress.phase in IN_PLAY and not has_method(format, "price") else None


def _seat_in_deal(seat: Seat, prices: DropTable | None) -> Keys:
    price = None
    if prices and seat.status is _PLAYING:
        price = prices.first if seat.drop is _FIRST_DROP else prices.middle
    return {
        "status": seat.status._value_,
        "joined_seq": seat.joined_seq,
        "card_count": seat.card_count,
        "missed_turns": seat.missed_turns,
        "took": texts(seat.took),
        "threw": texts(seat.threw),
        "drop_price": price,
        "saw_cut": seat.saw_cut,
    }


def _seat_scores(board: Scoreboard) -> list[Keys]:
    standings, drops_left = board.standings, board.first_drops_left
    return [
        {
            "standing": standing_of(standings, number),
            "total": standings.totals[number],
            "wins": standings.wins[number],
            "chips": None if standings.chips is None else standings.chips[number],
            "drops_left": None if drops_left is None else drops_left[number],
            "offer": offer_data(standings, number) if standings.offers else None,
        }
        for number in range(standings.players)
    ]


def problem_data(problem: problems.Problem) -> Any:
    facts = {"params": problem.params, "group": texts(problem.group)}
    return {"code": problem.code, "message": problem.message, **facts}


def result_data(seen: views.View) -> Result:
    result = seen.last_result
    assert result is not None
    shows = [
        show_data(seat.arrangement) if seat and seat.arrangement else None for seat in result.seats
    ]
    row = _row(result.number, last_rows(seen.scoreboard)[-1])
    charges = [list(map(_charge, seat.charges)) if seat else [] for seat in result.seats]
    return {**row, "winner": result.winner, "shows": shows, "charges": charges}


def _charge(charge: Charge) -> Any:
    return {"kind": charge.kind._value_, "points": charge.points, "card": text(charge.card)}


def _row(number: int, deal: DealScore) -> Row:
    return {
        "deal": number,
        "deal_id": deal.deal_id,
        "outcomes": [None if outcome is None else outcome._value_ for outcome in deal.outcomes],
        "points": list(deal.points),
        "side": list(deal.side),
        "chips": None if deal.chips is None else list(deal.chips),
    }


def show_data(shown: Arrangement) -> Show:
    return {
        "melds": [{"kind": meld.kind._value_, "cards": texts(meld.cards)} for meld in shown.melds],
        "loose": texts(shown.deadwood),
    }


def offer_data(standings: Standings, seat: int) -> Offer | None:
    for offer in standings.offers:
        if offer.seat == seat:
            return {"total": offer.total, "chips": offer.chips}
    return None


def text(card: Card | None) -> str | None:
    return None if card is None else CARD_TEXTS[card.code]
