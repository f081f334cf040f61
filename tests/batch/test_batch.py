import hashlib
import random
import threading
import time
from concurrent.futures import CancelledError
from math import comb

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import rummy13 as rm
from rummy13 import batch
from rummy13._search import layouts, solver_for
from rummy13.batch import _chunks, _questions
from tests.processes import lets_go_of_the_gil, python
from tests.samples import random_hand, random_rules

HANDS, WILDS = batch.deal(60, seed=1)
POINTS = [
    rm.score(rm.Hand.from_codes(row), wild=wild) for row, wild in zip(HANDS, WILDS, strict=True)
]
TEXTS = [" ".join(str(rm.Card.from_code(code)) for code in row) for row in HANDS]
CALLS = [batch.score, batch.can_declare, batch.distance]


@pytest.fixture(autouse=True)
def _small_chunks(monkeypatch):
    """So that a few rows cross chunks and threads."""
    monkeypatch.setattr(_questions, "_CHUNK_ROWS", dict.fromkeys(_questions._CHUNK_ROWS, 7))
    monkeypatch.setattr(_questions, "_INTERPRETED_SLOWDOWN", 1)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("threads", [1, 3])
def test_each_row_gets_the_answer_for_its_hand(seed, threads):
    rng = random.Random(seed)
    rules = random_rules(rng)
    hands, wilds = zip(*(random_hand(rng, rules) for _ in range(16)), strict=True)
    codes = batch.to_codes(hands, rules=rules)
    assert batch.to_hands(codes[:, ::-1], rules=rules) == list(hands)
    for call, dtype in zip(CALLS, [np.int16, np.bool_, np.int16], strict=True):
        answers, single = (
            call(codes, wild=wilds, rules=rules, threads=threads),
            getattr(rm, call.__name__),
        )
        assert answers.dtype == dtype
        assert answers.tolist() == [
            single(h, wild=w, rules=rules) for h, w in zip(hands, wilds, strict=True)
        ]


FORMS = {
    **{str(t): lambda a, t=t: a.astype(t) for t in ["i1", "u2", ">i4", "i8", "u8", "O"]},
    "fortran": np.asfortranarray,
    "strided": lambda a: np.repeat(a, 2, axis=0)[::2],
    "reversed": lambda a: a[::-1].copy()[::-1],
    "read-only": lambda a: np.frombuffer(a.tobytes(), a.dtype).reshape(a.shape),
    "lists": lambda a: a.tolist(),
    "masked": np.ma.masked_array,
    "polars": pl.Series,
    "polars lists": lambda a: pl.Series(a.tolist()),
    "polars frame": pl.DataFrame,
    "arrow lists": lambda a: pa.array(a.tolist()),
    "arrow chunks": lambda a: pa.chunked_array([a[:9].tolist(), a[9:].tolist()]),
    "arrow slice": lambda a: pl.Series(np.concatenate([a[-2:], a])).to_arrow()[2:],
}


@pytest.mark.parametrize("form", FORMS)
def test_any_integer_array_will_do(form):
    assert batch.score(FORMS[form](HANDS), wild=FORMS[form](WILDS)).tolist() == POINTS


def test_memory_maps_go_in_and_out(tmp_path):
    np.save(tmp_path / "hands.npy", HANDS)
    out = np.lib.format.open_memmap(tmp_path / "out.npy", "w+", np.int32, (120,))[::2]
    assert batch.score(np.load(tmp_path / "hands.npy", mmap_mode="r"), wild=WILDS, out=out) is out
    assert out.tolist() == POINTS


@pytest.mark.parametrize(
    "wild", ["8", 8, np.int64(8), rm.Rank.EIGHT, rm.Card.parse("8S"), ["8"] * 60]
)
def test_one_wild_serves_every_row(wild):
    assert batch.score(HANDS, wild=wild).tolist() == [
        rm.score(h, wild=8) for h in batch.to_hands(HANDS)
    ]


