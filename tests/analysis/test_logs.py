"""A log is reviewed as its record is, as far as its writer could see."""

import csv
import gzip
import io
import pickle
import random

import pytest
from hypothesis import given, settings, strategies as st

import rummy13 as rm
from rummy13 import analysis, bots
from rummy13._cli import main

RULES = [
    *map(rm.presets.named, ["points", "points_table", "pool_101_strict", "closed_joker"]),
    *map(rm.presets.named, ["deals_2", "seven_card", "ten_card"]),
    rm.Rules(play=rm.PlayRules(declare="two_steps"), scoring=rm.ScoringRules(grouping="submitted")),
    rm.Rules(play=rm.PlayRules(turn_limit=9)),
]
WORDS = {rm.DrawClosed: "draw", rm.DrawOpen: "take", rm.Discard: "discard", rm.Drop: "drop"}
LOG = """player,action,cards,time
me,hand,AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH 2C,
rival,hand,,
,cut,8S,
,open,QC,
me,draw,9C,9:00
me,discard,AS,9:01
rival,take,AS,9:02
rival,discard,3D,9:03
me,draw,5C,9:04
me,discard,9C,9:05
rival,draw,,9:06
rival,declare,4H,9:07
"""


def played(seed, rules, players, clumsiness):
    """A record of one deal, and each row of its log with whether only its own seat saw it."""
    rng, chips = random.Random(seed), {"chips": [80] * players} if rules is RULES[1] else {}
    game = start = rm.new_game(rules, players=players, seed=seed, **chips)
    rows = [((f"P{n}", "hand", str(rm.view(game, n).hand)), True) for n in range(players)]
    if cut := game._hidden.closed_cut or game._deal.cut_card:
        rows.append((("", "cut", str(cut)), False))
    rows, moves = [*rows, (("", "open", str(rm.view(game, 0).open_card)), False)], []
    while game.phase in ("draw", "discard", "submit") and (
        game.seq < 150 or game.phase == "submit"
    ):
        seen, word = rm.view(game, seat := game.to_act[0]), None
        action = bots.ExpertBot(drops=rng.random() < 0.5)(seen)
        if seen.phase != "submit" and rng.random() < clumsiness:
            action = rng.choice([a for a in rm.legal_actions(seen) if type(a) in list(WORDS)[:3]])
            if seen.phase == "discard" and rng.random() < 0.01:
                action = rm.Declare(action.card, [[card] for card in seen.hand - action.card])
                word = "wrong_show"
        game = rm.apply(game, seat, action).game
        moves.append(rm.Move(seat, action))
        card = rm.view(game, seat).drawn if seen.phase == "draw" else getattr(action, "card", None)
        if seen.phase != "submit":
            word = word or WORDS.get(type(action), "declare")
            rows.append(((f"P{seat}", word, str(card or "")), word == "draw"))
    return rm.Record(start=start, moves=moves), rows


def graded(review, seat):
    keys = "best", "loss", "value", "distance", "advice"
    rows = [row for row in review.rows if row["seat"] == seat and "submit" not in row["action"]]
    return [[row[key] for key in keys] for row in rows]


def check(record, rows, writer):
    whole, rules = analysis.review(record), record.start.rules
    seen = [(p, w, "" if hidden and p != f"P{writer}" else c) for (p, w, c), hidden in rows]
    found = analysis.review_log(seen, rules=rules)
    assert graded(found, writer) == graded(whole, writer)
    assert {(row["seat"], row["luck"]) for row in found.rows} <= {(writer, None)}
    for ours, real in zip(found.seats, whole.seats, strict=True):
        assert ours.luck is None
        assert ours.loss == (pytest.approx(real.loss) if ours.seat == writer else None)
        assert ours.result in (real.result, None)
    assert found.seats[writer].result is not None or whole.seats[writer].result >= 0
    return whole


