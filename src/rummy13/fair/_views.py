"""The audit of a view. Its trail of draws and throws is followed, and all else must agree."""

from collections.abc import Iterator

from rummy13._game.invariants import view_faults
from rummy13._game.phase import UNSETTLED, Phase
from rummy13._game.seat import Status
from rummy13._game.state import LONGEST_TRAIL
from rummy13._game.views import View, shows_hand
from rummy13._hands.arrangement import Arrangement
from rummy13._shuffle import Seed
from rummy13.fair._redeal import MismatchError, Redeal, expect, texts
from rummy13.wire._building import screen_of


def check_view(seed: Seed, seen: View) -> None:
    """Raise ``MismatchError`` unless all that the view says of the cards follows from the seed."""
    for fault in view_faults(seen):
        raise MismatchError(f"the view is impossible: {fault}")
    if not any(seat.card_count for seat in seen.seats):
        raise MismatchError("no cards have been dealt")
    if len(seen._deal.trail) >= LONGEST_TRAIL:
        raise MismatchError("the deal is too long for a view to hold; check its messages instead")
    screen = screen_of(seen)
    cards = Redeal(seed, screen)
    _follow_trail(cards, seen)
    owner = seen.seat if shows_hand(seen, seen.seat) else None
    cards.check_screen(screen, owner)

    expect(
        (seen.reshuffles, seen.reshuffled, texts(seen.redrawn)),
        (
            cards.reshuffles,
            cards.reshuffled,
            [] if owner is None else texts(cards.seats[owner].redrawn),
        ),
        "the reshuffled cards are",
    )
    is_untouched = not any(seat.took or seat.threw for seat in cards.seats)
    expect(
        (seen.is_first_open_card, seen.drew_open),
        (is_untouched, cards.drew_open and seen.phase is Phase.DISCARD),
        "the state of the open pile is",
    )
    for number, (told, seat) in enumerate(zip(seen.seats, cards.seats, strict=True)):
        is_shown = number == cards.declarer or told.status is Status.SCORED
        expect(
            (told.known, told.draws, told.has_drawn, told.redraw_count),
            (seat.hand if is_shown else seat.known, seat.draws, seat.draws > 0, len(seat.redrawn)),
            f"what is known of seat {number} is",
        )
    for number, shown in _arrangements(seen):
        named = [problem.group for problem in shown.problems]
        named += [verdict.problem.group for verdict in shown.verdicts if verdict.problem]
        named += [verdict.meld.cards for verdict in shown.verdicts if verdict.meld]
        is_held = all(cards.seats[number].holds(texts(group)) for group in named)
        wilds = seen.wild, seen.wild_cards
        expect((is_held, shown.wild, shown.wild_cards), (True, *wilds), "a hand that was shown is")


def _follow_trail(cards: Redeal, seen: View) -> None:
    """Make each draw and throw. A seat draws once a round at most, in the rounds that it played."""
    players, round, last_place = len(seen.seats), 1, -1
    for word in seen._deal.trail.split():
        if word[-1] not in "co":
            cards.throw(cards.holder, word)
            if not cards.closed and cards.reshuffles < seen.reshuffles:
                cards.reshuffle()
            continue
        seat = int(word[0])
        place = (seat - seen.starter) % players
        round, last_place = round + (place <= last_place), place
        if seat >= players or round > seen.seats[seat].turns + (seat == seen.turn):
            raise MismatchError("a seat drew out of turn")
        cards.draw(seat, from_open=word[-1] == "o")
    if seen.finish_card is not None and not seen.is_declaring:
        cards.declare(cards.holder, str(seen.finish_card))
    expect(seen.turns, sum(seat.turns for seat in seen.seats), "the count of turns is")


def _arrangements(seen: View) -> Iterator[tuple[int, Arrangement]]:
    """Each hand that was shown in this deal, with its seat."""
    if seen.show is not None:
        yield seen._deal.seats_with(Status.WON)[0], seen.show
    if seen.last_result is not None and seen.phase not in UNSETTLED:
        for number, seat in enumerate(seen.last_result.seats):
            if seat and seat.arrangement:
                yield number, seat.arrangement
