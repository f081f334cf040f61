"""The short cuts against the meld search, which answers everything when they are switched off."""

import copy
import random
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import rummy13 as rm
from rummy13 import batch, bots
from rummy13._search import Solver, layouts
from tests.game.tables import COSTS_25, GROUPS
from tests.samples import random_hand, random_rules
from tests.search.test_search import check_distance, check_outs


def short_cut_rules(rng):
    """Any table, or one that the short cut for points serves or is an option away from serving."""
    rules = random_rules(rng)
    if rng.random() < 0.6:
        return rm.Rules() if rng.random() < 0.2 else rules
    melds = rm.MeldRules(ace=rng.choice(["low", "high_or_low"]))
    name = rng.choice(
        ["ace", "wild_in_pure", "max_set_size", "jokers_alone", "hand_size"] + [None] * 5
    )
    if name:
        melds = melds.replace(**{name: getattr(rules.melds, name)})
    if rng.random() < 0.1:
        melds = melds.replace(sequences=1)
    if rules.pack.wild_joker and rng.random() < 0.3:
        melds = melds.replace(sequence_jokers=rng.randint(1, 2), loose_jokers=rng.random() < 0.5)
    values = rng.choice([rules.scoring.values, [rng.choice([1, 2, 38, 39]) for _ in range(13)]])
    return rules.replace(melds=melds, scoring=rules.scoring.replace(values=values))


def check_short_cuts(rules, hands, wilds, with_outs):
    """Hold scores and distances against the meld search's, and the outs of the first few hands."""
    quick, general = Solver(rules), Solver(rules, short_cuts=False)
    for question in (layouts.SCORE, layouts.DISTANCE):
        found, bad = quick.answer_rows(question, hands.tobytes(), bytes(wilds))
        assert bad == -1
        assert found == general.answer_rows(question, hands.tobytes(), bytes(wilds))[0], rules
    for hand, wild in zip(batch.to_hands(hands[:with_outs], rules=rules), wilds, strict=False):
        assert quick.raw_points(hand, wild) == general.raw_points(hand, wild), (hand, wild, rules)
        assert quick.outs(hand, wild) == general.outs(hand, wild), (hand, wild, rules)
    return len(hands)


def hands_of_every_family(rng, rules, count):
    hands, wilds = zip(*(random_hand(rng, rules) for _ in range(count)), strict=True)
    return batch.to_codes(hands, rules=rules), wilds


@pytest.mark.parametrize("seed", range(60))
def test_a_short_cut_gives_what_the_walk_gives(seed):
    rng, count = random.Random(seed), 300 if rm.BACKEND == "compiled" else 3
    rules = short_cut_rules(rng)
    assert check_short_cuts(rules, *hands_of_every_family(rng, rules, count), count // 10) == count


def test_the_bound_may_be_asked_when_the_walk_has_filled_every_slot():
    melds = {"hand_size": 9, "sequences": 1, "ace": "wraps", "max_set_size": 13, "tunnela": True}
    melds |= {"long_sequence": 5, "loose_jokers": True}
    rules = rm.Rules(pack=rm.Pack(decks=3, printed_jokers=5), melds=rm.MeldRules(**melds))
    hand, table = rm.Hand("AD AD AD 2D 2D 2D 3D AC AC"), {"wild": rm.Rank.KING, "rules": rules}
    check_distance(hand, table)
    assert rm.outs(hand, **table) == Solver(rules, short_cuts=False).outs(hand, "K")


def test_a_card_that_alone_could_start_the_pure_run_is_not_also_counted_in_a_set():
    pack = {"decks": 3, "wild_cards": "rank_and_neighbours", "always_wild": "10"}
    melds = {"hand_size": 9, "sequences": 1, "wild_in_pure": False, "loose_jokers": True}
    hand = rm.Hand("5D 9D 9D 9D 7C 7C 7C 8C 8C")
    table = {"wild": rm.Card.parse("7D"), "rules": rm.Rules().replace(pack=pack, melds=melds)}
    check_outs(hand, table)
    assert "5C" not in rm.outs(hand, **table)


def test_a_run_does_not_grow_into_the_slots_that_the_long_sequence_needs():
    melds = {"hand_size": 12, "pure_sequences": 2, "ace": "low", "long_sequence": 5}
    hand = rm.Hand("5S 10S 10S JS JS QS QS KS 5H 9H 9H 5D")
    table = {"wild": rm.Rank.FIVE, "rules": rm.Rules().replace(melds=melds)}
    check_outs(hand, table)
    assert "KS" not in rm.outs(hand, **table)


@pytest.mark.parametrize(
    ("hand", "wild", "distance"),
    [
        ("3S 4S 8S 8S QS 2H AD 7D 3C 3C 6C 8C KC", "3", 4),  # fewer, wider melds are best
        ("4S 7S 7S 4H 7H 9H KH 2D 4D 8D AC 5C 7C", "7", 3),  # the pure run may lack three cards
    ],
)
def test_hands_that_a_simpler_count_would_get_wrong(hand, wild, distance):
    assert rm.distance(hand, wild=wild) == distance
    assert rm.outs(hand, wild=wild) == Solver(rm.Rules(), short_cuts=False).outs(hand, wild)


@pytest.mark.skipif(rm.BACKEND != "compiled", reason="interpreted, the meld search takes minutes")
@pytest.mark.parametrize("seed", range(12))
def test_the_bound_gives_what_the_walk_gives_for_large_hands(seed):
    rng = random.Random(seed)
    rules = random_rules(rng, hand_sizes=(15, 17)) if seed else rm.presets.TWENTY_ONE_CARD
    assert check_short_cuts(rules, *hands_of_every_family(rng, rules, 12), 2) == 12


@pytest.mark.skipif(rm.BACKEND != "compiled", reason="interpreted threads take turns")
def test_threads_that_fill_one_look_up_table_get_the_walks_scores():
    hands, wilds = batch.deal(40_000, seed=3)
    solver = Solver(rm.Rules())

    def scores(solver):
        return solver.answer_rows(layouts.SCORE, hands.tobytes(), wilds.tobytes())

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(scores, [solver] * 4)) == [scores(Solver(rm.Rules(), False))] * 4


