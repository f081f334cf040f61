"""Change every hidden card and the seed, and a seat must notice nothing."""

import json
import random
import re

import attrs
import pytest
from hypothesis import given, settings, strategies as st
from rich.pretty import pretty_repr
from rich.traceback import Traceback

import rummy13 as rm
from rummy13 import bots, testing, wire
from rummy13._players.sampling import possible_game
from tests.game.tables import COSTS_25, COSTS_80, LOW, READY, Table, rules_with
from tests.values import check_round_trip

PROBES = [
    *[rm.DrawOpen(), rm.Drop(), rm.Reenter(), rm.SubmitGroups("AS"), rm.NextDeal()],
    *[kind(card) for kind in (rm.Discard, rm.Declare) for card in rm.Hand("AS 2H 4S AH JK")],
    rm.Declare("AS", groups="2S"),
]


def refusals(game, seat):
    found = []
    for action in PROBES:
        try:
            rm.apply(game, seat, action)
        except rm.IllegalActionError as error:
            found.append((action, error.code, str(error), vars(error), error.__context__))
    return found


def perception(step, seat):
    seen, events = rm.view(step.game, seat), step.events_for(seat)
    return (
        json.dumps([rm.to_dict(value) for value in (seen, *events)]),
        [repr(value) for value in (seen, events, step, step.game, step.game.setup, step.move)],
        [str(event) for event in events],
        rm.legal_actions(seen),
        wire.message(step, seat),
        wire.update(step, seat),
        wire.updates(step, [*range(step.game.scoreboard.players), seat])[-1],
        refusals(step.game, seat),
    )


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize(
    "ending",
    [
        ["1 drop", "2 leave"],
        ["1 draw closed", "1 declare 7S", "2 forfeit"],
        [
            "1 draw closed",
            "1 discard 7S",
            "2 timeout",
            "0 draw closed",
            "0 declare 6C",
            "1 timeout",
        ],
    ],
)
def test_other_hands_and_the_seed_change_nothing_that_a_seat_sees(seat, ending):
    rules = rules_with(grouping="submitted")
    worlds = [
        (1, f"{READY} {COSTS_25} {COSTS_80} 8S QC QS 9C 6C"),
        (b"other", f"{READY} {LOW[:-2]} 7S {COSTS_25} 8S QC QS 10C 6C"),
    ]
    games = [rm.new_game(rules, players=3, seed=seed, stacked=cards) for seed, cards in worlds]
    for move in ["0 draw closed", "0 discard QS", *ending]:
        steps = [rm.apply(game, *Table.read(move)) for game in games]
        games = [step.game for step in steps]
        assert perception(steps[0], seat) == perception(steps[1], seat)
        assert perception(steps[0], 1) != perception(steps[1], 1)


@settings(max_examples=60)
@given(testing.games(), st.data())
def test_a_sampled_world_looks_the_same_to_its_seat(game, data):
    seat = data.draw(st.sampled_from([*range(game.scoreboard.players), None]))
    seen = rm.view(game, seat)
    other = possible_game(seen, seed=data.draw(st.integers(0, 99)))
    assert rm.to_dict(rm.view(other, seat)) == rm.to_dict(seen)
    assert wire.message(other, seat) == wire.message(game, seat)
    assert (refusals(other, seat), repr(other)) == (refusals(game, seat), repr(game))
    check_round_trip(other)


def test_only_the_seat_that_draws_is_told_the_card():
    table = Table()
    table.play("0 draw closed")
    assert [str(table.step.events_for(seat)[0].card) for seat in (0, 1, None)] == [
        "QS",
        "None",
        "None",
    ]
    assert [str(table.view(seat).drawn) for seat in (0, 1, None)] == ["QS", "None", "None"]
    for call in (table.step.events_for, table.view):
        with pytest.raises(rm.IllegalActionError):
            call(-1)


def test_no_repr_shows_a_card_or_the_seed():
    table = Table(2)
    table.game = rm.new_game(rm.presets.POOL_101, players=2, seed="hunter2", stacked="AS")
    table.play("0 drop", (None, rm.NextDeal(stacked="KH")))
    step, setup = table.step, table.game.setup
    values = [step, step.move, step.move.action, step.game, setup, rm.Record(setup=setup)]
    text = " ".join(repr(value) + str(value) for value in values)
    assert not re.search(r"hunter2|\b(10|[2-9AJQK])[SHDC]\b", text)


def test_a_sample_keeps_known_pick_ups_and_varies_the_rest():
    table = Table()
    table.play("0 draw open", "0 discard KS")
    samples = [possible_game(table.view(1), seed=seed) for seed in range(20)]
    hands = [rm.view(sample, 0).hand for sample in samples]
    assert all("QC" in hand for hand in hands)
    assert len(set(hands)) == 20
    assert samples[0] == possible_game(table.view(1), seed=0)
    assert samples[0].setup is None
    with pytest.raises(rm.RecordError, match="sampled"):
        rm.Record(setup=samples[0].setup)


