import json

import polars as pl
import pytest

import rummy13 as rm
from tests.formats import Streak
from tests.storage import golden
from tests.values import check_round_trip

VALUES = golden.every_value()


VERSIONS = sorted(path.name for path in golden.FOLDER.glob("version_*"))
SINCE_2 = ("open", "twenty_one")
SINCE_3 = ("closed", "steps")
LACKING = {"version_1": (*SINCE_2, *SINCE_3), "version_2": SINCE_3}
FILES = [(v, n) for v in VERSIONS for n in VALUES if not n.startswith(LACKING.get(v, ()))]


# The keys that a version did not store, and so can only be estimated when it is loaded.
UNKNOWN_TO_3 = {"checksum", "other_charges", "problems", "deal_id", "last_deal_id", "rows"}
UNKNOWN_TO_2 = {*UNKNOWN_TO_3, "marks", "cut_card", "finish_card"}
UNKNOWN_TO = {
    "version_1": {*UNKNOWN_TO_2, "turns", "draws", "round", "trail", "checksum", "chips"},
    "version_2": UNKNOWN_TO_2,
    "version_3": UNKNOWN_TO_3,
}


def is_same(old, new, version):
    """Whether two values are equal, in all that the version of the first could store."""
    if old == new or version not in UNKNOWN_TO:
        return old == new

    def known(keys):
        unknown = UNKNOWN_TO[version]
        if "melds" in keys:  # an arrangement has always had these, and only a deal lacked them
            unknown = unknown - {"problems"}
        if "open_pile" in keys:  # a deal has always had these, and only its result lacked them
            unknown = unknown - {"cut_card", "finish_card", "turns"}
        if "outcomes" not in keys:
            unknown = unknown - {"chips"}
        if isinstance(old, rm.View):  # with no setup, it does not know what the seats began with
            unknown = unknown | {"gains"}
        return {key: keys[key] for key in keys.keys() - unknown - {"message", "library"}}

    first, second = (json.loads(json.dumps(rm.to_dict(v)), object_hook=known) for v in (old, new))
    return first == second


def load(name, version=VERSIONS[-1]):
    return json.loads((golden.FOLDER / version / name).read_text())


def unworded(data):
    """The data with what is not promised blanked: messages, and the library's version."""
    blanks = {"message": "", "library": ""}
    return json.loads(json.dumps(data), object_hook=lambda d: d | blanks)


@pytest.mark.parametrize(("version", "name"), FILES)
def test_what_any_release_stored_opens_whole(version, name):
    value = VALUES[name]
    assert is_same(rm.from_dict(type(value), load(name, version), formats=[Streak]), value, version)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("name", golden.RULES)
def test_a_stored_record_replays_to_the_stored_game(version, name):
    record = rm.from_dict(rm.Record, load(f"{name}_record.json", version), formats=[Streak])
    game = rm.from_dict(rm.Game, load(f"{name}_game_over.json", version), formats=[Streak])
    assert is_same(game, rm.replay(record), version)


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("phase", ["submit", "between_deals", "draw", "reshuffled", "reentry"])
def test_a_stored_game_plays_on_to_the_same_end(version, phase):
    game = rm.from_dict(rm.Game, load(f"pool_game_{phase}.json", version))
    for move in VALUES["pool_record.json"].moves[game.seq :]:
        game = rm.apply(game, move.seat, move.action).game
    assert is_same(game, VALUES["pool_game_over.json"], version)
    check_round_trip(game)


@pytest.mark.parametrize(
    "name", [name for name in VALUES if name.startswith(("pool", *SINCE_2, *SINCE_3))]
)
def test_the_format_does_not_change_without_a_new_version(name):
    data = rm.to_dict(VALUES[name])
    assert unworded(data) == unworded(load(name, f"version_{data['version']}"))


def test_every_phase_has_a_golden_file():
    assert {value.phase for value in VALUES.values() if isinstance(value, rm.Game)} == set(rm.Phase)


def test_a_scoreboard_opens_on_which_an_offer_was_taken_that_would_now_have_lapsed():
    board = rm.from_dict(rm.Scoreboard, load("late_reentry_scoreboard.json", "version_1"))
    assert (board.totals, board.active, board.winners) == ((80, 110, 110), (0, 2), ())
    assert rm.settle(board, ["won", None, 80]).totals == (80, 110, 190)


