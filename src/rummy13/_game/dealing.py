"""Shuffle the pack and deal it."""

from collections.abc import Sequence

from rummy13._cards.card import Card
from rummy13._cards.hand import Hand
from rummy13._game.seat import Seat, Status
from rummy13._game.setup import unstacked
from rummy13._game.state import Deal
from rummy13._match.scoreboard import Scoreboard
from rummy13._shuffle import Seed, Stream


def deal_cards(
    board: Scoreboard, seed: Seed, starter: int, stacked: Sequence[Card | None] | None
) -> Deal:
    """The next deal of a match: whole hands in seat order, the cut, the open card, the deck."""
    rules, number, seats = board.rules, board.standings.deals + 1, range(board.players)
    top = stacked or ()
    shuffled = iter(Stream(seed, f"deal/{number}").shuffled(unstacked(rules.pack, top)))
    pack = [*(card or next(shuffled) for card in top), *shuffled]

    size = rules.melds.hand_size
    hands = {seat: Hand(pack[n * size : (n + 1) * size]) for n, seat in enumerate(board.active)}
    rest = list(pack[len(hands) * size :])
    cut_card = rest.pop(0) if rules.pack.wild_joker else None
    return Deal(
        number=number,
        starter=starter,
        turn=starter,
        turns=0,
        seats=tuple(
            Seat(Status.PLAYING, card_count=size)
            if seat in hands
            else Seat(Status.OUT, has_left=seat in board.standings.left)
            for seat in seats
        ),
        cut_card=cut_card,
        open_pile=(rest[0],),
        is_first_open_card=True,
        drew_open=False,
        finish_card=None,
        reshuffles=0,
        reshuffled=Hand(),
        show=None,
        closed=tuple(rest[1:]),
        hands=tuple(hands.get(seat, Hand()) for seat in seats),
        drawn=None,
        redrawn=(Hand(),) * board.players,
        groups=(None,) * board.players,
    )
