"""The result of a deal whose play has stopped: what each seat pays, line by line."""

from collections.abc import Sequence

import attrs

from rummy13._arguments import LARGEST, in_order, whole_number
from rummy13._cards.hand import NO_CARDS
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._game.draft import Draft
from rummy13._game.seat import Seat, fixed_penalty
from rummy13._hands.best import as_shown
from rummy13._hands.charges import Charge, ChargeKind, charged
from rummy13._hands.wild_cards import value_of
from rummy13._match.result import DealResult, SeatResult
from rummy13._rules.drops import Outcome
from rummy13._rules.format import Format, has_method
from rummy13._rules.rules import Rules
from rummy13._rules.scoring import Grouping


def scored(draft: Draft) -> DealResult:
    """The result by the table's rules, and then by the format's ``price`` and ``side``."""
    deal, rules = draft.deal, draft.rules
    seats = tuple(_seat_result(draft, seat) for seat in range(len(deal.seats)))
    result = DealResult(
        number=deal.number,
        deal_id=draft.board._last_deal_id + 1,
        seats=seats,
        cut_card=deal.cut_card,
        finish_card=deal.finish_card,
    )
    if rules.scoring.value_cards is not None:
        result = _with_sides(result, _for_value_cards(result, rules))
    if has_method(rules.format, "price"):
        result = _priced(result, rules.format)
    if has_method(rules.format, "side"):
        result = _with_sides(result, _sides(result, rules.format, draft.board.chips is not None))
    return result


def _seat_result(draft: Draft, seat: int) -> SeatResult | None:
    deal, rules = draft.deal, draft.rules
    player, hand, groups = deal.seats[seat], draft.hidden.hands[seat], draft.hidden.groups[seat]
    outcome = player.status.outcome
    if outcome is None:
        return None
    shown = deal.show if outcome is Outcome.WON else None
    penalty = fixed_penalty(player, rules.format.drops)
    if penalty is None:  # no fixed price, so the hand is counted
        groups = groups if rules.scoring.grouping is Grouping.SUBMITTED else None
        shown = as_shown(hand, groups, deal.cut_card, rules)
        others = caught_charges(shown.points, player, rules)
    else:
        others = charged(_cause(player, outcome, rules), penalty) if penalty else ()
    return SeatResult(
        outcome=outcome,
        points=(shown.points if shown else 0) + sum(charge.points for charge in others),
        hand=None if shown is None else hand,
        arrangement=shown,
        has_left=player.has_left,
        turns=player.turns,
        draws=player.draws,
        round=player.round,
        saw_cut=player.saw_cut,
        other_charges=others,
        chips_added=player._chips_added,
    )


def caught_charges(points: int, player: Seat, rules: Rules) -> tuple[Charge, ...]:
    """What the table's rules add to the points of a hand that is counted."""
    count = points // 2 if rules.scoring.deal_show and not player.has_drawn else points
    below_minimum = max(0, rules.scoring.loser_minimum - count)
    return charged(ChargeKind.DEAL_SHOW, count - points) + charged(
        ChargeKind.MINIMUM, below_minimum
    )


def _cause(player: Seat, outcome: Outcome, rules: Rules) -> ChargeKind:
    if outcome is not Outcome.FORFEIT:
        return ChargeKind(outcome)
    if player._forfeited_by_leaving:
        return ChargeKind.LEAVE
    missed_too_many = player.missed_turns >= rules.play.missed_turns
    return ChargeKind.MISSED_TURNS if missed_too_many else ChargeKind.LOST_CONNECTION


def _for_value_cards(deal: DealResult, rules: Rules) -> list[int]:
    """Each hand that was shown collects its value from every seat that did not drop or forfeit."""
    values = {
        number: value_of(seat.hand or NO_CARDS, wild=deal.cut_card, rules=rules)
        for number, seat in enumerate(deal.seats)
        if seat and seat.outcome in (Outcome.WON, Outcome.SCORED, Outcome.WRONG_SHOW)
    }
    total = sum(values.values())
    return [values[n] * len(values) - total if n in values else 0 for n in range(len(deal.seats))]


def _with_sides(deal: DealResult, gains: Sequence[int]) -> DealResult:
    pairs = zip(deal.seats, gains, strict=True)
    return attrs.evolve(deal, seats=tuple(seat and attrs.evolve(seat, side=n) for seat, n in pairs))


def _priced(deal: DealResult, format: Format) -> DealResult:
    def at_price(seat: SeatResult, price: int) -> SeatResult:
        others = seat._other_charges + charged(ChargeKind.PRICE, price - seat.points)
        return attrs.evolve(seat, points=price, other_charges=others)

    prices = _asked(format, "price", deal)
    if min(prices) < 0:
        raise _slip(format, "price", f"return whole numbers of 0 or more, not {min(prices)}")
    if deal.winner is not None and prices[deal.winner]:
        raise _slip(format, "price", "return 0 for the winner")
    pairs = zip(deal.seats, prices, strict=True)
    return attrs.evolve(deal, seats=tuple(seat and at_price(seat, price) for seat, price in pairs))


def _sides(deal: DealResult, format: Format, keeps_chips: bool) -> list[int]:
    gains = _asked(format, "side", deal)
    if sum(gains):
        raise _slip(format, "side", f"return net gains that sum to 0, not {quote(sum(gains))}")
    if any(gains) and not keeps_chips:
        raise _slip(format, "side", "have chips to pay in; set them in start")
    return gains


def _asked(format: Format, name: str, deal: DealResult) -> list[int]:
    """The number for each seat that one of a format's methods gives."""
    answer, numbers = getattr(format, name)(deal), []
    given = in_order(
        answer, len(deal.seats), lambda _: _slip(format, name, "return points for each seat")
    )
    for seat, item in zip(deal.seats, given, strict=True):
        number = whole_number(item)
        if number is None or abs(number) > LARGEST:
            raise _slip(format, name, f"return whole numbers, not {quote(item)}")
        if number and seat is None:
            raise _slip(format, name, "return 0 for a seat that was not dealt in")
        numbers.append(number)
    return numbers


def _slip(format: Format, name: str, what: str) -> RulesError:
    return RulesError(f"{type(format).__name__}.{name} must {what}", Code.BAD_FORMAT)
