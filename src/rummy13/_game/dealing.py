"""Shuffle the pack and deal it, and toss for who starts."""

from collections.abc import Sequence

import attrs

from rummy13._arguments import check_number
from rummy13._cards.card import CARDS, Card
from rummy13._cards.hand import NO_CARDS, Hand, hand_of
from rummy13._errors import HandError, IllegalActionError
from rummy13._game.actions import NextDeal
from rummy13._game.draft import changed
from rummy13._game.game import Deal, Hidden
from rummy13._game.seat import Seat, Status
from rummy13._game.setup import Setup, unstacked
from rummy13._immutable import Immutable
from rummy13._match.scoreboard import Scoreboard
from rummy13._rules.rules import Rules
from rummy13._search import solver_for
from rummy13._secret import scrub_traceback
from rummy13._shuffle import Seed, Stream, check_seed


def shuffler(
    setup: Setup, deal: int, voids: int, own_seed: Seed | None, reshuffle: int = 0
) -> Stream:
    """The stream for a deal, or for a reshuffle in it. With its own seed, any deal is a first."""
    if own_seed is not None:
        return stream_of(own_seed, "1", reshuffle)
    return stream_of(setup.seed, f"{deal}/void/{voids}" if voids else str(deal), reshuffle)


def stream_of(seed: Seed, deal: str, reshuffle: int = 0) -> Stream:
    return Stream(seed, f"deal/{deal}/reshuffle/{reshuffle}" if reshuffle else f"deal/{deal}")


def stacked_on(
    cards: Sequence[Card], stacked: tuple[Card | None, ...], stream: Stream, what: str
) -> tuple[list[Card], tuple[Card | None, ...]]:
    """Some cards shuffled, with as many of the stacked ones on top as fit. Then the others."""
    try:
        shuffled, count = iter(stream.shuffled(unstacked(cards, stacked, what))), len(cards)
    except HandError as error:  # a setup has checked its own, so this came with a move
        raise IllegalActionError(str(error), error.code) from None
    return [*(card or next(shuffled) for card in stacked[:count]), *shuffled], stacked[count:]


def deal_cards(
    board: Scoreboard, setup: Setup, last: Deal | None, order: NextDeal
) -> tuple[Deal, Hidden]:
    """The next deal of a match: whole hands in seat order, the cut, the open card, the deck."""
    rules, number = board.rules, board.standings.deals + 1
    top, seed = order.stacked, order.seed
    struck = last.struck if last else 0
    voids = last.voids if last and last.number == number else 0
    if last and voids:
        starter = seat_after(last.starter - 1, board.active)
    elif last is None or number + struck == 1:
        top = setup.stacked if top is None else top
        seed = setup.deal_seed if seed is None else seed
        starter = seat_after((setup.starter or 0) - 1, board.active)
    else:
        starter = seat_after(last.starter, board.active)
    stream = shuffler(setup, number + struck, voids, seed)
    pack, later = stacked_on(rules.pack.cards, top or (), stream, "the pack")

    size = rules.melds.hand_size
    hands = {
        seat: hand_of([card.code for card in pack[n * size : (n + 1) * size]])
        for n, seat in enumerate(board.active)
    }
    rest = pack[len(hands) * size :]
    cut_card = rest.pop(0) if rules.pack.wild_joker else None
    closed_cut = cut_card if rules.play.closed_joker else None
    deal = Deal(
        number=number,
        starter=starter,
        turn=starter,
        seats=_seats(board, hands, last),
        cut_card=None if closed_cut else cut_card,
        open_pile=(rest[0],),
        closed_size=len(rest) - 1,
        voids=voids,
        struck=struck,
    )
    hidden = _hidden(board, hands, rest[1:])
    return deal, changed(hidden, seed=seed, closed_cut=closed_cut, stacked=later)


def with_no_cards(board: Scoreboard, starter: int, last: Deal | None) -> tuple[Deal, Hidden]:
    """A table on which the pack lies unshuffled: before its first deal, or once it is cleared."""
    pack = board.rules.pack.cards
    deal = Deal(
        number=0,
        starter=starter,
        turn=starter,
        seats=_seats(board, {}, last),
        cut_card=None,
        open_pile=(),
        closed_size=len(pack),
        struck=last.struck if last else 0,
    )
    return deal, _hidden(board, {}, pack)


def earns_cut(hand: Hand, rules: Rules) -> bool:
    """Whether the table has a closed joker, and a hand has the pure sequences to see it."""
    needed = rules.play.closed_joker
    return needed is not None and solver_for(rules).holds_pure(hand, needed)


def seat_after(seat: int, seats: Sequence[int]) -> int:
    """The next of these seats round the table."""
    for other in seats:
        if other > seat:
            return other
    return seats[0]


def _seats(board: Scoreboard, hands: dict[int, Hand], last: Deal | None) -> tuple[Seat, ...]:
    return tuple(
        Seat(
            Status.PLAYING if seat in hands else Status.OUT,
            card_count=len(hands.get(seat, ())),
            has_left=seat in board.standings.left,
            joined_seq=last.seats[seat].joined_seq if last else 0,
            saw_cut=seat in hands and earns_cut(hands[seat], board.rules),
        )
        for seat in range(board.players)
    )


def _hidden(board: Scoreboard, hands: dict[int, Hand], closed: Sequence[Card]) -> Hidden:
    return Hidden(
        closed=tuple(closed),
        hands=tuple(hands.get(seat, NO_CARDS) for seat in range(board.players)),
        drawn=None,
        redrawn=(NO_CARDS,) * board.players,
        groups=(None,) * board.players,
        problems=((),) * board.players,
    )


@attrs.frozen
class Toss(Immutable):
    """What :func:`toss` returns."""

    cards: tuple[Card, ...]
    """The card that each seat drew."""

    @property
    def order(self) -> tuple[int, ...]:
        """The seats, highest card first. Aces are high, and a tie goes by suit: S, H, D, C."""
        keys = [(-card.code % 13, card.code) for card in self.cards]  # ace 0, king 1, queen 2
        return tuple(sorted(range(len(keys)), key=keys.__getitem__))


@scrub_traceback
def toss(*, players: int, seed: Seed) -> Toss:
    """A card for each seat, from one deck with no jokers. It tells nothing of the seed's deals.

    >>> drawn = rm.toss(players=4, seed=1)
    >>> rm.new_game(players=4, seed=1, starter=drawn.order[0]).to_act == drawn.order[:1]
    True

    :param players: how many seats there are, from 2 to 10.
    :param seed: any seed.
    :raises RulesError: for another number, or a bad seed.
    """
    count = check_number("players", players, 2, 10)
    return Toss(tuple(Stream(check_seed(seed), "toss").shuffled(CARDS[:-1])[:count]))
