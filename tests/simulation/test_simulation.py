import multiprocessing
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import factorial

import attrs
import numpy as np
import pandas as pd
import polars as pl
import pytest
from dask.distributed import Client

import rummy13 as rm
from rummy13 import bots, simulation
from tests.game.tables import COSTS_25, READY

pytestmark = pytest.mark.once


def quitter(seen, seed):
    return rm.Drop()


def staller(seen, seed):
    return rm.DrawOpen() if seen.phase == "draw" else rm.Discard(seen.drawn)


def test_seats_rotate_and_the_intervals_are_the_textbook_ones():
    # Whoever has seat 0 drops, so each wins half, and pays 20 or 0.
    report = simulation.run(rm.Rules(), [quitter, quitter], matches=100, seed=1)
    for bot in report.bots:
        assert (bot.name, bot.wins, bot.deals) == ("quitter", 50, 100)
        rate, points = bot.win_rate, bot.mean_points
        assert (rate.low, rate.value, rate.high) == pytest.approx((0.4038, 0.5, 0.5962), abs=1e-4)
        assert (points.value, points.high) == pytest.approx(
            (10, 10 + 1.96 * 10 / 99**0.5), abs=1e-3
        )


def test_each_result_goes_to_the_bot_that_earned_it():
    report = simulation.run(rm.presets.DEALS_2, [quitter, staller, quitter], matches=7, seed=1)
    assert [(bot.wins, bot.mean_points.value) for bot in report.bots][1] == (7, 0)


def test_bots_that_differ_only_in_settings_are_told_apart():
    table = [bots.DistanceBot(drop_distance=1), bots.DistanceBot(), bots.RandomBot()]
    assert [bot.name for bot in simulation.run(rm.Rules(), table, matches=1, seed=1).bots] == [
        *["DistanceBot(drop_distance=1)", "DistanceBot(drop_distance=5)", "RandomBot"]
    ]


def test_a_shared_win_is_divided():
    report = simulation.run(rm.presets.DEALS_2, [quitter, quitter], matches=3, seed=1)
    assert [bot.wins for bot in report.bots] == [1.5, 1.5]


def test_a_run_always_ends_and_says_what_it_cut_short():
    report = simulation.run(rm.Rules(), [staller, staller], matches=2, seed=1, max_turns=10)
    assert (report.cut_short, report.bots[0].win_rate, report.bots[0].mean_points) == (
        2,
        None,
        None,
    )
    assert str(report).splitlines()[1].split() == ["staller", "-", "-", "-", "-"]
    endless = simulation.run(
        rm.presets.PRACTICE, [quitter, staller], matches=2, seed=1, max_deals=4
    )
    assert (endless.cut_short, endless.bots[0].deals) == (2, 8)


def test_the_report_is_the_same_here_on_a_process_pool_and_on_a_dask_cluster():
    def run(executor):
        table = [bots.DistanceBot(), bots.PointsBot(), bots.RandomBot()]
        return simulation.run(rm.presets.DEALS_2, table, matches=8, seed="x", executor=executor)

    here = run(None)
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert run(pool) == here
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as client:
        assert run(client.get_executor()) == here
    assert sum(bot.wins for bot in here.bots) == pytest.approx(8)


def test_progress_is_shown_only_when_asked_for(capsys):
    for progress in (False, True):
        simulation.run(rm.Rules(), [quitter, quitter], matches=3, seed=1, progress=progress)
        assert ("matches" in capsys.readouterr().err) == progress


@pytest.mark.parametrize(
    ("table", "matches", "message"),
    [
        ([quitter], 1, "players must be"),
        ([bots.PointsBot] * 2, 1, "an instance"),
        ([quitter] * 2, 0, "matches"),
    ],
)
def test_a_run_that_makes_no_sense_is_refused(table, matches, message):
    with pytest.raises(rm.RulesError, match=message):
        simulation.run(rm.Rules(), table, matches=matches, seed=1)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_run_goes_through_every_seating_equally(players):
    matches = 2 * factorial(players)
    report = simulation.run(
        rm.Rules(), [quitter] * players, matches=matches, seed=1, keep_rows=True
    )
    seatings = pd.DataFrame(report.rows).groupby("match")["bot"].agg(tuple).value_counts()
    assert (len(seatings), set(seatings)) == (factorial(players), {2})


def by_the_open_card(seen, seed):
    """A bot whose luck is all in the cards: it drops if the open card is a spade or a heart."""
    return rm.Drop() if seen.turns or seen.open_card.code < 26 else rm.Timeout()


def test_duplicate_matches_share_their_cards_and_their_intervals_respect_that():
    pair = [by_the_open_card, by_the_open_card]
    plain, paired = (
        simulation.run(rm.Rules(), pair, matches=200, seed=1, duplicate=duplicate, keep_rows=True)
        for duplicate in (False, True)
    )
    assert attrs.astuple(paired.bots[0].mean_chips) == (0, 0, 0)
    assert (
        paired.bots[0].win_rate.high - 0.5
        < 0.02
        < plain.bots[0].win_rate.high - plain.bots[0].win_rate.value
    )
    rows = (
        pl.DataFrame(paired.rows).group_by("cards", "seat").agg(pl.col("outcome", "bot").n_unique())
    )
    assert (len(rows), set(rows["outcome"]), set(rows["bot"])) == (200, {1}, {2})