@pytest.mark.parametrize("seed", range(4))
def test_after_a_reshuffle_a_sample_deals_only_reshuffled_cards(seed):
    rng = random.Random(seed)
    game = rm.new_game(rules_with(decks=1, hand_size=10), players=3, seed=seed)
    game = rm.apply(game, 2, rm.Forfeit()).game
    for number in range(200):
        seat = game.to_act[0]
        actions = [
            a for a in rm.legal_actions(rm.view(game, seat)) if type(a) not in (rm.Drop, rm.Declare)
        ]
        game = rm.apply(game, seat, rng.choice(actions)).game
        seen = rm.view(game, rng.choice([0, 1, 2, None]))
        if seen.reshuffles and number % 3 == 0:
            other = possible_game(seen, seed=number)
            assert rm.view(other, seen.seat) == seen
            check_round_trip(other)
            assert set(other._hidden.closed) <= set(seen.reshuffled - seen.redrawn)
    assert seen.reshuffles > 1


def test_the_unseen_cards_are_the_closed_deck_and_what_rivals_have_not_shown():
    table = Table(players=2)
    table.play("0 draw_open", "0 discard AS")
    closed, hands = table.game._hidden.closed, table.game._hidden.hands
    assert table.view(1).unseen == rm.Hand([*closed, *hands[0]]) - "QC"
    assert table.view(0).unseen == rm.Hand([*closed, *hands[1]])
    assert table.view(None).unseen == table.view(1).unseen + hands[1]


def test_a_sampled_world_stays_without_a_setup_as_it_is_played():
    world = possible_game(rm.view(rm.new_game(players=2, seed=1), 0), seed=2)
    assert rm.apply(world, 0, rm.DrawClosed()).game.setup is None


def attributes(value):
    slots = [name for cls in type(value).__mro__ for name in getattr(cls, "__slots__", ())]
    names = {*slots, *getattr(value, "__dict__", ())} - {"__weakref__"}
    return {name: getattr(value, name) for name in sorted(names)} or repr(value)


@pytest.mark.parametrize(
    "tool",
    [
        pretty_repr,
        lambda value: repr(attrs.asdict(value)),
        lambda value: json.dumps(value, default=attributes),
    ],
    ids=["rich", "asdict", "json"],
)
def test_a_tool_that_walks_a_value_finds_the_same_whatever_its_secrets(tool):
    def walked(seed, hands):
        stacked = f"{hands} 8S QC"
        game = rm.new_game(
            rm.presets.POOL_101, players=2, seed=seed, stacked=stacked, deal_seed=-seed
        )
        deal, move = rm.NextDeal(stacked, seed), rm.Timeout(hands)
        step = rm.apply(game, 0, move)
        record = rm.Record(start=game, moves=[step.move, rm.Move(None, deal)])
        texts = map(tool, [game, step, game.setup, record, deal])
        return [re.sub("0x[0-9a-fA-F]+", "", text) for text in texts]

    assert walked(1, f"{READY} {LOW}") == walked(2, f"{COSTS_25} {COSTS_80}")


def test_a_logged_traceback_has_no_secret_among_its_locals():
    game = rm.new_game(players=2, seed="hunter2", stacked=f"{READY} {LOW} 8S QC")
    step, seeds = rm.apply(game, 0, rm.DrawOpen()), iter(["hunter2"] * 10)
    stored = [rm.to_dict(game) | {"seq": "none"}]
    for call in [
        lambda: rm.apply(step.game, 0, rm.Discard("9C")),
        lambda: rm.new_game(players=99, seed=next(seeds)),
        lambda: rm.from_dict(rm.Game, stored.pop()),
        lambda: wire.message(step, 9),
        lambda: rm.NextDeal(stacked="no card", seed=next(seeds)),
        lambda: rm.NextDeal(seed=next(seeds) * 1000),
        lambda: rm.Setup(rules=rm.Rules(), players=99, seed=next(seeds)),
        lambda: rm.Setup(rules=rm.Rules(), players=2, seed=next(seeds), deal_seed=next(seeds)),
        lambda: rm.toss(players=99, seed=next(seeds)),
        lambda: bots.CasualBot()(rm.view(game, None), next(seeds)),
        lambda: rm.replay(rm.Record(start=game, moves=[rm.Move(1, rm.Drop())])),
    ]:
        with pytest.raises(rm.RummyError) as caught:
            call()
        logged = repr(
            Traceback.extract(caught.type, caught.value, caught.tb.tb_next, show_locals=True)
        )
        assert "locals={" in logged
        assert not re.search("hunter2|KH|5D", logged)


def test_rich_prints_a_hand_as_its_cards():
    assert pretty_repr(rm.Hand("10h 4s joker")) == "Hand('4S 10H JK')"
