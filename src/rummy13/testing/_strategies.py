"""Hypothesis strategies. Each shrinks toward the standard table and plain play."""

from collections import Counter
from contextlib import suppress
from functools import cache
from typing import Any

import attrs
from hypothesis import strategies as st

from rummy13 import presets
from rummy13._arguments import check_number
from rummy13._cards.card import CARDS, Card, Rank
from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._game.game import Game, Phase
from rummy13._game.machine import apply, new_game
from rummy13._game.setup import most_players
from rummy13._match.seating import new_scoreboard
from rummy13._rules.deals import Deals
from rummy13._rules.format import Format
from rummy13._rules.options import Field, Number, kinds_of
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool
from rummy13._rules.rules import STANDARD, Rules, check_is_rules
from rummy13._rules.wilds import needs_cut_card
from rummy13._sizes import MOST_CARD_POINTS
from rummy13.testing._moves import some_move

_FORMATS: tuple[Format, ...] = (Points(), Pool(), Deals(), presets.POINTS_TABLE.format)
# The ranges of a number that has no upper limit, and no default to go by.
_FEW, _MANY = 3, 200


def cards() -> st.SearchStrategy[Card]:
    """Any of the 52 cards, or the printed joker."""
    return st.sampled_from(CARDS)


def wilds(rules: Rules = STANDARD) -> st.SearchStrategy[Rank | Card | None]:
    """A wild rank that the table could have, or the cut card where its suit matters."""
    check_is_rules(rules)
    if needs_cut_card(rules.pack):
        return st.sampled_from(sorted(set(rules.pack.cards)))
    return st.sampled_from(Rank) if rules.pack.wild_joker else st.none()


def hands(rules: Rules = STANDARD, *, size: int | None = None) -> st.SearchStrategy[Hand]:
    """Hands from the table's pack, far richer in melds, copies and jokers than dealt ones.

    :param size: how many cards, if not the table's hand size.
    """
    check_is_rules(rules)
    wanted = rules.melds.hand_size if size is None else check_number("size", size, 0, 1_000)
    codes = st.integers(0, 51)
    runs = st.builds(
        lambda code, n: [code - code % 13 + (code + step) % 13 for step in range(n)],
        codes,
        st.integers(2, 5),
    )
    sets = st.builds(
        lambda code, n: [(code + 13 * step) % 52 for step in range(n)], codes, st.integers(2, 4)
    )
    copies = st.builds(lambda code, n: [code] * n, codes | st.just(52), st.integers(1, 3))
    pack = [card.code for card in rules.pack.cards]

    def fill(pieces: list[list[int]], others: list[int]) -> Hand:
        left = Counter(pack)
        chosen: list[int] = []
        for code in [*(code for piece in pieces for code in piece), *others, *pack]:
            if left[code] and len(chosen) < wanted:
                left[code] -= 1
                chosen.append(code)
        return Hand.from_codes(chosen)

    others = st.lists(st.sampled_from(pack), min_size=wanted, max_size=wanted)
    return st.builds(fill, st.lists(runs | sets | copies, max_size=max(6, wanted // 2)), others)


def rules(*, formats: st.SearchStrategy[Format] | None = None) -> st.SearchStrategy[Rules]:
    """Valid rules, with every option varied. ``formats`` replaces Points, Pool and Deals."""
    if not isinstance(formats, st.SearchStrategy | None):
        raise RulesError(
            f"formats must be a strategy, as in st.just(rm.Pool()), not {quote(formats)}",
            Code.BAD_TYPE,
        )
    return _rules(formats)


def games(
    rules: Rules | None = None, *, players: int | None = None, max_moves: int = 60
) -> st.SearchStrategy[Game]:
    """Games that real moves have reached, in any phase. Without ``rules``, those vary too.

    :param players: how many seats there are. Without it, that varies.
    :param max_moves: the most moves that have been made.
    """
    check_number("max_moves", max_moves, 0)
    if players is not None:
        check_number("players", players, 2, 10)
    if rules is not None:
        check_is_rules(rules)
        return _games(st.just(rules), players, max_moves)
    roomy = _rules(None).filter(lambda table: most_players(table) >= (players or 2))
    return _games(roomy, players, max_moves)


@st.composite
def _games(
    draw: st.DrawFn, tables: st.SearchStrategy[Rules], players: int | None, max_moves: int
) -> Game:
    table = draw(tables)
    if players is None:
        players = draw(st.integers(2, max(2, most_players(table))))
    first_hand = draw(st.none() | hands(table))
    chips = None
    if new_scoreboard(table, players=players).standings.open_seats:
        chips = draw(st.lists(st.sampled_from([500, None, 90]), min_size=players, max_size=players))
    seed = draw(st.integers(0, 2**32))
    game = new_game(table, players=players, seed=seed, stacked=first_hand, chips=chips)
    # A pause lasts a move or two, so a game seldom stops in one by chance.
    pause = draw(st.sampled_from([None, Phase.SUBMIT, Phase.REENTRY, Phase.BETWEEN_DEALS]))
    for _ in range(draw(st.integers(0, max_moves))):
        if game.is_over or game.phase is pause:
            break
        move = some_move(game, lambda bound: draw(st.integers(0, bound - 1)), mishaps=25)
        game = apply(game, move.seat, move.action).game
    return game


@st.composite
def _rules(draw: st.DrawFn, formats: st.SearchStrategy[Format] | None) -> Rules:
    """Change each option in turn, or leave it. One that the others contradict is left too."""
    table = Rules(format=draw(st.sampled_from(_FORMATS) if formats is None else formats))
    for part in ["pack", "melds", "scoring", "play", *["format"] * (formats is None)]:
        for field in attrs.fields(type(getattr(table, part))):
            if draw(st.booleans()):
                with suppress(RulesError):
                    table = _playable(table.replace(**{part: {field.name: draw(_any(field))}}))
    return table


def _playable(table: Rules) -> Rules:
    new_game(table, players=2, seed=0)
    return table


@cache
def _any(field: Field) -> st.SearchStrategy[Any]:
    """The values of an option, by its declaration."""
    kind, *or_none = kinds_of(field)
    usual: Any = field.default
    values: st.SearchStrategy[Any]
    if isinstance(field.validator, Number):
        low, high = field.validator.low, field.validator.high
        values = st.integers(low, high or max(low + _FEW, 2 * (usual or 0)))
        values |= st.nothing() if usual or high else st.integers(low, _MANY)
    elif kind is bool:
        values = st.just(not usual)
    elif isinstance(usual, tuple):
        values = st.tuples(*[st.integers(0, MOST_CARD_POINTS)] * len(usual))
    elif attrs.has(kind):
        inner = {each.name: _any(each) for each in attrs.fields(kind)}
        values = st.fixed_dictionaries({}, optional=inner)
    else:
        values = st.sampled_from(kind)
    return values | st.none() if or_none and usual is not None else values
