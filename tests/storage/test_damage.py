import random

import pytest

import rummy13 as rm
from tests.storage.damage import DELETE, ODD_VALUES, at, damaged, paths
from tests.storage.test_golden import VALUES, load

pytestmark = pytest.mark.once


def exercise(value):
    """Whatever loads must be fit to use."""
    hash(value), repr(value), str(value)
    if isinstance(value, rm.Record):
        rm.replay(value)
    if isinstance(value, rm.View):
        rm.legal_actions(value)
    if isinstance(value, rm.Game):
        for seat in range(value.scoreboard.players):
            for action in [*rm.legal_actions(rm.view(value, seat))[:3], rm.Leave(), rm.Forfeit()]:
                rm.apply(value, seat, action)
        if value.needs_deal:
            rm.apply(value, None, rm.NextDeal())


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("game_draw", "version", 2, "format version 2.*upgrade"),
        ("game_draw", "version", DELETE, "version: expected"),
        ("game_draw", "type", "view", "expected 'game', not 'view'"),
        ("game_draw", "deal/closed", lambda cards: [*cards, "AS"], "1 card too many"),
        ("game_draw", "deal/closed", lambda cards: cards[2:], "2 cards too few"),
        ("game_draw", "deal/closed", lambda cards: ["AS"] * len(cards), "more copies"),
        ("game_draw", "deal/closed/0", "1H", r"deal.closed\[0\]: this is not a card"),
        (
            "game_draw",
            "deal/hands",
            lambda hands: [hands[0][1:], hands[1] + hands[0][:1], hands[2]],
            "seat 0's hand",
        ),
        ("game_draw", "deal/turn", 3, "a seat that the table does not have"),
        ("game_draw", "deal/number", 7, "the number of the deal"),
        ("game_draw", "deal/seats/1/status", "won", "do not fit the phase draw"),
        ("game_draw", "deal/seats/0/missed_turns", 3, "missed turns"),
        ("game_draw", "deal/seats/0/has_left", True, "still playing"),
        ("game_draw", "to_act", [], "do not fit the phase"),
        ("game_draw", "seq", "5", "seq: expected a whole number, not text"),
        ("game_draw", "decision_seq", 999, "out of order"),
        ("game_draw", "setup/players", 4, "setup and its scoreboard differ"),
        ("game_draw", "setup/seed", "hex:zz", "setup.seed: a seed is"),
        ("game_draw", "scoreboard/rules/scoring/cap", DELETE, "scoring.cap: this key is missing"),
        ("game_draw", "last_result", None, "the last result"),
        ("game_draw", "last_result/winner", 1, "winner: it does not follow"),
        ("game_draw", "last_result/seats/1/arrangement/points", 5, "does not score as it is said"),
        ("game_discard", "deal/drawn", None, "the card just drawn"),
        ("game_submit", "deal/show", None, "a show and a finish card"),
        ("game_submit", "deal/seats/1/status", "submitted", "do not fit the phase submit"),
        ("game_reentry", "deal/groups/1", [["AS"]], "groups are not its hand"),
        ("game_reentry", "phase", "between_deals", "do not fit the phase"),
        ("game_reshuffled", "deal/reshuffled", [], "cards that were reshuffled"),
        ("scoreboard", "standings/totals/0", 999, "standings: they do not follow"),
        ("scoreboard", "deals/0/points/1", 81, r"deals\[0\]: seat 1 .* the cap is 80"),
        ("scoreboard", "deals/0/points/0", 5, "do not follow from its outcomes"),
        ("scoreboard", "deals", lambda deals: deals + deals[-1:], "no deal was due"),
        ("scoreboard", "changes/0/total", 0, "changes: they do not fit"),
        ("view", "hand", lambda cards: cards[1:], "wrong number of cards"),
        ("view", "wild", None, "wild: it does not follow"),
        ("record", "setup/stacked", ["AS"] * 3, "stacked card number 3"),
        ("record", "moves/0/action/type", "cheat", r"moves\[0\].action.type: cannot be 'cheat'"),
        ("record", "moves/1", DELETE, "move 2 cannot be replayed"),
    ],
)
def test_impossible_data_is_a_record_error_that_says_what_is_wrong(name, path, value, message):
    name, path = f"pool_{name}.json", [int(k) if k.isdigit() else k for k in path.split("/")]
    with pytest.raises(rm.RecordError, match=message):
        exercise(rm.from_dict(type(VALUES[name]), damaged(load(name), path, value)))


@pytest.mark.parametrize(
    "name", ["pool_game_submit.json", "pool_scoreboard.json", "pool_view.json"]
)
def test_no_key_may_be_missing(name):
    data = load(name)
    for path in paths(data):
        if isinstance(path[-1], str):
            with pytest.raises(rm.RecordError):
                rm.from_dict(type(VALUES[name]), damaged(data, path, DELETE))


def try_damage(rng, name, times=1):
    """Whether data still loads after random damage. Any error but the documented one escapes."""
    data = load(name)
    for _ in range(times):
        places = list(paths(data))
        value = rng.choice(ODD_VALUES) if rng.random() < 0.7 else at(data, rng.choice(places))
        data = damaged(data, rng.choice(places), value)
    try:
        exercise(rm.from_dict(type(VALUES[name]), data))
    except rm.RecordError:
        return False
    return True


@pytest.mark.parametrize("name", [name for name in VALUES if name.startswith("pool")])
def test_random_damage_is_refused_or_harmless(name):
    rng = random.Random(name)
    assert sum(try_damage(rng, name) for _ in range(60)) < 40


@pytest.mark.parametrize("data", [None, [], "{}", 5, {}])
def test_what_is_no_game_at_all_is_refused(data):
    with pytest.raises(rm.RecordError):
        rm.from_dict(rm.Game, data)


def test_an_error_about_stored_data_shows_no_seed():
    for seed in ("hunter2", 987654321, ["hunter2"]):
        with pytest.raises(rm.RecordError) as caught:
            rm.from_dict(rm.Game, damaged(load("pool_game_draw.json"), ["setup", "seed"], seed))
        assert "hunter2" not in str(caught.value)
        assert "987654321" not in str(caught.value)


def test_only_the_librarys_values_are_stored():
    with pytest.raises(rm.RecordError, match="dict is not a type that is stored"):
        rm.to_dict({})
    with pytest.raises(rm.RecordError, match=r"step\.move"):
        rm.Record(setup=rm.new_game(players=2, seed=1).setup, moves=[(0, rm.Drop())])
