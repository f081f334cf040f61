"""Hypothesis strategies. Each shrinks toward the standard table and plain play."""

from collections import Counter
from contextlib import suppress
from functools import partial

from hypothesis import strategies as st

from rummy13._arguments import check_number
from rummy13._cards.card import CARDS, Card, Rank
from rummy13._cards.hand import Hand
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._game.game import Game
from rummy13._game.machine import apply, new_game
from rummy13._game.phase import Phase
from rummy13._game.setup import most_players
from rummy13._match.settling import new_scoreboard
from rummy13._rules.deals import Deals, Tie
from rummy13._rules.drops import DropTable
from rummy13._rules.format import Format
from rummy13._rules.melds import AceRule, JokersAlone, MeldRules
from rummy13._rules.pack import JokerCut, Pack, WildCards
from rummy13._rules.play import DeclareRule, FirstDrop, OpenJoker, PlayRules, WrongShow
from rummy13._rules.points import Points
from rummy13._rules.pool import Pool, Reentry
from rummy13._rules.rules import STANDARD, Rules, check_is_rules
from rummy13._rules.scoring import Grouping, ScoringRules, ShortOfSequences, ValueCards
from rummy13._rules.wilds import needs_cut_card
from rummy13._sizes import LARGEST_HAND
from rummy13.testing._moves import some_move

# Each of these is left out where the other options contradict it.
_OPTIONS_WITH_CONDITIONS: dict[tuple[str, str], list[object]] = {
    ("melds", "long_sequence"): [4, 5],
    ("melds", "sequence_jokers"): [1, 2, 3],
    ("melds", "loose_jokers"): [True],
    ("scoring", "no_pure_sequence"): ["cap"],
    ("play", "closed_joker"): [1, 2, 3],
    ("format", "all_in"): [True],
}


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
    """Hands from the table's pack, far richer in melds, copies and jokers than dealt ones."""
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
    return _rules(_formats() if formats is None else formats)


def games(
    rules: Rules | None = None, *, players: int | None = None, max_moves: int = 60
) -> st.SearchStrategy[Game]:
    """Games that real moves have reached, in any phase. Without ``rules``, those vary too."""
    check_number("max_moves", max_moves, 0)
    if players is not None:
        check_number("players", players, 2, 10)
    if rules is not None:
        check_is_rules(rules)
        return _games(st.just(rules), players, max_moves)
    roomy = _rules(_formats()).filter(lambda table: most_players(table) >= (players or 2))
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
def _rules(draw: st.DrawFn, formats: st.SearchStrategy[Format]) -> Rules:
    pack = Pack(
        decks=draw(st.sampled_from([2, 1, 3])),
        printed_jokers=draw(st.sampled_from([2, 0, 1, 3, 4, 5, 6])),
        wild_joker=not draw(st.booleans()) or not draw(st.booleans()),
    )
    pack = pack.replace(always_wild=draw(st.none() | st.sampled_from(Rank)))
    if pack.wild_joker:
        pack = pack.replace(
            wild_cards=draw(st.sampled_from(WildCards)), joker_cut=draw(st.sampled_from(JokerCut))
        )
    largest = min(LARGEST_HAND, (len(pack.cards) - 12) // 2)  # so that two can play
    size = draw(st.sampled_from([*range(13, 6, -1), 13, 15, largest]))
    sequences = draw(st.sampled_from([2, 1, 0, 3][: 1 + size // 3]))
    melds = MeldRules(
        hand_size=size,
        sequences=sequences,
        pure_sequences=draw(st.sampled_from([*range(1, sequences + 1), 0])),
        wild_in_pure=not draw(st.booleans()),
        ace=draw(st.sampled_from(AceRule)),
        max_set_size=draw(st.sampled_from([4, 5, 6, 13])),
        tunnela=pack.decks == 3 and draw(st.booleans()),
        jokers_alone=draw(st.sampled_from(JokersAlone)),
    )
    if draw(st.booleans()):
        melds = melds.replace(
            joker_tunnela=melds.tunnela and draw(st.booleans()),
            dublee_show=draw(_up_to(2, size // 2 if pack.decks > 1 else 0)),
            tunnela_show=draw(_up_to(2, size // 3 if melds.tunnela else 0)),
            joker_show=draw(
                _up_to(3, min(size, pack.printed_jokers + 2 * pack.decks * pack.wild_joker))
            ),
        )
    any_values = st.lists(st.integers(0, 100), min_size=13, max_size=13)
    scoring = ScoringRules(
        values=draw(st.just(STANDARD.scoring.values) | any_values),
        cap=draw(st.just(80) | st.none() | st.integers(10, 200)),
        short_of_sequences=draw(st.sampled_from(ShortOfSequences)),
        grouping=draw(st.sampled_from(Grouping)),
        loser_minimum=draw(st.sampled_from([0, 2, 10])),
        deal_show=draw(st.booleans()),
    )
    play = PlayRules(
        max_players=draw(st.sampled_from([6, 2, 4, 10])),
        wrong_show=draw(st.sampled_from(WrongShow)),
        open_joker=draw(st.sampled_from(OpenJoker)),
        throw_back=not draw(st.booleans()),
        missed_turns=draw(st.sampled_from([3, 1, 2])),
        declare=draw(st.sampled_from(DeclareRule)),
        first_drop=draw(st.sampled_from(FirstDrop)),
        turn_limit=draw(st.none() | st.integers(1, 30)),
    )
    format = draw(formats)
    if pack.wild_cards is WildCards.RANK_AND_NEIGHBOURS and type(format) in (Points, Deals):
        scoring = scoring.replace(value_cards=draw(st.sampled_from([None, ValueCards()])))
    table = Rules(pack=pack, melds=melds, scoring=scoring, play=play, format=format)
    for (part, option), values in _OPTIONS_WITH_CONDITIONS.items():
        if part == "format" and not (
            type(format) is Deals or (type(format) is Points and format.chips)
        ):
            continue
        value = draw(st.none() | st.sampled_from(values))
        with suppress(RulesError):
            table = table if value is None else table.replace(**{part: {option: value}})
    return table


def _up_to(low: int, high: int) -> st.SearchStrategy[int | None]:
    return st.sampled_from([None, *range(high, low - 1, -1)])


def _formats() -> st.SearchStrategy[Format]:
    price = st.integers(0, 100)
    drops = st.just(DropTable()) | st.builds(
        DropTable,
        first=price | st.none(),
        middle=price | st.none(),
        wrong_show=price,
        forfeit=st.none() | price,
        first_forfeit=st.none() | price,
        leave=st.none() | price,
    )
    reentry = st.builds(
        Reentry,
        times=st.integers(1, 3),
        offset=st.integers(0, 5),
        max_total=st.none() | st.integers(0, 200),
        min_players=st.integers(1, 3),
    )
    deals, chips = st.integers(1, 4), st.integers(1, 500)
    return st.one_of(
        st.builds(
            Points, deals=deals | st.none(), chips=chips, point_value=st.integers(1, 5), drops=drops
        ),
        st.builds(Pool, limit=st.integers(1, 201), reentry=reentry | st.none(), drops=drops),
        st.builds(
            Deals,
            deals=deals,
            chips=st.none() | chips,
            tie=st.sampled_from(Tie),
            drops=drops,
            point_value=st.integers(1, 5),
        ),
        st.builds(
            partial(Points, deals=None, open_seats=True),
            chips=chips,
            min_chips=st.none() | price,
            drops=drops,
        ),
    )
