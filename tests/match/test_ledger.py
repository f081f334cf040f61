"""The two laws of the score sheet, over random evenings, and what it adds up."""

import json
import random
from functools import partial

import attrs
import pytest

import rummy13 as rm
from tests.formats import Streak

pytestmark = pytest.mark.once


@attrs.frozen(kw_only=True)
class BuyBack(rm.Deals):
    """It takes an ante, and sells chips to a seat that has run out."""

    def settle(self, standings, deal):
        anted = [held - (seat in standings.active) for seat, held in enumerate(standings.chips)]
        after = super().settle(standings.replace(chips=tuple(anted)), deal)
        broke = [seat for seat in standings.active if seat not in after.active + after.finished]
        return after.replace(offers=tuple(rm.Offer(seat=n, total=0, chips=50) for n in broke))


FORMATS = [
    rm.presets.POINTS_TABLE.format.replace(chips=150, min_chips=30, point_value=2, rake=10),
    rm.Points(deals=None, chips=50, open_seats=True),
    rm.Points(deals=8, chips=200, all_in=True, rake=7),
    rm.Pool(limit=120, reentry=rm.Reentry(times=2, min_players=1)),
    rm.Deals(deals=3, tie="extra_deal"),
    BuyBack(deals=9, chips=90, all_in=True),
    Streak(),
]


def any_row(rng, board):
    losses = [0, 20, 20, 40, 80, "first_drop", "middle_drop", "wrong_show", "forfeit"] * 2
    row = [rng.choice([*losses, "leave"]) if n in board.active else None for n in range(4)]
    if board.active and rng.random() < 0.9:
        row[rng.choice(board.active)] = "won"
    return {"deal": row, "no_winner": "won" not in row}


def any_line(rng, board):
    """A call that takes a scoreboard, and may be refused."""
    seat = rng.choice(board.reentry_offers or range(4))
    if board.reentry_offers and rng.random() < 0.8:
        return partial(rm.reenter, seat=seat, accept=rng.random() < 0.7)
    others = [
        partial(rm.leave, seat=seat),
        *[partial(rm.join, seat=seat, chips=rng.choice([None, 0, 75]))] * 3,
        partial(rm.add_chips, seat=seat, chips=60),
        partial(rng.choice([rm.sit_in, rm.sit_in, rm.sit_out]), seat=seat),
    ]
    if rng.random() < 0.02:
        return partial(rm.end_match, winners=board.active[: rng.randrange(3)])
    return partial(rm.settle, **any_row(rng, board)) if rng.random() < 0.6 else rng.choice(others)


def evening(rng, format):
    """Each call that was taken, and the scoreboard before each and after the last."""
    totals = rng.choice([None, [0, 10, 30, 31]])
    calls, boards = [], [rm.new_scoreboard(rm.Rules(format=format), players=4, totals=totals)]
    for _ in range(rng.randrange(5, 25)):
        try:
            boards.append((call := any_line(rng, boards[-1]))(boards[-1]))
            calls.append(call)
        except rm.IllegalActionError:
            pass
    return calls, boards


def stored(board):
    data = json.loads(json.dumps(rm.to_dict(board)))
    return rm.from_dict(rm.Scoreboard, data, formats=[BuyBack, Streak])


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: type(format).__name__)
def test_every_chip_is_accounted_for_however_the_sheet_is_trimmed_and_stored(format):
    for seed in range(25):
        calls, boards = evening(rng := random.Random(seed), format)
        short, is_open = boards[0], boards[0].standings.open_seats
        opening, gains = 0 if is_open else sum(short.chips or ()), [0] * 4
        for call, before, whole in zip(calls, boards, boards[1:], strict=False):
            short = stored(rm.trim_history(call(short), keep=rng.randrange(4)))
            books = short.standings
            assert (books, short.places) == (whole.standings, whole.places)
            assert short.is_over == whole.is_over
            held = sum(books.chips or ()) + books.chips_taken + books.chips_kept
            assert held == opening + books.chips_brought
            if call.func is rm.settle and short.chips:
                gains = list(map(sum, zip(gains, whole.history[-1].chips, strict=True)))
            if call.func is rm.leave and is_open:
                taken = books.chips_taken - before.standings.chips_taken
                assert taken == before.chips[call.keywords["seat"]]
            if call.func is not rm.end_match:
                gains = [0 if seat in short.empty else gain for seat, gain in enumerate(gains)]
            assert short.gains == (short.chips and tuple(gains))


def cashed_out(before, after, seat):
    """What a seat's player took away between two scoreboards, by their own arithmetic."""
    if seat in before.empty or seat not in after.empty:
        return None
    played = after.standings.deals > before.standings.deals
    return before.chips[seat] + (after.history[-1].chips[seat] if played else 0)