def test_chips_a_deal_are_those_of_the_rows_with_a_set_of_matches_as_the_sample():
    table, rules = [by_the_open_card, quitter, staller], rm.Rules(format=rm.Points(point_value=3))
    report = simulation.run(rules, table, matches=90, seed=1, duplicate=True, keep_rows=True)
    frame = pd.DataFrame(report.rows)
    sets = frame[frame["bot"] == 0].groupby("cards")["chips"].mean()
    chips = report.bots[0].mean_chips
    assert (chips.value, chips.high) == pytest.approx(
        (sets.mean(), sets.mean() + 1.96 * sets.sem()), abs=1e-2
    )
    assert simulation.run(rm.presets.POOL_101, table, matches=2, seed=1).bots[0].mean_chips is None


def cheat(seen, seed):
    return rm.Discard("AS") if seen.open_card.code < 5 else rm.Drop()


def test_an_illegal_move_names_the_bot_the_match_and_how_to_replay_it():
    def message(**options):
        with pytest.raises(rm.IllegalActionError) as caught:
            simulation.run(rm.Rules(), [quitter, cheat], seed=1, duplicate=True, **options)
        assert caught.value.code == "wrong_phase"
        return str(caught.value)

    first = message(matches=200)
    start = int(re.search(r"match (\d+), with bots\[1\], cheat, .*start=\1, matches=1", first)[1])
    assert start > 0
    assert message(start=start, matches=1) == first


def needs_a_file(path, seen, seed):
    return rm.parse_action(path.read_text())


def test_on_dask_a_rerun_does_not_return_the_last_runs_error(tmp_path):
    table = [partial(needs_a_file, tmp_path / "move")] * 2
    with Client(
        processes=False, n_workers=1, dashboard_address="127.0.0.1:0", silence_logs=50
    ) as client:
        with pytest.raises(FileNotFoundError) as kept:
            simulation.run(rm.Rules(), table, matches=1, seed=1, executor=client.get_executor())
        (tmp_path / "move").write_text("drop")
        report = simulation.run(
            rm.Rules(), table, matches=1, seed=1, executor=client.get_executor()
        )
    assert (report.cut_short, "match 0" in kept.value.__notes__[0]) == (0, True)


class SamePrice(rm.Points):
    def price(self, deal):
        return deal.points


@pytest.mark.skipif(rm.BACKEND != "compiled", reason="minutes, when interpreted")
def test_a_play_out_in_compiled_code_agrees_with_one_through_the_engine():
    quick, slow = (
        simulation.play_out(
            COSTS_25, wild="8", players=3, deals=deals, seed=1, rules=rm.Rules(format=format)
        )
        for format, deals in [(rm.Points(point_value=2), 4_000), (SamePrice(point_value=2), 500)]
    )
    for a, b in [(quick.win_rate, slow.win_rate), (quick.mean_chips, slow.mean_chips)]:
        assert abs(a.value - b.value) < 1.5 * (b.high - b.value)
    assert not quick.should_drop


def test_a_hand_that_is_already_a_show_always_wins_its_play_out():
    found = simulation.play_out(READY, wild="8S", deals=30, seed=1)
    assert (found.win_rate.value, found.should_drop) == (1, False)
    assert found.mean_chips.low < 66.6 < found.mean_chips.high  # a dealt hand's mean score
    with pytest.raises(rm.HandError, match="no card that is left"):
        simulation.play_out(READY.replace("2S", "AS"), wild="AS", seed=1)


def test_a_play_out_prices_the_drop_too_and_deals_in_seats_with_no_chips():
    class Tenfold(rm.Points):
        def price(self, deal):
            return [10 * points for points in deal.points]

    def found(format):
        poor = "AS AS 5S 9S 2H 2H 6H 10H 3D 7D JD 4C KC"
        return simulation.play_out(poor, wild="8S", deals=6, seed=1, rules=rm.Rules(format=format))

    table = {"deals": None, "open_seats": True, "min_chips": 80, "all_in": False}
    dear = found(Tenfold(**table, drops=rm.DropTable(first=81)))
    assert dear.mean_chips.value < -81
    assert not dear.should_drop  # no hand costs more than 80


def test_a_bot_that_makes_no_decision_is_an_error_and_not_an_endless_run():
    with pytest.raises(rm.IllegalActionError, match=r"sit_out leaves.*bots\[0\]"):
        simulation.run(
            rm.presets.POINTS_TABLE, [lambda *_: rm.SitOut(), quitter], matches=1, seed=1
        )


def test_a_bot_may_hold_an_array():
    @attrs.frozen
    class Weighted:
        weights = attrs.field()

        def __call__(self, seen, seed):
            return rm.Drop()

    table = [Weighted(np.zeros(3)), Weighted(np.zeros(3))]
    assert simulation.run(rm.Rules(), table, matches=1, seed=1).bots[0].name == "Weighted"


def test_kept_records_replay_to_the_rows_and_name_the_bots():
    pair = [bots.PointsBot(), bots.RandomBot()]
    options = {"matches": 4, "seed": 1, "max_turns": 400}
    report = simulation.run(rm.presets.DEALS_2, pair, **options, keep_rows=True, keep_records=True)
    assert [record.tags["match"] for record in report.records] == [0, 1, 2, 3]
    boards = [rm.replay(record).scoreboard for record in report.records]
    assert len(report.rows) == 16
    for row in report.rows:
        assert boards[row["match"]].history[row["deal"] - 1].points[row["seat"]] == row["points"]
        assert report.records[row["match"]].tags[f"seat_{row['seat']}"] == row["name"]
    assert simulation.run(rm.presets.DEALS_2, pair, **options).records == ()
