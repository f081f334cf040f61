"""Checks on what a format returns, so that a slip in a user's own is named where it happens."""

from operator import attrgetter
from types import NoneType

from rummy13._arguments import MOST_ITEMS, items_of
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._rules.format import Format
from rummy13._rules.options import contradiction
from rummy13._rules.rules import Rules
from rummy13._rules.standings import Offer, Standings

_kept = attrgetter("deals", "left", "sitting_out", "chips_brought", "chips_taken", "chips_kept")


def concluded(standings: Standings) -> Standings:
    """End the match if only one seat can still win it. A match that is over has no offers."""
    if standings.open_seats:
        return standings
    contenders = (*standings.active, *(offer.seat for offer in standings.offers))
    winners = standings.winners or (contenders if len(contenders) == 1 else ())
    return standings.replace(winners=winners, offers=()) if winners else standings


def first_standings(rules: Rules, players: int) -> Standings:
    """The standings with which the format starts a match."""
    zeros, name = (0,) * players, type(rules.format).__name__
    blank = Standings(
        deals=0, totals=zeros, wins=zeros, reentries=zeros, active=tuple(range(players))
    )
    standings = from_format(rules.format.start(blank), blank, rules.format)
    if standings.winners or standings.offers:
        raise RulesError(f"{name}.start must leave a first deal to play", Code.BAD_FORMAT)
    if rules.scoring.value_cards and standings.chips is None:
        raise contradiction(f"value cards are paid in chips, so {name}.start must set them")
    return standings


def from_format(answer: object, asked: Standings, format: Format) -> Standings:
    """The standings that a format's ``start`` or ``settle`` returned, checked and tidied."""

    def fault(what: str) -> RulesError:
        return RulesError(f"the format {type(format).__name__} {what}", Code.BAD_FORMAT)

    def numbers(name: str, values: object, by_seat: bool = False) -> tuple[int, ...]:
        listed = items_of(values)
        if listed is None or not all(type(value) is int for value in listed):
            raise fault(f"must set {name} to a tuple of whole numbers, not {quote(values)}")
        if by_seat and len(listed) != asked.players:
            raise fault(f"must give {name} a number for each seat")
        return tuple(listed)

    def seats(name: str, values: object) -> tuple[int, ...]:
        chosen = set(numbers(name, values))
        if not chosen <= set(range(asked.players)):
            raise fault(f"put a seat in {name} that the table does not have")
        return tuple(sorted(chosen - set(asked.left)))

    if not isinstance(answer, Standings):
        raise fault("must return Standings from start and settle")
    if _kept(answer) != _kept(asked):
        raise fault("must leave deals, left, sitting_out and the counts of chips as they are")
    for name in ("limit", "min_chips"):
        if type(getattr(answer, name)) not in (int, NoneType):
            raise fault(f"must set {name} to a whole number or None")
    if {type(answer.all_in), type(answer.ranks_by_totals)} != {bool}:
        raise fault("must set all_in and ranks_by_totals to True or False")
    if answer.open_seats is not asked.open_seats and (asked.deals or answer.open_seats is not True):
        raise fault("may set open_seats only to True, and only in start")
    if answer.open_seats and (answer.chips is None or answer.offers):
        raise fault("has open seats, so it must keep chips and offer no re-entry")
    offers: list[Offer] = []
    given = items_of(answer.offers, MOST_ITEMS)
    for offer in [None] if given is None else given:
        if not isinstance(offer, Offer):
            raise fault("must set offers to a tuple of Offer")
        numbers("an offer's total and chips", [offer.total, offer.chips or 0])
        if offer.chips is not None and answer.chips is None:
            raise fault("offered chips, but keeps none")
        offers.append(offer)
    active = seats("active", answer.active)
    offered = seats("offers", [offer.seat for offer in offers])
    if set(active) & set(offered):
        raise fault("offered re-entry to a seat that is not out")
    by_seat = {offer.seat: offer for offer in offers}

    standings = answer.replace(
        totals=numbers("totals", answer.totals, by_seat=True),
        wins=numbers("wins", answer.wins, by_seat=True),
        reentries=numbers("reentries", answer.reentries, by_seat=True),
        chips=None if answer.chips is None else numbers("chips", answer.chips, by_seat=True),
        state=numbers("state", answer.state),
        finished=numbers("finished", answer.finished),
        active=active,
        winners=seats("winners", answer.winners),
        offers=tuple(by_seat[seat] for seat in offered),
    )
    if not (standings.winners or active or offered or standings.open_seats):
        raise fault("put every seat out and named no winner")
    return concluded(standings)