@pytest.mark.parametrize("empty", [[], HANDS[:0]])
def test_no_hands_have_no_answers(empty):
    assert batch.score(empty, wild=[]).shape == batch.distance(empty, wild=None).shape == (0,)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("codes", "message"),
    [
        *[([code], f"{code} is no card code") for code in (53, 255, 256, -1, -256, 2**40)],
        ([0] * 3, "of AS, but the pack has only 2"),
        ([0] * 13, "13 of AS"),
        ([52] * 3, "of JK"),
    ],
)
def test_the_first_bad_row_is_named_on_any_number_of_threads(call, codes, message):
    hands = HANDS.astype(np.int64)
    hands[[16, 22, 59], : len(codes)] = codes
    for threads in (1, 4):
        with pytest.raises(rm.HandError, match=f"row 16: .*{message}") as caught:
            call(hands, wild=WILDS, threads=threads)
        assert caught.value.row == 16


def with_row_5(array, value):
    rows = array.tolist()
    rows[5] = value
    return rows


@pytest.mark.parametrize(
    ("hands", "wild"),
    [
        *[(HANDS, np.array(with_row_5(WILDS, code))) for code in (14, -1, 264)],
        *[(HANDS, form(with_row_5(WILDS, None))) for form in (list, pl.Series, pa.array)],
        (HANDS, pl.Series(with_row_5(WILDS.astype(str), None))),
        *[
            (form(with_row_5(HANDS, row)), WILDS)
            for form in (list, pl.Series, pa.array)
            for row in (None, [1, 2], [None, *range(12)])
        ],
        (pa.array(with_row_5(HANDS, None), pa.list_(pa.uint8(), 13)), WILDS),
        (np.ma.masked_equal(with_row_5(HANDS, [99, *range(12)]), 99), WILDS),
    ],
)
def test_a_hole_or_a_bad_wild_is_named_by_its_row(hands, wild):
    with pytest.raises(rm.HandError, match="row 5: "):
        batch.score(hands, wild=wild)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hands": HANDS[0]}, r"shape \(N, 13\)"),
        ({"hands": HANDS[:, :12]}, r"shape is \(60, 12\)"),
        ({"hands": None}, "shape"),
        ({"hands": HANDS + 0.5}, "integers, not float64"),
        ({"hands": HANDS > 5}, "integers, not bool"),
        ({"hands": ["AS"] * 60}, "row 0: got 1 card"),
        ({"hands": [*TEXTS[:7], None, *TEXTS[8:]]}, "row 7: its hand is missing"),
        ({"hands": pd.Series([*TEXTS[:59], "4X"])}, "row 59: cannot read"),
        ({"hands": pl.Series([*TEXTS[:3], None, *TEXTS[4:]])}, "row 3: its hand is missing"),
        ({"hands": pd.DataFrame(HANDS, dtype="Int64").shift()}, "row 0: a value is missing"),
        ({"wild": ["8"] * 30 + ["Z"] * 30}, "row 30: 'Z' is no wild"),
        ({"wild": WILDS[:5]}, "each of the 60 hands"),
        ({"out": np.empty(59, np.int16)}, "out must be"),
        ({"out": np.empty(60, np.int8)}, "out must be"),
        ({"out": np.broadcast_to(np.int16(0), 60)}, "out must be"),
        ({"threads": 0}, "threads must be"),
        ({"rules": rm.presets.PRACTICE}, "row 0: .*no wild joker"),
    ],
)
def test_a_bad_argument_is_refused(changes, message):
    with pytest.raises(rm.RummyError, match=message):
        batch.score(**{"hands": HANDS, "wild": WILDS} | changes)


def test_text_that_is_no_hand_is_named_by_its_row():
    with pytest.raises(rm.HandError, match="row 1: got 1 card"):
        batch.to_codes([str(batch.to_hands(HANDS)[0]), "AS"])


def test_dealt_rows_follow_their_specification_however_they_are_divided():
    key = int.from_bytes(hashlib.shake_256(b"rummy13/batch\0i1").digest(32))
    words = iter(np.random.PCG64(key).random_raw(14 * 60).tolist())
    for row, wild in zip(HANDS.tolist(), WILDS.tolist(), strict=True):
        pack = [code for code in range(53) for _ in range(2)]
        for step in range(14):
            pick = step + (next(words) >> 11) * (106 - step) // 2**53
            pack[step], pack[pick] = pack[pick], pack[step]
        assert (row, wild) == (pack[:13], pack[13] % 13 + 1)
    assert HANDS[0].tolist() == [8, 18, 7, 37, 10, 34, 3, 5, 49, 4, 2, 0, 10]
    many = batch.deal(20_000, seed=1, threads=2)
    out = (np.empty((10, 13), np.int64), np.empty(10, np.int8))
    batch.deal(10, seed=1, start=19_990, out=out)
    assert (many[0][:60] == HANDS).all()
    assert (out[0].tolist(), out[1].tolist()) == (many[0][-10:].tolist(), many[1][-10:].tolist())


