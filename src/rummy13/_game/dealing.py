"""Shuffle the pack and deal it."""

from collections.abc import Sequence

from rummy13._cards.card import Card
from rummy13._cards.hand import NO_CARDS, hand_of
from rummy13._game.seat import Seat, Status
from rummy13._game.setup import unstacked
from rummy13._game.state import Deal, Hidden
from rummy13._match.scoreboard import Scoreboard
from rummy13._shuffle import Seed, Stream


def deal_cards(
    board: Scoreboard, seed: Seed, starter: int, stacked: Sequence[Card | None] | None
) -> tuple[Deal, Hidden]:
    """The next deal of a match: whole hands in seat order, the cut, the open card, the deck."""
    rules, number, seats = board.rules, board.standings.deals + 1, range(board.players)
    top = stacked or ()
    shuffled = iter(Stream(seed, f"deal/{number}").shuffled(unstacked(rules.pack, top)))
    pack = [*(card or next(shuffled) for card in top), *shuffled]

    size = rules.melds.hand_size
    hands = {
        seat: hand_of([card.code for card in pack[n * size : (n + 1) * size]])
        for n, seat in enumerate(board.active)
    }
    rest = list(pack[len(hands) * size :])
    cut_card = rest.pop(0) if rules.pack.wild_joker else None
    deal = Deal(
        number=number,
        starter=starter,
        turn=starter,
        seats=tuple(
            Seat(Status.PLAYING, card_count=size)
            if seat in hands
            else Seat(Status.OUT, has_left=seat in board.standings.left)
            for seat in seats
        ),
        cut_card=cut_card,
        open_pile=(rest[0],),
        closed_size=len(rest) - 1,
    )
    return deal, Hidden(
        closed=tuple(rest[1:]),
        hands=tuple(hands.get(seat, NO_CARDS) for seat in seats),
        drawn=None,
        redrawn=(NO_CARDS,) * board.players,
        groups=(None,) * board.players,
    )
