import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest
from dask.distributed import Client

import rummy13 as rm
from rummy13 import bots, simulation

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
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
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
