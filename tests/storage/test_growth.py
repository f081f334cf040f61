"""The library changes, and what was stored stays as it was."""

import json

import attrs
import pytest

import rummy13 as rm
from rummy13._hands.best import as_shown
from rummy13._storage.shapes import SHAPES
from tests.formats import FirstTo
from tests.game.tables import GROUPS, Table
from tests.storage.test_golden import VERSIONS, load
from tests.values import check_round_trip

pytestmark = pytest.mark.once


def without_each_key(data):
    for key, value in data.items():
        yield key, {other: data[other] for other in data if other != key}
        for inner, less in without_each_key(value) if isinstance(value, dict) else ():
            yield inner, data | {key: less}


@pytest.mark.parametrize("version", VERSIONS)
def test_an_option_takes_its_default_only_in_data_from_before_it(version):
    data = load("pool_rules.json", version)
    assert rm.from_dict(rm.Rules, data).melds.loose_jokers is False
    for part in attrs.fields_dict(rm.Rules).keys() & data.keys():
        for key, less in without_each_key(data[part]):
            with pytest.raises(rm.RummyError, match=key):
                rm.from_dict(rm.Rules, data | {part: less})


@pytest.mark.parametrize("version", VERSIONS)
def test_a_game_in_its_second_deal_keeps_its_totals_when_scoring_changes(version, monkeypatch):
    def dearer(*arguments):
        shown = as_shown(*arguments)
        return attrs.evolve(shown, points=min(shown.points + 1, 80))

    monkeypatch.setattr("rummy13._game.scoring.as_shown", dearer)
    game = rm.from_dict(rm.Game, load("pool_game_draw.json", version))
    game = rm.apply(game, game.to_act[0], rm.DrawClosed()).game
    assert game.scoreboard.totals == game.last_result.points == (0, 65, 80)
    with pytest.raises(rm.RecordError, match=r"were \[0, 65, 80\], but are now \[0, 66, 80\]"):
        rm.replay(rm.from_dict(rm.Record, load("pool_record.json")))


def test_a_clients_message_keeps_its_version_when_storage_moves_on():
    assert rm.to_dict(rm.Drop())["version"] == 1 < rm.to_dict(rm.Rules())["version"]


def with_fine(fine):
    """A release of a user's format, in which the winner of each deal is fined."""

    @attrs.frozen
    class Club(FirstTo):
        def settle(self, standings, deal):
            totals = [total + fine * (n == deal.winner) for n, total in enumerate(standings.totals)]
            return standings.replace(totals=totals)

    return Club


def test_a_change_to_a_users_format_stops_no_game_from_opening():
    table = Table(2, format=with_fine(5)())
    moves = [rm.Move(0, rm.Drop()), rm.Move(None, rm.NextDeal())]
    for move in moves:
        table.game = rm.apply(table.game, move.seat, move.action).game
    later = {"formats": [with_fine(7)]}
    game = rm.from_dict(rm.Game, rm.to_dict(table.game), **later)
    assert game.scoreboard.totals == (20, 5)
    assert rm.apply(game, 1, rm.Drop()).game.scoreboard.totals == (27, 25)

    data = rm.to_dict(rm.Record(setup=table.game.setup, moves=moves))
    record = rm.from_dict(rm.Record, data, **later)
    with pytest.raises(rm.RecordError, match=r"totals were \[20, 5\], but are now \[20, 7\]"):
        rm.replay(record)
    assert rm.to_dict(record) == data
    anew = rm.Record(setup=record.setup, moves=record.moves)
    assert rm.replay(anew).scoreboard.totals == (20, 7)