def test_a_deal_follows_the_pack():
    rules = rm.Rules(
        pack=rm.Pack(decks=1, printed_jokers=0, wild_joker=False), melds=rm.MeldRules(hand_size=7)
    )
    hands, wilds = batch.deal(500, seed="x", rules=rules)
    assert (hands.shape, hands.max(), wilds.any()) == ((500, 7), 51, False)
    assert all(len(set(row)) == 7 for row in hands.tolist())


def share_with_a_pure_sequence():
    """By counting: the ways to hold n cards of one suit with no run, multiplied out."""
    suit = np.zeros(27, object)
    for held in range(1 << 13):
        line = held | (held & 1) << 13
        if not line & line >> 1 & line >> 2:
            ranks = held.bit_count()  # each is one card in two ways, or both copies
            for pairs in range(ranks + 1):
                suit[ranks + pairs] += comb(ranks, pairs) * 2 ** (ranks - pairs)
    ways = np.array([1, 2, 1], object)
    for _ in range(4):
        ways = np.convolve(ways, suit)
    return 1 - ways[13] / comb(106, 13)


@pytest.mark.once
def test_dealt_hands_hold_a_pure_sequence_as_often_as_counting_says():
    assert round(share_with_a_pure_sequence(), 5) == 0.36599
    hands, wilds = batch.deal(1_000_000, seed=2, threads=2)
    held = np.zeros((len(hands), 53), bool)
    np.put_along_axis(held, hands.astype(int), True, axis=1)
    suits = held[:, :52].reshape(-1, 4, 13)[:, :, [*range(13), 0]]
    share = (suits[:, :, :-2] & suits[:, :, 1:-1] & suits[:, :, 2:]).any(axis=(1, 2)).mean()
    assert share == pytest.approx(0.36599, abs=0.0015)  # three standard errors
    assert (wilds == 1).mean() == pytest.approx(10 / 106, abs=0.001)


@pytest.mark.skipif(rm.BACKEND != "compiled", reason="interpreted code needs the GIL")
def test_the_search_runs_without_the_gil():
    hands, wilds = batch.deal(200_000, seed=1)
    arguments = (layouts.DISTANCE, hands.tobytes(), wilds.tobytes())
    assert lets_go_of_the_gil(solver_for(rm.Rules()).answer_rows, *arguments)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_call(threads):
    code = f"""
import signal, threading, numpy as np
from rummy13 import batch
signal.signal(signal.SIGINT, signal.default_int_handler)
hands = np.broadcast_to(batch.deal(1, seed=1)[0], (10**9, 13))
threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
batch.distance(hands, wild=1, threads={threads})
"""
    assert b"KeyboardInterrupt" in python("-c", code, timeout=60).stderr


def test_slow_hands_pause_for_ctrl_c_within_a_chunk():
    rules = rm.presets.TWENTY_ONE_CARD.replace(melds={"ace": "wraps"})
    hands, wilds = batch.deal(20_000 if rm.BACKEND == "compiled" else 300, seed=1, rules=rules)

    def pause():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solver_for(rules).answer_rows(layouts.OUTS, hands.tobytes(), wilds.tobytes(), pause)


def test_a_job_that_is_given_up_stops_its_other_threads():
    started, stopped = threading.Event(), []

    def work(chunk, pause):
        if chunk.start == 0:
            started.wait()
            raise KeyboardInterrupt
        started.set()
        with pytest.raises(CancelledError):  # noqa: PT012
            for _ in range(5_000):
                time.sleep(0.001)
                pause()
        stopped.append(chunk.start)

    with pytest.raises(KeyboardInterrupt):
        _chunks.in_chunks(work, 2, 1, threads=2)
    assert stopped == [1]