@settings(max_examples=40 if rm.BACKEND == "compiled" else 2)
@given(st.integers(0, 10**9), st.sampled_from(RULES), st.sampled_from([0, 0.2, 0.9]))
def test_the_known_seat_is_graded_as_in_the_whole_review(seed, rules, clumsiness):
    players = 2 + seed % 3
    record, rows = played(seed, rules, players, clumsiness)
    whole = check(record, rows, seed // 3 % players)
    told = analysis.review_log([row for row, _ in rows], rules=rules)
    for ours, real in zip(told.seats, whole.seats, strict=True):
        assert (ours.result, ours.luck) == (real.result, pytest.approx(real.luck, abs=1e-9))


@pytest.mark.once
def test_so_it_is_through_reshuffles_and_drops():
    record, rows = played(3, rm.Rules(), 6, 0.97)
    assert rm.view(rm.replay(record), 0).reshuffles
    for writer in (0, 4):
        check(record, rows, writer)


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_no_made_up_card_reaches_the_user():
    found = analysis.review_log(rows_of(LOG.replace("rival,declare,4H", "rival,discard,4H")))
    assert [seat.result for seat in found.seats] == [0, 0]
    won = LOG[: LOG.index("me,draw")] + "me,draw,KD\nme,declare,2C"
    found = analysis.review_log(rows_of(won))
    assert [(seat.result, seat.luck) for seat in found.seats] == [(None, None)] * 2
    assert "seat 1  unknown  unknown  unknown" in str(found)
    assert "Seat 1 was caught, and paid an unknown price" in found.to_html()
    assert b"SeatResult" not in pickle.dumps(found)


def test_a_seat_that_is_caught_pays_for_its_own_cards():
    found = analysis.review_log(csv.DictReader(io.StringIO(LOG)))
    assert [seat.result for seat in found.seats] == [-27, 27]  # KS KH 2C 5C
    assert [row["distance"] for row in found.rows] == [1, 2, 2, 2]
    assert found.rows[1]["tags"] == {"player": "me", "time": "9:01"}
    assert "distance after" in found.to_html()


@pytest.mark.parametrize(
    "saved",
    [
        LOG.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        LOG.replace(",", "\t").encode("utf-16"),
        f"Club night\n\n{LOG.replace('player,action', 'Player, Action ')},,,\n".encode(),
        LOG.replace("me,draw,5C", "player,action,cards,time\n me ,Draw,5♣").encode(),
    ],
)
def test_a_log_as_people_save_it_reads_as_a_clean_one(tmp_path, capsys, saved):
    (path := tmp_path / "deal.txt.gz").write_bytes(gzip.compress(saved))
    clean = analysis.review_log(rows_of(LOG))
    assert analysis.review_log(path).rows == clean.rows
    assert (main(["review", str(path)]), capsys.readouterr().out) == (0, f"{clean}\n")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("take,AS", "take,QC", "line 8: the open card is AS, not QC"),
        ("discard,AS", "discard,AD", "line 7: 'me' cannot have held AD"),
        ("draw,5C", "draw,5C 6C", "line 10: draw takes 1 card, not 2"),
        ("me,draw,5C", "rival,draw,", "line 10: it is the move of 'me'"),
        ("me,draw,5C", "you,draw,5C", "line 10: 'you' has no hand row"),
        ("me,draw,5C", "me,discard,2S", "line 10: 'me' must draw, take or drop now"),
        ("me,draw,5C", "me,drew,5C", "line 10: there is no action 'drew': did you mean 'draw'"),
        ("KS KH 2C", "8S KH 8S", "line 4: the rows so far have 3 of 8S"),
        ("KS KH 2C", "5C KH 5C", "line 10: the closed deck cannot have had 5C"),
        ("KS KH 2C", "3D KH 3D", "line 9: 'rival' cannot have held 3D"),
        ("KS KH 2C", "KS KH", "line 2: hand takes 13 cards, not 12"),
        ("rival,hand", "me,hand", "line 3: an earlier row has given a hand for 'me'"),
        ("rival,take,AS", "rival,drop,", "line 9: the deal is over"),
        (",cut,8S,\n", "", "no cut row"),
        ("9:05", "9:05,late", "line 11: it has more cells than the header"),
        ("player,", "who,", "no header in the first 100 lines names the columns player"),
    ],
)
def test_what_cannot_have_happened_is_refused_with_its_line(tmp_path, old, new, message):
    (path := tmp_path / "deal.csv").write_text(LOG.replace(old, new))
    with pytest.raises(rm.RecordError, match=f"deal.csv: .*{message}"):
        analysis.review_log(path)


def test_a_name_is_the_same_however_its_accent_is_spelt():
    text = LOG.replace("rival,hand", "cafe\u0301,hand").replace("rival", "caf\u00e9")
    assert analysis.review_log(rows_of(text)).seats[1].result == 27


def test_an_unseen_card_may_be_a_question_mark_and_so_may_a_winners_finish_card():
    text = LOG.replace("rival,draw,", "rival,draw,?").replace("declare,4H", "declare,")
    assert analysis.review_log(rows_of(text)) == analysis.review_log(rows_of(LOG))


def test_made_up_cards_do_not_bar_a_rival_from_a_joker_that_they_may_not_know_of():
    rules = rm.presets.CLOSED_JOKER.replace(play={"open_joker": "first_card_only"})
    text = LOG.replace("rival,declare,4H", "rival,discard,4H")
    text += "me,draw,8H\nme,discard,8H\nrival,take,8H\n"
    assert len(analysis.review_log(rows_of(text), rules=rules).rows) == 6