def test_records_survive_a_trip_through_polars_and_parquet(tmp_path):
    names = ["pool_record.json", "deals_record.json", "streak_record.json"]
    rows = [load(name, version) for version in VERSIONS for name in names]
    pl.DataFrame(rows).write_parquet(tmp_path / "records.parquet")
    back = pl.read_parquet(tmp_path / "records.parquet").to_dicts()
    for row, name in zip(back, names * len(VERSIONS), strict=True):
        record = rm.from_dict(rm.Record, row, formats=[Streak])
        assert record == VALUES[name]
        assert rm.replay(record).is_over
    moves = pl.DataFrame(rows[0]["moves"], infer_schema_length=None).to_dicts()
    assert rm.from_dict(rm.Record, rows[0] | {"moves": moves}) == VALUES[names[0]]


def test_what_version_1_did_not_store_is_worked_out_from_what_it_did():
    old = rm.from_dict(rm.View, load("pool_view.json", "version_1"))
    assert old.last_result.seats[0].arrangement.wild_cards == tuple(rm.Hand("8S 8H 8D 8C"))
    assert [seat.turns for seat in old.seats] == [22, 23, 22]  # 67 turns, from seat 1 on


def test_a_score_sheet_of_version_1_gains_each_deals_chips():
    board = rm.from_dict(rm.Game, load("deals_game_over.json", "version_1")).scoreboard
    gains = zip(*(deal.chips for deal in board.history), strict=True)
    assert tuple(160 + sum(column) for column in gains) == board.chips


@pytest.mark.parametrize("name", SINCE_2)
def test_a_record_that_version_1_could_not_hold_replays_to_the_stored_game(name):
    record = rm.from_dict(rm.Record, load(f"{name}_record.json", "version_2"))
    game = rm.from_dict(rm.Game, load(f"{name}_game.json", "version_2"))
    assert is_same(game, rm.replay(record), "version_2")


def test_the_gains_of_a_sheet_that_version_3_trimmed_come_from_the_games_setup():
    game = rm.from_dict(rm.Game, load("steps_game.json", "version_3"))
    assert game.scoreboard.gains == (210, -50, -160)
    assert rm.from_dict(rm.View, load("steps_view.json", "version_3")).scoreboard.gains is None


def test_a_record_replays_by_the_rules_of_the_version_that_first_stored_it():
    """Its loser's first group names a card that has gone, and its winner has 80 chips."""
    record = rm.from_dict(rm.Record, load("stale_record.json", "version_4"))
    for old in (record, rm.from_dict(rm.Record, rm.to_dict(record))):
        row = rm.replay(old).scoreboard.history[0]
        assert (row.points, row.chips) == ((0, 80, 0), (800, -800, 0))
    anew = rm.replay(rm.Record(setup=record.setup, moves=record.moves))
    assert anew.last_result.points == (0, 25, 0)


def test_an_open_table_that_version_4_ended_has_its_gains_and_its_places():
    game = rm.from_dict(rm.Game, load("stale_game_over.json", "version_4"))
    assert (game.scoreboard.gains, game.scoreboard.places) == ((800, -800, 0), (1, 2, 3))
    assert game == rm.replay(rm.from_dict(rm.Record, load("stale_record.json", "version_4")))


def test_a_deal_whose_standings_are_only_estimates_cannot_be_corrected():
    data = load("estimated_scoreboard.json", "version_4")
    board = rm.from_dict(rm.Scoreboard, data, formats=[Streak])
    check_round_trip(board)
    with pytest.raises(rm.IllegalActionError, match="stored by an earlier release"):
        rm.amend(board, -1, None)


def test_stored_rules_have_no_table_stakes_and_nor_has_a_file_that_was_printed_with_them():
    data = load("stale_record.json", "version_4")["setup"]["rules"] | {"version": 4}
    for rules in (data, data | {"type": "rules"}):
        format = rm.from_dict(rm.Rules, rules).format
        assert (format.all_in, format.table_stakes) == (True, False)