@pytest.mark.parametrize("kind", [pl.Categorical, pl.Enum(list(map(str, range(14)))), pl.String])
def test_a_polars_column_of_text_serves_as_wilds_in_any_form(kind):
    column = pl.Series(list(map(str, WILDS.tolist())), dtype=kind)
    arrow = pa.chunked_array(column)  # its text is Arrow's string_view
    halves = pa.chunked_array(
        [pa.chunked_array(part).chunk(0) for part in (column[:9], column[9:])]
    )
    for wilds in (column, column.to_arrow(), arrow, arrow.chunk(0), halves, pa.table({"w": arrow})):
        assert batch.score(HANDS, wild=wilds).tolist() == POINTS
    with pytest.raises(rm.HandError, match="row 3: its wild is missing"):
        batch.score(HANDS, wild=pa.chunked_array(column.scatter(3, None)))


def masked_in_row_3(array):
    mask = np.zeros(array.shape, bool)
    mask[3, ...].flat[0] = True
    return np.ma.masked_array(array, mask)


def in_chunks(values):
    return pa.chunked_array(
        [pa.array(part).dictionary_encode() for part in (values[:9], values[9:])]
    )


HOLED = masked_in_row_3(HANDS).tolist()
HOLED_WILDS = masked_in_row_3(WILDS).tolist()


@pytest.mark.parametrize(
    ("hands", "wild"),
    [
        (HANDS, in_chunks(HOLED_WILDS)),
        (HANDS, in_chunks([wild and str(wild) for wild in HOLED_WILDS])),
        (HANDS, list(masked_in_row_3(WILDS))),
        (HANDS, masked_in_row_3(WILDS.astype(str))),
        *[(HANDS, pd.Series(HOLED_WILDS, dtype=kind)) for kind in (None, "Int8", "category")],
        (list(masked_in_row_3(HANDS)), WILDS),
        (masked_in_row_3(HANDS.astype(object)), WILDS),
        *[(form(HOLED), WILDS) for form in (list, pa.array, pl.Series, pd.DataFrame)],
        (pa.array(HOLED).to_pandas(), WILDS),
        (np.asarray(pa.array(HOLED)), WILDS),
        (pa.array(HOLED, pa.list_(pa.uint8(), 13)), WILDS),
        (pa.table({str(n): in_chunks([row[n] for row in HOLED]) for n in range(13)}), WILDS),
    ],
)
def test_a_missing_value_is_never_scored_and_its_own_row_is_named(hands, wild):
    with pytest.raises(rm.HandError, match=r"row 3: .*missing"):
        batch.score(hands, wild=wild)


def test_a_dictionary_column_with_no_null_is_read():
    assert batch.score(HANDS, wild=in_chunks(WILDS.tolist())).tolist() == POINTS


@pytest.mark.parametrize(
    "form",
    [
        pa.array,
        in_chunks,
        pl.Series,
        pd.Series,
        np.array,
        lambda texts: pa.array([text.split() for text in texts]),
        lambda texts: pl.Series([text.split() for text in texts]),
        lambda texts: pd.DataFrame([text.split() for text in texts]),
        lambda texts: pl.DataFrame([text.split() for text in texts], orient="row"),
    ],
)
def test_any_column_of_text_becomes_codes(form):
    texts = [str(hand) for hand in batch.to_hands(HANDS)]
    assert (batch.to_codes(form(texts)) == np.sort(HANDS)).all()


def test_a_null_in_a_column_of_text_is_named():
    with pytest.raises(rm.HandError, match="row 1: its hand is missing"):
        batch.to_codes(pa.array([str(rm.Hand.from_codes(HANDS[0])), None]))


@pytest.mark.parametrize("column", [list, np.array, pd.Series, pl.Series, pa.array])
def test_a_column_of_text_goes_in_as_it_is(column):
    texts, wilds = [*TEXTS[:-1], TEXTS[-1].replace(" ", ", ")], [str(wild) for wild in WILDS]
    assert batch.score(column(texts), wild=column(wilds)).tolist() == POINTS
    assert (batch.to_codes(column(texts)) == np.sort(HANDS)).all()


def test_so_do_hands_and_a_frame_of_pandas_own_integers():
    assert batch.score(batch.to_hands(HANDS), wild=WILDS).tolist() == POINTS
    frame = pd.DataFrame(HANDS, dtype="Int64").astype({0: "UInt8", 1: "int32"})
    assert batch.score(frame, wild=pd.Series(WILDS, dtype="Int64")).tolist() == POINTS
