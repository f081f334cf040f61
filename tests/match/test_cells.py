"""Entries as scorekeepers and spreadsheets write them."""

from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rummy13 as rm

pytestmark = pytest.mark.once
BOARD = rm.new_scoreboard(rm.presets.POOL_101, players=3)


@pytest.mark.parametrize(
    ("cell", "outcome", "points"),
    [
        *[
            (cell, "scored", 12)
            for cell in ("12", " 12 ", "12.0", "12,00", 12.0, np.float32(12), Decimal(12))
        ],
        *[
            (cell, "scored", 80)
            for cell in ("Full Count", "full_count", "FULL-COUNT", "80 full count")
        ],
        *[(cell, "first_drop", 20) for cell in ("First Drop", "first-drop", "20 first  drop")],
        ("Wrong\u00a0Show", "wrong_show", 80),
    ],
)
def test_a_cell_reads_as_a_clean_entry_does(cell, outcome, points):
    deal = rm.settle(BOARD, ["Winner", cell, 5]).history[0]
    assert (deal.outcomes, deal.points) == (("won", outcome, "scored"), (0, points, 5))


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        *[(cell, "whole number") for cell in (12.5, "-5", float("inf"), Decimal("NaN"))],
        *[(cell, "cannot score") for cell in ("12.5", "1.000", "12 13")],
        *[(cell, "needs an entry") for cell in (float("nan"), pd.NA, "", np.ma.masked)],
        ("drop", "first_drop or middle_drop"),
        ("25 first drop", "that costs 20"),
        ("81", "the cap is 80"),
    ],
)
def test_a_cell_that_could_mean_two_things_is_refused(cell, message):
    with pytest.raises(rm.IllegalActionError, match=message):
        rm.settle(BOARD, ["won", cell, 5])


def test_a_full_count_needs_a_cap():
    board = rm.new_scoreboard(rm.Rules(scoring=rm.ScoringRules(cap=None)), players=2)
    with pytest.raises(rm.IllegalActionError, match="no cap"):
        rm.settle(board, ["won", "full count"])


@pytest.mark.parametrize(
    "row",
    [
        *[["won", 7, blank] for blank in (None, float("nan"), pd.NA, "", "-", "Out", np.ma.masked)],
        pd.Series(["won", 7.0, np.nan]),
        pl.Series(["won", "7", None]),
        pa.array(["won", "7", None]),
        np.array(["won", "7", ""]),
    ],
)
def test_any_empty_cell_will_do_for_a_seat_that_is_out(row):
    assert rm.settle(rm.leave(BOARD, 2), row).totals == (0, 7, 0)


def three_seats(**play):
    return rm.new_scoreboard(rm.presets.DEALS_2.replace(play=play), players=3)


@pytest.mark.parametrize("row", [[0, 10, 80], ["0", 10.0, "wrong_show"]])
def test_the_only_seat_with_0_wins_where_every_deal_has_a_winner(row):
    board = rm.settle(three_seats(), row)
    assert (board.chips, board.wins) == ((250, 150, 80), (1, 0, 0))
    assert rm.settle(three_seats(), row, no_winner=True).chips == (160, 150, 80)


def test_nobody_wins_a_deal_that_a_wrong_show_ended():
    board = rm.settle(three_seats(wrong_show="ends_deal"), [0, 10, "wrong_show"])
    assert (board.chips, board.wins) == ((160, 150, 80), (0, 0, 0))


@pytest.mark.parametrize(
    ("play", "row", "cause"),
    [
        ({}, [30, 10, 20], "none has 0"),
        ({}, [30, 10, "wrong_show"], "none has 0"),
        ({}, [0, "first_drop", 0.0], "2 seats have 0"),
        ({"turn_limit": 50}, [0, 10, 80], "can end with no winner"),
        ({"wrong_show": "ends_deal"}, [0, 10, 80], "can end with no winner"),
    ],
)
def test_any_other_row_with_no_winner_must_say_so(play, row, cause):
    with pytest.raises(rm.IllegalActionError, match=f"{cause}.*no_winner=True") as caught:
        rm.settle(three_seats(**play), row)
    assert caught.value.code == "doubtful_winner"
    assert rm.settle(three_seats(**play), row, no_winner=True).wins == (0, 0, 0)


def test_no_winner_cannot_go_with_a_winner():
    with pytest.raises(rm.IllegalActionError, match="seat 1 won"):
        rm.settle(BOARD, [0, "won", 5], no_winner=True)


@pytest.mark.parametrize(
    "labelled",
    [
        lambda items: pd.DataFrame([items]),
        lambda items: pl.DataFrame([items], orient="row"),
        lambda items: pa.table({str(n): [item] for n, item in enumerate(items)}),
        lambda items: dict(enumerate(items)),
    ],
)
@pytest.mark.parametrize(
    ("call", "items"),
    [
        (lambda given: rm.settle(BOARD, given), ["won", 35, 60]),
        (rm.Hand.from_codes, [7, 8, 9]),
        (lambda given: rm.ScoringRules(values=given), [5] * 13),
        (rm.Hand, ["AS", "2S"]),
        (rm.SubmitGroups, ["AS 2S", "3S 4S"]),
        (rm.NextDeal, ["AS", "2S"]),
    ],
)
def test_a_frame_or_a_mapping_is_never_read_as_its_labels(labelled, call, items):
    assert call(pd.Series(items)) == call(items)
    with pytest.raises(rm.RummyError, match=r"a data frame|a mapping"):
        call(labelled(items))
