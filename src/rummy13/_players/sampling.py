"""A whole game that agrees with one seat's view. ``analysis.sample_game`` makes it likely too."""

from collections import Counter
from collections.abc import Iterable

import attrs

from rummy13._cards.card import Card
from rummy13._cards.hand import CardGroups, Hand
from rummy13._game.dealing import earns_cut
from rummy13._game.draft import changed
from rummy13._game.game import Game, Hidden, Phase, may_go_on
from rummy13._game.seat import Seat, Status
from rummy13._game.setup import Setup
from rummy13._game.views import View, check_is_view, shows_hand
from rummy13._hands.best import arrange
from rummy13._secret import Secret
from rummy13._shuffle import Seed, Stream, check_seed, derive

_MOST_TRIES = 200


def possible_game(seen: View, *, seed: Seed) -> Game:
    """A game that would give the seat this very view, with the hidden cards placed at random.

    Cards that a seat took from the open pile and has not thrown stay in its hand. After a reshuffle
    the closed deck holds only reshuffled cards, and the rest of those go to the seats that drew.
    A closed joker is sampled too. Where 200 tries can manage it, a seat holds the pure sequences to
    see it just if it has seen it.
    """
    check_is_view(seen)
    seed = check_seed(seed)
    stream = Stream(seed, "sample")
    if not shows_hand(seen, seen.seat):
        seen = attrs.evolve(seen, seat=None)
    hands = [list(seen.hand if n == seen.seat else s.known) for n, s in enumerate(seen.seats)]
    sizes = [seat.card_count + hides_finish(seen, n) for n, seat in enumerate(seen.seats)]
    unseen = stream.shuffled(seen.unseen)

    if seen.reshuffles:
        closed, redrawn = _follow_reshuffle(seen, stream, unseen, hands, sizes)
    else:
        closed, redrawn = _take(unseen, seen.closed_size), [[] for _ in hands]
    for hand, seat, size in zip(hands, seen.seats, sizes, strict=True):
        if seen.rules.play.closed_joker and len(hand) < seat.card_count:
            free = [] if seen.reshuffles else _take(closed, len(closed))  # it could be any cards
            pool = _pool_that_fits(seen, seat, hand, stream, unseen + free)
            unseen, closed = _take(pool, len(unseen)), closed + pool
        hand += _take(unseen, size - len(hand))
    deal, closed_cut = seen._deal, None
    if seen.rules.play.closed_joker and may_go_on(seen):
        deal, closed_cut = changed(deal, cut_card=None), seen.cut_card or unseen.pop()
    closed_finish = None
    if seen.is_declaring:
        hand, deal = hands[seen.turn], changed(deal, finish_card=None)
        closed_finish = seen.finish_card or hand.pop(stream.below(len(hand)))

    hidden = Hidden(
        closed=tuple(closed),
        hands=tuple(map(Hand, hands)),
        drawn=_drawn(seen, stream, hands[seen.turn], redrawn[seen.turn]),
        redrawn=tuple(map(Hand, redrawn)),
        groups=tuple(_groups(seen, seat, hand) for seat, hand in enumerate(hands)),
        problems=tuple(seen.problems if n == seen.seat else () for n in range(len(hands))),
        closed_cut=closed_cut,
        closed_finish=closed_finish,
    )
    setup = Setup(rules=seen.rules, players=len(hands), seed=derive(seed, "sample/future"))
    return Game(seen._progress, deal, Secret(hidden), setup, is_sampled=True)


def hides_finish(seen: View, seat: int) -> bool:
    """Whether a seat's finish card lies face down, and so is one more unknown card of its hand."""
    return seen.is_declaring and seat == seen.turn and seen.finish_card is None


def _pool_that_fits(
    seen: View, seat: Seat, hand: list[Card], stream: Stream, pool: list[Card]
) -> list[Card]:
    """Shuffle until the top cards would complete a hand that earns the cut just if the seat did."""
    for _ in range(_MOST_TRIES):
        whole = Hand([*hand, *pool[: seat.card_count - len(hand)]])
        if earns_cut(whole, seen.rules) == seat.saw_cut:
            break
        pool = stream.shuffled(pool)
    return pool


def _follow_reshuffle(
    seen: View, stream: Stream, unseen: list[Card], hands: list[list[Card]], sizes: list[int]
) -> tuple[list[Card], list[list[Card]]]:
    """Share out the reshuffled cards: the closed deck, and what each seat drew from it.

    Those that are nowhere to be seen move from ``unseen`` into the hands that drew them.
    """
    afoot = less(seen.reshuffled, seen.redrawn)
    hidden = stream.shuffled((Counter(afoot) & Counter(unseen)).elements())
    surfaced = less(afoot, hidden)
    closed = _take(hidden, seen.closed_size)

    redrawn: list[list[Card]] = [[] for _ in hands]
    others = [n for n in range(len(hands)) if n != seen.seat]
    owed = {n: seen.seats[n].redraw_count for n in others}
    # The seat that is holding a card just drawn is served first, since it must have one.
    for n in sorted(others, key=lambda n: n != seen.turn):
        for _ in range(min(owed[n], sizes[n] - len(hands[n]))):
            holds_draw = n == seen.turn and seen.phase is Phase.DISCARD and not redrawn[n]
            places = sum(min(owed[m], sizes[m] - len(hands[m])) for m in others)
            if hidden and (holds_draw or stream.below(places) < len(hidden)):
                redrawn[n].append(hidden.pop())
                hands[n].append(redrawn[n][-1])
            owed[n] -= 1
    unseen[:] = less(unseen, [*closed, *(card for cards in redrawn for card in cards)])
    unseen[:] = stream.shuffled(unseen)

    surfaced += hidden
    for n in others:
        redrawn[n] += _take(surfaced, seen.seats[n].redraw_count - len(redrawn[n]))
    if seen.seat is not None:
        redrawn[seen.seat] = list(seen.redrawn)
    return closed, redrawn


def _drawn(seen: View, stream: Stream, hand: list[Card], redrawn: list[Card]) -> Card | None:
    if seen.phase is not Phase.DISCARD or seen.drawn is not None:
        return seen.drawn
    unknown = less(hand, seen.seats[seen.turn].known)
    likely = [card for card in unknown if card in redrawn] or unknown
    return likely[stream.below(len(likely))]


def _groups(seen: View, seat: int, hand: list[Card]) -> CardGroups | None:
    if seat == seen.seat:
        return seen.groups
    if seen.seats[seat].status is Status.SUBMITTED:
        return arrange(hand, wild=seen.cut_card, rules=seen.rules).groups
    return None


def less(cards: Iterable[Card], removed: Iterable[Card]) -> list[Card]:
    """The cards in their order, less one copy for each of ``removed``."""
    owed = Counter(card.code for card in removed)
    kept = []
    for card in cards:
        if owed.get(card.code):
            owed[card.code] -= 1
        else:
            kept.append(card)
    return kept


def _take(cards: list[Card], count: int) -> list[Card]:
    taken = cards[:count]
    del cards[:count]
    return taken
