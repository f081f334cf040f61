"""What the practice table tells the person, who has seat 0."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

import rummy13 as rm
from rummy13 import analysis
from rummy13._errors import plural
from rummy13.bots._hints import at_risk

YOU = 0
_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
_CARD = re.compile(r"\b(10|[2-9AJQK])([SHDC])\b")
_RED, _PLAIN = "\x1b[31m", "\x1b[0m"
_MOST_ADVICE = 3
_LABEL_WIDTH = len("impure sequence")
_EVENTS = {
    "cut": "The closed joker is turned over: it was {card}.",
    "drew_closed": "{who} drew {card} from the deck.",
    "drew_open": "{who} took {card}.",
    "discarded": "{who} threw {card}.",
    "first_drop": "{who} dropped.",
    "middle_drop": "{who} dropped.",
    "forfeited": "{who} gave up the deal.",
    "finished": "{who} put {card} face down, to finish.",
    "declared": "{who} declared, with {card} to finish.",
    "wrong_show": "{who} made a wrong show.",
    "saw_cut": "{who} earned a look at the closed joker, and saw {card}.",
    "reshuffled": "The open pile was shuffled into a new deck.",
    "knocked_out": "{who} went out of the match.",
    "reentered": "{who} came back in.",
    "declined": "{who} stayed out.",
    "left": "{who} left the table.",
    "sat_out": "{who} will sit out.",
    "sat_in": "{who} will be dealt in again.",
    "voided": "The deal would not end, so it is called off.",
    "won_match": "{who} won the match.",
}


def say(text: str = "") -> None:
    """Print, with suit signs and colour on a terminal that has them."""
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    has_signs = is_terminal and sys.stdout.encoding.lower().startswith("utf")
    has_colour = is_terminal and not os.environ.get("NO_COLOR")
    has_colour &= os.name != "nt" or "WT_SESSION" in os.environ  # the old console prints the codes

    def shown(card: re.Match[str]) -> str:
        face = card[1] + _SIGNS[card[2]] if has_signs else card[0]
        return f"{_RED}{face}{_PLAIN}" if has_colour and card[2] in "HD" else face

    print(_CARD.sub(shown, text))


def names_of(rivals: Sequence[object]) -> list[str]:
    """By seat. Bots of one kind get a letter each."""
    kinds, names = [type(bot).__name__ for bot in rivals], ["You"]
    for place, kind in enumerate(kinds, 1):
        letter = ascii_uppercase[kinds[:place].count(kind) - 1]
        names.append(f"{kind} {letter}" if kinds.count(kind) > 1 else kind)
    return names


def happened(step: rm.Step, names: list[str]) -> Iterator[str]:
    for event in step.events_for(YOU):
        if event.kind in _EVENTS and not (event.kind == "cut" and step.move.seat is None):
            yield _EVENTS[event.kind].format(
                who=names[event.seat or 0], card=event.card or "a card"
            )
        yield from (f"  {problem}." for problem in event.problems)
        for name, seat in zip(names, event.result.seats if event.result else (), strict=False):
            if seat:
                fate = "won the deal" if seat.outcome == "won" else f"paid {_points(seat.points)}"
                side = f", with {seat.side:+} in side payments" if seat.side else ""
                yield f"{name} {fate}{side}{f': {seat.arrangement}' if seat.arrangement else '.'}"


def standing(board: rm.Scoreboard, names: list[str]) -> str:
    """What decides the match, and then any chips that do not."""

    def line(title: str, scores: Sequence[int]) -> str:
        each = [
            f"{name.replace('You', 'you')} {score}{' (out)' * (seat in board.out)}"
            for seat, (name, score) in enumerate(zip(names, scores, strict=True))
        ]
        return f"{title}: {', '.join(each)}."

    if board.chips is None:
        limit = board.standings.limit
        return line(f"Points (out at {limit})" if limit else "Points", board.totals)
    chips = line("Chips", board.chips)
    by_totals = board.standings.ranks_by_totals
    return f"{line('Points (the lowest wins)', board.totals)} {chips}" if by_totals else chips


def situation(seen: rm.View, names: list[str]) -> Iterator[str]:
    """The table, the hand in its groups, and what it lacks. After a draw, only the last two."""
    cut, rules, deals = seen.cut_card, seen.rules, getattr(seen.rules.format, "deals", None)
    if seen.phase != "discard":
        deal = f"Deal {seen.deal}{f' of {deals}' if deals else ''}"
        yield f"{deal}. {standing(seen.scoreboard, names)}"
    if seen.phase == "reentry":
        return
    jokers = " ".join(map(str, [*seen.wild_cards, rm.JOKER]))
    source = "The joker is closed. " if seen.cut_is_closed else f"{cut} was cut. " if cut else ""
    if seen.phase != "discard":
        yield f"{source}Jokers, marked *: {jokers}."

    laid = rm.judge(rm.sort_hand(seen.hand, wild=cut, rules=rules), wild=cut, rules=rules)
    rows = [
        (v.meld.kind.replace("_", " "), _marked(v.cards, seen)) for v in laid.verdicts if v.meld
    ]
    if loose := [_marked(verdict.cards, seen) for verdict in laid.verdicts if not verdict.meld]:
        rows.append(("no meld", " | ".join(loose)))
    if value := rm.value_of(seen.hand, wild=cut, rules=rules):
        cards = [card for card in seen.hand if rm.value_of([card], wild=cut, rules=rules)]
        rows.append(("value cards", f"{' '.join(map(str, cards))}, worth {value}"))
    yield from (f"  {label:{_LABEL_WIDTH}}  {cards}" for label, cards in rows)

    if distance := rm.distance(seen.hand, wild=cut, rules=rules):
        if seen.drawn:
            points = rm.best_discard(seen.hand, wild=cut, rules=rules).arrangement.points
            risk = f"{_points(points)} {at_risk(seen)} after your cheapest throw"
        else:
            risk = f"{_points(rm.score(seen.hand, wild=cut, rules=rules))} {at_risk(seen)}"
        yield f"You are {plural(distance, 'card')} from a show, with {risk}."
        yield from (
            _sentence(str(each))
            for each in laid.problems
            if "sequence" in each.code and not each.group
        )
    elif any(isinstance(action, rm.Declare) for action in rm.legal_actions(seen)):
        yield "You can declare: type show."
    if seen.phase == "draw" and seen.open_card:
        yield f"The open card is {_marked([seen.open_card], seen)}."


def summed_up(reviews: list[analysis.Review]) -> Iterator[str]:
    """The last deal and the session, and the person's worst moves in that deal."""
    yours = [review.seats[YOU] for review in reviews]
    yield f"In this deal {_verdict(yours[-1:])}"
    slips = [row for row in reviews[-1].rows if row["seat"] == YOU and row["advice"]]
    for row in sorted(slips, key=lambda row: -row["loss"])[:_MOST_ADVICE]:
        yield f"- {row['advice']}"
    if len(yours) > 1:
        yield f"Over {len(yours)} deals {_verdict(yours)}"


def _verdict(deals: list[analysis.SeatReview]) -> str:
    result, luck, loss = (
        round(sum(getattr(d, n) for d in deals)) for n in ("result", "luck", "loss")
    )
    outcome = (
        f"{'won' if result > 0 else 'lost'} {_points(abs(result))}" if result else "paid nothing"
    )
    cards = f"{'gave' if luck > 0 else 'cost'} you about {abs(luck)}" if luck else "were even"
    choices = f"your choices cost you about {loss}" if loss else "you played as an expert would"
    return f"you {outcome}. The cards {cards}, and {choices}."


def _marked(cards: Sequence[rm.Card], seen: rm.View) -> str:
    return " ".join(f"{card}{'*' * (card in (*seen.wild_cards, rm.JOKER))}" for card in cards)


def _points(count: int) -> str:
    return plural(count, "point")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