def kept_rightly(board, calls, taken):
    """Go on with the calls that are still called for. ``None`` if the evening cannot be had."""
    now_taken = [[] for _ in range(4)]
    for call in calls:
        seat = call.keywords.get("seat")
        if call.func is rm.reenter and seat not in board.reentry_offers:
            is_needless = seat in board.active or not call.keywords["accept"]
        else:
            is_needless = (
                call.func in (rm.leave, rm.sit_in, rm.sit_out) and seat in board.standings.left
            )
        try:
            before, board = board, board if is_needless else call(board)
        except rm.IllegalActionError:
            return None
        for seat, amounts in enumerate(now_taken):
            amounts += [n for n in [cashed_out(before, board, seat)] if n is not None]
    pairs = zip(taken, now_taken, strict=True)
    return board if all(now[: len(was)] == was for was, now in pairs) else None


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: type(format).__name__)
def test_a_corrected_sheet_is_the_one_that_would_have_been_kept(format):
    corrected = refused = 0
    for seed in range(150):
        calls, boards = evening(rng := random.Random(seed), format)
        deals = [n for n, call in enumerate(calls) if call.func is rm.settle]
        if not deals:
            continue
        index = -rng.randint(1, len(deals))
        place, keep = deals[index], rng.randint(-index, len(deals))
        before, later = boards[place], calls[place + 1 :]
        if rng.random() < 0.25:  # struck out; the offers before it had lapsed all the same
            right = {"deal": None}
            first = [partial(rm.reenter, seat=n, accept=False) for n in before.reentry_offers]
        else:
            right = any_row(rng, before)
            first = [partial(rm.settle, **right)]
        steps = list(zip(boards[place:], boards[place + 1 :], strict=False))
        taken = [[n for s in steps if (n := cashed_out(*s, seat)) is not None] for seat in range(4)]
        expected = kept_rightly(before, first + later, taken)
        try:
            found = rm.amend(stored(rm.trim_history(boards[-1], keep=keep)), index, **right)
        except rm.IllegalActionError as error:
            assert expected is None, seed
            refused += error.code == "no_longer_fits" and " deal " in f" {error}"
            continue
        if expected is None:  # one who was not dealt in may now have the chips; they sat out
            assert format.open_seats, seed
        else:
            assert found == rm.trim_history(expected, keep=len(found.history)), seed
            corrected += 1
    assert corrected > 30
    assert refused > 5


@pytest.mark.parametrize("format", FORMATS[:5], ids=lambda format: type(format).__name__)
def test_a_subclass_keeps_the_books_of_its_parent(format):
    cls = attrs.make_class("Child", {}, bases=(type(format),), frozen=True, kw_only=True)
    child = cls(**attrs.asdict(format, recurse=False))
    for seed in range(25):
        ours, theirs = (evening(random.Random(seed), each)[1][-1] for each in (format, child))
        theirs = rm.from_dict(rm.Scoreboard, rm.to_dict(theirs), formats=[cls])
        assert (ours.places, ours.gains, str(ours)) == (theirs.places, theirs.gains, str(theirs))


def test_the_house_keeps_its_rake_and_what_nobody_won():
    board = rm.new_scoreboard(rm.Rules(format=rm.Points(deals=None, rake=10)), players=3)
    board = rm.settle(board, ["won", 19, 20], side=[10, -10, 0])
    assert (board.chips, board.standings.chips_kept) == ((46, -29, -20), 3)
    board = rm.settle(board, [1, 2, 3], no_winner=True)
    assert (board.gains, str(board).splitlines()[-1].split()) == ((45, -31, -23), ["house", "9"])


def test_a_short_stack_pays_only_what_it_has():
    rules = rm.presets.POINTS_TABLE.replace_format(point_value=5)
    board = rm.new_scoreboard(rules, players=2, chips=[800, 100])
    assert rm.settle(board, ["won", 80]).chips == (900, 0)


def test_all_in_follows_min_chips_unless_it_is_set():
    no_minimum = rm.presets.POINTS_TABLE.replace_format(min_chips=None)
    assert not no_minimum.format.all_in
    assert no_minimum.replace(format={"min_chips": 5}).format.all_in
    assert (
        not no_minimum.replace_format(min_chips=5, all_in=False)
        .replace_format(min_chips=6)
        .format.all_in
    )
    options = {"deals": "none", "open_seats": True, "min_chips": 5}
    assert rm.from_dict(rm.Rules, {"format": options}).format.all_in


def test_side_payments_need_all_in_turned_off_in_a_rule_file_too():
    table = rm.presets.POINTS_TABLE.format
    with pytest.raises(rm.RulesError, match="set all_in to false"):
        rm.presets.TWENTY_ONE_CARD.replace(format=table)
    options = {"deals": "none", "open_seats": True, "min_chips": 80}
    with pytest.raises(rm.RulesError, match="set all_in to false"):
        rm.from_dict(rm.Rules, {"base": "twenty_one_card", "format": options})
    options["all_in"] = False
    assert not rm.from_dict(rm.Rules, {"base": "twenty_one_card", "format": options}).format.all_in


@pytest.mark.parametrize("leaves_in_tie_break", [False, True])
def test_a_seat_that_finished_ranks_above_one_that_left(leaves_in_tie_break):
    board = rm.new_scoreboard(rm.Rules(format=rm.Deals(tie="extra_deal")), players=4)
    board = rm.settle(board, ["won", 0, 80, 0])
    board = rm.settle(
        board, [0, "won", 80 if leaves_in_tie_break else 40, 0 if leaves_in_tie_break else "leave"]
    )
    assert board.active == (0, 1)
    if leaves_in_tie_break:
        assert rm.leave(board, 1).places == (1, 4, 3, 2)
    else:
        assert board.places == (1, 1, 3, 4)


def test_a_latecomer_joins_a_pool_on_the_highest_total_plus_one():
    board = rm.new_scoreboard(rm.presets.POOL_101, players=4, totals=[0, 100, 120, 31])
    assert (board.active, board.first_drops_left) == ((0, 1, 3), (5, 0, 0, 3))
    assert str(board).splitlines()[1].split() == ["start", "0", "100", "120", "31"]
    assert rm.settle(board, ["won", 1, None, 2]).active == (0, 3)


@pytest.mark.parametrize(
    ("totals", "message"),
    [([0], "must list 2 numbers"), ([0, -1], r"totals\[1\] must be"), ([0, 101], "at least two")],
)
def test_totals_that_no_match_can_start_from_are_refused(totals, message):
    for start in (rm.new_scoreboard, rm.new_game):
        with pytest.raises(rm.RulesError, match=message):
            start(rm.presets.POOL_101, players=2, totals=totals)