@pytest.mark.parametrize(
    "form",
    [
        str,
        str.lower,
        str.title,
        str.split,
        lambda text: tuple(rm.Hand(text)),
        lambda text: iter(text.split()),
        lambda text: text.replace("JK", "joker"),
        lambda text: text.replace(" ", "\t"),
        lambda text: f" {text.replace('S', '♠')}  ",
    ],
)
@pytest.mark.parametrize("call", [rm.score, rm.can_declare, rm.arrange, rm.distance, rm.outs])
def test_every_form_of_a_hand_gets_the_same_answer_and_the_same_error(call, form):
    text = COSTS_25.replace("3D", "AS")
    assert call(form(text), wild="8") == call(rm.Hand(text), wild="8")
    for bad, code in [
        (text + " 2H 3H", "wrong_count"),
        (text.replace("7H 7D", "AS AS"), "too_many_copies"),
    ]:
        with pytest.raises(rm.HandError) as caught:
            call(form(bad), wild="8")
        assert caught.value.code == code


def test_a_meld_that_was_looked_up_is_not_given_to_another_table_or_wild():
    strict = rm.presets.POOL_101_STRICT
    kinds = [
        rm.judge("4H 5H 6H", wild=wild, rules=rules).verdicts[0].meld.kind
        for wild, rules in [("8", strict), ("5", strict), ("5", rm.Rules())]
    ]
    assert kinds == ["pure_sequence", "impure_sequence", "pure_sequence"]


def test_the_deep_copy_of_a_value_is_the_value():
    step = rm.apply(rm.new_game(players=2, seed=1), 0, rm.Drop())
    game, shown = step.game, rm.judge(GROUPS + " 2C", wild="8")
    seen, board = rm.view(game, 0), game.scoreboard
    for value in [
        *[step, step.move, step.move.action, *step.events_for(0), game, game.setup, game.rules],
        *[
            seen,
            seen.hand,
            seen.hand[0],
            seen.seats[0],
            game.last_result,
            game.last_result.seats[0],
        ],
        *[board, board.history, board.history[0], board.standings, rm.Record(setup=game.setup)],
        *[shown, shown.melds[0], shown.verdicts[0], shown.problems[0], bots.DistanceBot()],
    ]:
        assert copy.deepcopy(value) is value


def test_a_users_subclass_is_still_copied():
    @attrs.frozen
    class Learner(bots.PointsBot):
        memory: list = attrs.field(factory=list)

    bot = Learner()
    assert copy.deepcopy(bot).memory is not bot.memory
