"""A view made from what a player can see."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import SupportsIndex

import attrs

from rummy13._arguments import check_seat, items_of, wrong_class
from rummy13._cards.card import Card
from rummy13._cards.hand import NO_CARDS, Cards, Hand, to_cards
from rummy13._cards.wild import Wild
from rummy13._codes import Code
from rummy13._errors import HandError, plural
from rummy13._game.dealing import earns_cut
from rummy13._game.draft import changed
from rummy13._game.game import Phase
from rummy13._game.machine import all_seated, first_game
from rummy13._game.seat import Seat, Status
from rummy13._game.setup import Setup
from rummy13._game.views import View
from rummy13._hands.chances import cuts_among, left_in
from rummy13._match.scoreboard import Scoreboard
from rummy13._rules.options import contradiction
from rummy13._rules.pack import JokerCut, WildCards
from rummy13._rules.rules import STANDARD, Rules
from rummy13._search import solver_for
from rummy13._sizes import MOST_SEATS, REMEMBERED_CARDS


def position(
    hand: Cards,
    *,
    wild: Wild,
    pile: Cards = (),
    players: int | None = None,
    took: Mapping[int, Cards] | None = None,
    totals: Iterable[SupportsIndex] | None = None,
    chips: Iterable[SupportsIndex] | None = None,
    rules: Rules = STANDARD,
) -> View:
    """The view of seat 0 on its turn, from what a player can see. :doc:`analysis` has the rest.

    >>> from rummy13 import analysis
    >>> seen = analysis.position("AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH 2C", wild="8S", pile="QS KD")
    >>> print(analysis.evaluate(seen)[0].action)
    draw_open

    :param hand: a hand that is to draw. With one card over, it has drawn its last, and is to throw.
    :param wild: the cut card, a rank, or ``None`` if there is none or it lies unseen.
    :param pile: the open pile, with its top card last.
    :param players: how many are playing. It is 2, unless ``totals`` or ``chips`` have more.
    :param took: by seat, the cards that it took from the open pile and still holds.
    :param totals: each seat's points so far in a pool.
    :param chips: each seat's chips.
    :raises ~rummy13.HandError: for cards, or counts of cards, that no deal could have.
    :raises ~rummy13.RulesError: for seats or a score that the table cannot have.
    """
    typed, thrown = to_cards(hand), to_cards(pile)
    solver_for(rules).distance(held := Hand(typed), wild)  # which refuses what is no hand
    is_cut = bool(solver_for(rules).wilds(wild).code) or isinstance(wild, Card)
    if not (is_cut or rules.play.closed_joker or rules.pack.joker_cut is JokerCut.NONE):
        uncut = {"wild_joker": False, "wild_cards": WildCards.RANK}
        rules = rules.replace(pack=uncut, scoring={"value_cards": None})
    totals, chips = (items_of(each, MOST_SEATS + 1) or each for each in (totals, chips))
    if players is None:
        players = next((len(each) for each in (totals, chips) if isinstance(each, list)), 2)
    setup = Setup(rules=rules, players=players, seed=0, totals=totals, chips=chips)  # type: ignore[arg-type]
    game, taken = first_game(all_seated(setup)), _taken(took, setup.players, held, rules)
    _check_score(game.scoreboard, has_totals=totals is not None)

    known = Hand(chain(held, thrown, *taken[1:]))
    left = left_in(rules.pack, known, "the hand, the pile and the cards that were taken")
    is_closed = bool(rules.play.closed_joker) and not is_cut
    cut = None if is_closed else next(iter(cuts_among(left, wild, rules.pack)), None)
    has_drawn = len(held) > rules.melds.hand_size
    closed_size = game._deal.closed_size + 1 - len(thrown) - has_drawn
    turns = _turns(thrown, taken, has_drawn)
    _check_counts(rules, thrown, has_drawn, closed_size, turns)
    if is_closed and earns_cut(held, rules):
        raise HandError("this hand has earned a sight of the cut, so give it", Code.BAD_WILD)

    seats = [_seat(n, thrown, taken, turns, rules) for n in range(setup.players)]
    seats[0] = changed(
        seats[0],
        card_count=len(held),
        draws=seats[0].draws + has_drawn,
        has_drawn=seats[0].has_drawn or has_drawn,
        saw_cut=bool(rules.play.closed_joker) and is_cut,
    )
    deal = changed(
        game._deal,
        starter=-turns % setup.players,
        turns=turns,
        seats=tuple(seats),
        cut_card=cut,
        open_pile=thrown,
        is_first_open_card=not turns and bool(thrown),
        closed_size=closed_size,
    )
    progress = attrs.evolve(game._progress, phase=Phase.DISCARD if has_drawn else Phase.DRAW)
    return View(progress, deal, 0, typed[-1] if has_drawn else None, held)


def _check_score(board: Scoreboard, *, has_totals: bool) -> None:
    is_pool = board.standings.limit is not None
    if has_totals and not is_pool:
        raise contradiction("totals count only in a pool; give a pool's rules, or give chips")
    for seat in board.out:
        cause = "a total at the pool's limit" if is_pool else "too few chips"
        raise contradiction(f"seat {seat} has {cause}, so it is not playing; leave it out")


def _taken(took: Mapping[int, Cards] | None, players: int, held: Hand, rules: Rules) -> list[Hand]:
    if not isinstance(took, Mapping | None):
        raise wrong_class(took, "took to map a seat to its cards, as in {1: '7H'}")
    taken = [NO_CARDS] * players
    for seat, given in (took or {}).items():
        cards = taken[check_seat(seat, players)] = Hand(given)
        if len(cards) > rules.melds.hand_size:
            raise HandError(f"seat {seat} cannot hold {len(cards)} cards", Code.WRONG_COUNT)
    held - taken[0]  # which refuses a card that the hand lacks
    return taken


def _turns(pile: tuple[Card, ...], taken: list[Hand], has_drawn: bool) -> int:
    """The fewest that have ended. Each threw a card, and a seat takes only one card in each."""
    throws = len(pile) - 1 + sum(map(len, taken))
    takes = [len(taken[0]) - has_drawn, *map(len, taken[1:])]
    return max(0, throws, *(count * len(taken) - seat for seat, count in enumerate(takes)))


def _check_counts(
    rules: Rules, pile: tuple[Card, ...], has_drawn: bool, closed_size: int, turns: int
) -> None:
    if not (pile or has_drawn):
        raise HandError("a hand that is to draw needs the pile, or its top card", Code.WRONG_COUNT)
    if (excess := (not has_drawn) - closed_size) > 0:
        raise HandError(
            f"the pile has {plural(len(pile), 'card')}, but with these seats the pack has room "
            f"for only {len(pile) - excess}",
            Code.WRONG_COUNT,
        )
    if turns >= (rules.play.turn_limit or turns + 1):
        raise HandError(
            f"these cards took {plural(turns, 'turn')}, and the limit is {rules.play.turn_limit}",
            Code.WRONG_COUNT,
        )


def _seat(seat: int, pile: tuple[Card, ...], taken: list[Hand], turns: int, rules: Rules) -> Seat:
    """The last seat threw the top card, the one before it the next, and so on round the table."""
    players = len(taken)
    own_turns, newest_first = (turns + seat) // players, pile[::-1][:turns]
    threw = (*taken[(seat + 1) % players], *newest_first[players - 1 - seat :: players][::-1])
    return Seat(
        Status.PLAYING,
        card_count=rules.melds.hand_size,
        has_drawn=own_turns > 0,
        took=tuple(taken[seat]),
        threw=threw[max(0, len(threw) - min(own_turns, REMEMBERED_CARDS)) :],
        known=taken[seat],
        turns=own_turns,
        draws=own_turns,
    )
