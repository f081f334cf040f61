import random

import pytest

import rummy13 as rm
from tests.formats import Streak
from tests.storage.damage import DELETE, ODD_VALUES, at, damaged, paths
from tests.storage.test_golden import VALUES, VERSIONS, load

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
        ("game_draw", "version", 99, "format version 99.*upgrade"),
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
        (
            "game_draw",
            "deal/seats/1/status",
            "won",
            "phase is draw, but the turn is with a seat that is not",
        ),
        ("game_draw", "deal/seats/0/missed_turns", 3, "missed turns"),
        ("game_draw", "deal/seats/0/has_left", True, "still playing"),
        ("game_draw", "to_act", [], "not the one whose turn it is"),
        ("game_draw", "seq", "5", "seq: expected a whole number, not text"),
        ("game_draw", "decision_seq", 999, "out of order"),
        ("game_draw", "setup/players", 4, "setup and its scoreboard differ"),
        ("game_draw", "setup/seed", "hex:zz", "setup.seed: a seed is"),
        ("game_draw", "scoreboard/rules/scoring/cap", DELETE, "scoring.cap: this key is missing"),
        ("game_draw", "last_result", None, "the last result"),
        ("game_draw", "last_result/winner", 1, "winner: it does not follow"),
        (
            "game_draw",
            "last_result/seats/1/arrangement/points",
            5,
            "not its raw points, capped|agree with itself",
        ),
        ("game_discard", "deal/drawn", None, "the card just drawn"),
        ("game_submit", "deal/show", None, "a show and a finish card"),
        ("game_submit", "deal/seats/1/status", "submitted", "not those that owe groups"),
        ("game_reentry", "deal/groups/1", [["AS"]], "groups are not its hand"),
        ("game_reentry", "phase", "between_deals", "it should be reentry"),
        ("game_reshuffled", "deal/reshuffled", [], "cards that were reshuffled"),
        ("game_draw", "last_result/seats/1/arrangement/verdicts/1/points", 5, "do not add up"),
        ("game_draw", "last_result/seats/1/points", 5, "not what the scoreboard says"),
        ("view", "hand", lambda cards: cards[1:], "wrong number of cards"),
        ("view", "wild", None, "wild: it does not follow"),
        ("record", "setup/stacked", ["AS"] * 3, "stacked card number 3"),
        ("record", "moves/0/action/type", "cheat", r"moves\[0\].action.type: cannot be 'cheat'"),
        ("record", "moves/1", DELETE, "move 2 cannot be replayed"),
    ],
)
@pytest.mark.parametrize("version", VERSIONS)
def test_impossible_data_is_a_record_error_that_says_what_is_wrong(
    version, name, path, value, message
):
    check_refused(version, name, path, value, message)


@pytest.mark.parametrize("version", VERSIONS[:3])
@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("standings/totals/0", 999, "standings.totals: they do not follow"),
        ("deals/0/points/1", 81, "totals: they do not follow"),
        ("deals", lambda deals: deals + deals[-1:], "not those on the score sheet"),
        ("changes/0/total", 0, "totals: they do not follow"),
        ("changes/0/after_deal", 99, "they do not follow"),
        ("standings/wins/0", 9, "wins: they do not follow"),
        ("standings/active", [0, 0], "checksum|not of this table's seats"),
        ("standings/left", [0, 1, 2], "not those on the score sheet"),
        ("standings/winners/0", lambda n: (n + 1) % 3, "is out has won"),
        ("standings/limit", 101, "not those of this format"),
        ("deals/0/outcomes", ["won"] * 3, "several winners|wins: they do not follow"),
    ],
)
def test_a_sheet_from_before_the_ledger_must_add_up(version, path, value, message):
    check_refused(version, "scoreboard", path, value, message)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("standings/totals/0", 999, "standings.totals: they do not follow"),
        ("standings/limit", 101, "standings.limit: they do not follow"),
        ("standings/active", [0, 0], "not of this table's seats"),
        ("standings/left", [0, 1, 2], "both in the match and out of it"),
        ("lines", [], "at least its opening line"),
        ("lines", lambda lines: lines[:2] + lines[1:], "another number of deals"),
        ("lines/0/standings", None, r"lines\[0\]: it does not add up"),
        ("lines/1/deal/points/0", 5, "do not follow from its outcomes"),
        ("lines/1/deal/points/1", 81, "checksum"),
        ("lines/1/deal/outcomes", ["won"] * 3, "several winners"),
        ("lines/-1/standings/chips_kept", 1, "do not balance"),
    ],
)
def test_a_ledger_must_add_up(path, value, message):
    check_refused(VERSIONS[-1], "scoreboard", path, value, message)


def check_refused(version, name, path, value, message):
    name, path = (
        f"pool_{name}.json",
        [int(k) if k.lstrip("-").isdigit() else k for k in path.split("/")],
    )
    with pytest.raises(rm.RecordError, match=message):
        exercise(rm.from_dict(type(VALUES[name]), damaged(load(name, version), path, value)))


@pytest.mark.parametrize(
    "name", ["pool_game_submit.json", "pool_scoreboard.json", "pool_view.json"]
)
@pytest.mark.parametrize("version", VERSIONS)
def test_no_key_may_be_missing(version, name):
    data = load(name, version)
    for path in paths(data):
        if isinstance(path[-1], str):
            with pytest.raises(rm.RecordError):
                rm.from_dict(type(VALUES[name]), damaged(data, path, DELETE))


@pytest.mark.parametrize("name", ["pool", "deals", "streak"])
def test_a_change_to_any_one_number_on_a_scoreboard_is_found(name):
    board = VALUES[f"{name}_game_over.json"].scoreboard
    data = rm.to_dict(board)
    numbers = [path for path in paths(data) if path[0] != "rules" and type(at(data, path)) is int]
    assert len(numbers) > 15
    for path in numbers:
        with pytest.raises(rm.RecordError):
            rm.from_dict(rm.Scoreboard, damaged(data, path, lambda n: n + 1), formats=[Streak])


def try_damage(rng, name, times=1):
    """Whether data still loads after random damage. Any error but the documented one escapes."""
    data = load(name, rng.choice(VERSIONS))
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


@pytest.mark.parametrize("values", [[], [10] * 12, [10] * 14])
def test_an_arrangement_needs_a_value_for_each_rank(values):
    data = rm.to_dict(rm.arrange("4s 5s 6s 9d JK Jd 7s 7h 7d Kc Qh 2c 3d", wild="8"))
    with pytest.raises(rm.RecordError, match="values: there must be one for each rank"):
        rm.from_dict(rm.Arrangement, data | {"values": values})