def test_a_record_keeps_each_result_and_the_release_that_stored_it():
    moves = [rm.Move(0, rm.DrawClosed()), rm.Move(0, rm.Declare("QS", GROUPS))]
    data = rm.to_dict(rm.Record(setup=Table().game.setup, moves=moves))
    assert data["library"] == rm.__version__
    assert [(end["move"], end["points"]) for end in data["results"]] == [(2, [0, 25, 80])]
    assert rm.replay(rm.from_dict(rm.Record, data | {"moves": data["moves"][:1]})).seq == 1
    assert rm.replay(rm.from_dict(rm.Record, data | {"results": []})).seq == 2

    data["moves"][1]["action"]["groups"] = [GROUPS.replace("|", "").split()]
    with pytest.raises(rm.RecordError, match="the deal ended, but now goes on"):
        rm.replay(rm.from_dict(rm.Record, data))
    old = rm.to_dict(rm.from_dict(rm.Record, load("pool_record.json", "version_1")))
    assert (old["library"], old["results"]) == ("0.1.0", [])


def extended(cls):
    return attrs.make_class(
        "Extended",
        {"extra": attrs.field(default=1, type=int)} if hasattr(cls, "settle") else {},
        bases=(cls,),
        frozen=True,
        kw_only=True,
    )


@pytest.mark.parametrize(
    ("cls", "parts"),
    [
        (extended(rm.Rules), {}),
        (rm.Rules, {"pack": extended(rm.Pack)()}),
        (rm.Rules, {"melds": extended(rm.MeldRules)()}),
        (rm.Rules, {"scoring": extended(rm.ScoringRules)()}),
        (rm.Rules, {"play": extended(rm.PlayRules)()}),
        (rm.Rules, {"format": rm.Points(drops=extended(rm.DropTable)())}),
        (rm.Rules, {"format": rm.Pool(reentry=extended(rm.Reentry)())}),
        (rm.Rules, {"format": FirstTo(drops=extended(rm.DropTable)())}),
    ],
)
def test_a_subclass_that_would_come_back_as_its_parent_is_not_stored(cls, parts):
    game = rm.new_game(cls(**parts), players=2, seed=1)
    for value in (game, game.scoreboard, game.setup):
        with pytest.raises(rm.RulesError, match="Extended cannot be stored in the place of"):
            rm.to_dict(value)


def test_a_subclass_of_a_format_is_a_format_of_ones_own():
    cls = extended(rm.Pool)
    rules = rm.Rules(format=cls(extra=2))
    assert rm.from_dict(rm.Rules, json.loads(json.dumps(rm.to_dict(rules))), formats=[cls]) == rules


def test_a_long_score_sheet_comes_back_equal():
    board = rm.new_scoreboard(rm.presets.PRACTICE, players=2)
    for number in range(1, 258):
        board = rm.settle(board, ["won", number % 80])
        if number in (127, 128, 129, 256, 257):
            check_round_trip(board)


def test_a_private_field_is_stored_under_its_name_only_where_that_is_meant():
    stored_by_alias = {
        "_lost_first_drop",
        "_forfeited_by_leaving",
        "_seed",
        "_chips_added",
        "_quit",
        "_counted",
        "_values",
        "_other_charges",
        "_stacked",
        "_deal_seed",
    }
    for name in rm.__all__:
        cls = getattr(rm, name)
        if (
            isinstance(cls, type)
            and attrs.has(cls)
            and cls not in (*SHAPES, rm.Hand, rm.History, rm.Step)
        ):
            fields = [field for field in attrs.fields(cls) if field.init]
            private = {field.name for field in fields if field.name.startswith("_")}
            assert private <= stored_by_alias, "give it a shape"


def test_a_record_that_cannot_be_replayed_is_not_stored_but_one_that_was_still_opens():
    setup, moves = Table().game.setup, [rm.Move(0, rm.DrawClosed()), rm.Move(1, rm.Drop())]
    with pytest.raises(rm.RecordError, match="move 2 cannot be replayed"):
        rm.to_dict(rm.Record(setup=setup, moves=moves))
    data = rm.to_dict(rm.Record(setup=setup, moves=moves[:1]))
    data["moves"].append({"seat": 1, "action": {"type": "drop"}, "tags": None})
    assert rm.to_dict(rm.from_dict(rm.Record, data)) == data
