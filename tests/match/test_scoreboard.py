import json
import pickle

import attrs
import pytest

import rummy13 as rm
from tests.formats import FirstTo, Streak


def played(format, *deals, players=None):
    board = rm.new_scoreboard(rm.Rules(format=format), players=players or len(deals[0]))
    for deal in deals:
        board = rm.settle(board, deal, no_winner="won" not in deal)
    return board


def pool(*deals, limit=51, **terms):
    return played(rm.Pool(limit=limit, reentry=rm.Reentry(**terms)), *deals)


def refused(code, call, *arguments, **keywords):
    with pytest.raises(rm.IllegalActionError) as caught:
        call(*arguments, **keywords)
    assert caught.value.code == code
    assert len(str(caught.value).split()) > 3, "the message must be a sentence"
    return str(caught.value)


def test_the_worked_pool_table():
    board = played(
        rm.presets.POOL_101.format,
        [22, "won", 35, "first_drop"],
        ["won", 31, 26, "middle_drop"],
        [18, 14, 47, "won"],
    )
    assert (board.totals, board.chips, board.wins) == ((40, 45, 108, 60), None, (1, 1, 0, 1))
    assert (board.active, board.out, board.winners, board.is_over) == ((0, 1, 3), (2,), (), False)
    assert board.first_drops_left == (3, 2, 0, 2)
    assert str(board.history).splitlines() == [
        "        seat 0  seat 1  seat 2          seat 3",
        "deal 1      22     won      35   20 first drop",
        "deal 2     won      31      26  40 middle drop",
        "deal 3      18      14      47             won",
        "total       40      45     108              60",
        "                           out",
    ]


def test_the_worked_deals_table():
    board = played(
        rm.presets.DEALS_3.format, ["won", 20, 15, 12], [12, "won", 21, 0], ["won", 14, 19, 0]
    )
    assert (board.chips, board.winners) == ((308, 239, 185, 228), (0,))
    assert (board.totals, board.wins) == ((12, 34, 55, 12), (2, 1, 0, 0))
    assert [deal.winner for deal in board.history] == [0, 1, 0]
    assert board.history[1:] == (board.history[1], board.history[-1])
    assert str(board).splitlines()[-2:] == [
        "chips      308     239     185     228",
        "        winner",
    ]


def test_a_points_deal_is_won_by_its_winner_though_a_loser_scores_zero():
    board = played(rm.Points(chips=10, point_value=3), [0, "won", "wrong_show", "forfeit"])
    assert (board.winners, board.chips) == ((1,), (10, 370, -230, -110))
    assert board.first_drops_left is None


def test_with_no_winner_each_seat_pays_nobody_collects_and_the_lowest_score_wins():
    board = played(rm.Points(), [5, 5, 9])
    assert (board.winners, board.chips, board.wins) == ((0, 1), (-5, -5, -9), (0, 0, 0))


def test_over_several_points_deals_the_lowest_total_wins():
    assert not played(rm.Points(deals=2), ["won", 30]).is_over
    assert played(rm.Points(deals=2), ["won", 30], [10, "won"]).winners == (0,)
    assert played(rm.Points(deals=2), ["won", 30], [30, "won"]).winners == (0, 1)


def test_a_pool_seat_is_out_at_the_limit_and_the_last_one_wins():
    board = played(rm.Pool(limit=51), ["won", 50, 51])
    assert board.active == (0, 1)
    assert rm.settle(board, ["won", 1, None]).winners == (0,)


def test_when_all_go_out_at_once_the_lowest_total_wins_and_nobody_re_enters():
    board = pool([60, 55, 55], min_players=1)
    assert (board.winners, board.active, board.reentry_offers) == ((1, 2), (), ())


@pytest.mark.parametrize(
    ("total", "first", "left"), [(0, 20, 5), (80, 20, 1), (81, 20, 0), (0, None, 0)]
)
def test_a_drop_is_affordable_if_the_seat_stays_in(total, first, left):
    rules = rm.Rules(
        scoring=rm.ScoringRules(cap=None), format=rm.Pool(drops=rm.DropTable(first=first))
    )
    assert (
        rm.settle(rm.new_scoreboard(rules, players=2), ["won", total]).first_drops_left[1] == left
    )


def test_free_drops_never_run_out():
    assert played(rm.Pool(drops=rm.DropTable(first=0)), players=2).first_drops_left is None


def test_seats_that_go_out_together_return_on_the_same_total():
    board = pool(["won", 30, 60, 70], offset=1)
    assert board.reentry_offers == (2, 3)
    assert str(board).split("\n")[-1].split() == ["may", "re-enter"] * 2
    board = rm.reenter(rm.reenter(board, 3), 2)
    assert (board.totals, board.active, board.reentry_offers) == ((0, 30, 31, 31), (0, 1, 2, 3), ())
    assert "re-entry                  back on 31  back on 31" in str(board)


@pytest.mark.parametrize(
    ("terms", "offers"),
    [
        ({"max_total": 30}, (2,)),
        ({"max_total": 29}, ()),
        ({"offset": 20}, (2,)),
        ({"offset": 21}, ()),
        ({"min_players": 2}, (2,)),
        ({"min_players": 3}, ()),
    ],
)
def test_re_entry_has_its_conditions(terms, offers):
    assert pool(["won", 30, 60], **terms).reentry_offers == offers


def test_a_seat_re_enters_only_so_often():
    board = pool(["won", 0, 60], times=2)
    for offers in [(2,), ()]:
        board = rm.settle(rm.reenter(board, 2), ["won", 0, 60])
        assert board.reentry_offers == offers
    assert board.standings.reentries == (0, 0, 2)


def test_a_match_is_not_over_while_an_offer_is_open():
    assert pool(["won", 60]).winners == (0,)
    board = pool(["won", 60], min_players=1)
    assert not board.is_over
    assert rm.reenter(board, 1, accept=False).winners == (0,)
    assert rm.reenter(board, 1).active == (0, 1)
    assert rm.leave(board, 0).winners == (1,)
    assert "answer the offers" in refused("match_over", rm.settle, board, ["won", None])


def test_settling_lets_an_offer_lapse():
    board = pool(["won", 30, 60])
    after = rm.settle(board, ["won", 2, None])
    assert after == rm.settle(rm.reenter(board, 2, accept=False), ["won", 2, None])
    assert (after.reentry_offers, after.history[-1].outcomes) == ((), ("won", "scored", None))
    assert str(after).splitlines()[2].split() == ["deal", "2", "won", "2", "-"]
    refused("no_offer", rm.reenter, after, 2)
    refused("seat_is_out", rm.settle, board, ["won", 2, 2])


def test_tied_leaders_share_or_play_on_alone():
    deals = [["won", 0, 0, 30], [0, "won", 0, 30], [0, 0, "won", 30]]
    assert played(rm.Deals(deals=3), *deals).winners == (0, 1, 2)
    board = played(rm.Deals(deals=3, tie="extra_deal"), *deals)
    assert (board.winners, board.active) == ((), (0, 1, 2))
    board = rm.settle(board, [5, 5, 6, None], no_winner=True)
    assert (board.winners, board.active) == ((), (0, 1))
    assert rm.settle(board, [2, "won", None, None]).winners == (1,)


def test_only_a_tied_leader_can_win_a_tie_break():
    board = played(rm.Deals(deals=1, tie="extra_deal"), [5, 5, 6], [70, 80, None])
    assert (board.winners, board.chips) == ((0,), (5, -5, 74))


def test_a_seat_that_leaves_cannot_win_or_re_enter():
    board = rm.leave(played(rm.Deals(deals=2), ["won", 40, 30]), 0)
    assert rm.settle(board, [None, 2, "won"]).winners == (2,)
    assert str(board).endswith("left")
    refused("seat_is_out", rm.leave, board, 0)
    assert rm.leave(pool(["won", 30, 60]), 2).reentry_offers == ()
    assert rm.leave(board, 2).winners == (1,)


@pytest.mark.parametrize(
    ("deal", "code", "message"),
    [
        (["won", "won", 5], "several_winners", "seats 0 and 1"),
        (["won", 81, 5], "above_cap", "seat 1 is entered with 81 points, but the cap is 80"),
        (["won", "middle_drop", 5], "drop_forbidden", "seat 1 is entered with a middle drop"),
        (["won", None, 5], "missing_entry", "seat 1"),
        (["won", 5], "wrong_entry_count", "3 entries"),
        (["won", 5, 5, 5], "wrong_entry_count", "3 entries"),
        ("won", "wrong_entry_count", "3 entries"),
        ({0: "won", 1: 5, 2: 5}, "wrong_entry_count", "3 entries"),
        (["won", -1, 5], "bad_entry", "not -1"),
        (["won", 2.5, 5], "bad_entry", "not 2.5"),
        (["won", True, 5], "bad_entry", "not True"),
        (["won", "2O", 5], "bad_entry", "cannot score '2o'"),
        (["won", "scored", 5], "bad_entry", "cannot score 'scored'"),
        (["won", "frist_drop", 5], "bad_entry", "did you mean 'first_drop'"),
    ],
)
def test_an_impossible_entry_is_refused_with_its_cause(deal, code, message):
    board = played(rm.Pool(drops=rm.DropTable(middle=None)), players=3)
    assert message in refused(code, rm.settle, board, deal)


def test_the_cap_binds_hands_but_not_fixed_penalties():
    board = played(rm.Points(drops=rm.DropTable(wrong_show=100)), ["won", "Wrong Show", 80])
    assert board.totals == (0, 100, 80)


def test_nothing_happens_after_the_end_or_to_an_unknown_seat():
    over = played(rm.Points(), ["won", 5])
    for call, argument in [(rm.settle, ["won", 5]), (rm.leave, 0), (rm.reenter, 0)]:
        refused("match_over", call, over, argument)
    for call in (rm.leave, rm.reenter):
        for seat in (3, -1, None, True):
            refused("unknown_seat", call, pool(["won", 30, 60]), seat)
    refused("bad_entry", rm.reenter, pool(["won", 30, 60]), 2, accept="no")


def test_a_result_settles_only_a_scoreboard_that_it_fits():
    result = rm.apply(rm.new_game(players=2, seed=1), 0, rm.Drop()).game.last_result
    assert rm.settle(played(rm.Pool(), players=2), result).totals == (20, 0)
    refused("bad_entry", rm.settle, rm.new_scoreboard(rm.presets.POOL_201, players=2), result)
    all_left = attrs.evolve(
        result, seats=tuple(attrs.evolve(s, has_left=True) for s in result.seats)
    )
    refused("bad_entry", rm.settle, played(rm.Pool(), players=2), all_left)


@pytest.mark.parametrize("players", [1, 7, "2", None])
def test_a_table_has_two_to_max_players(players):
    with pytest.raises(rm.RulesError, match="from 2 to 6") as caught:
        rm.new_scoreboard(players=players)
    assert caught.value.code == "wrong_player_count"


@pytest.mark.once
def test_a_session_of_ten_thousand_deals_compares_hashes_pickles_and_saves():
    deals = [["won", number % 81] for number in range(10_000)]
    board = played(rm.presets.PRACTICE.format, *deals)
    assert not board.is_over
    assert [deal.points[1] for deal in board.history] == [deal[1] for deal in deals]
    assert [board.history[n].points[1] for n in (0, 127, 128, -1)] == [0, 46, 47, 9_999 % 81]
    assert {board: 1}[pickle.loads(pickle.dumps(board))] == 1
    assert rm.from_dict(rm.Scoreboard, json.loads(json.dumps(rm.to_dict(board)))) == board
    with pytest.raises(IndexError):
        board.history[10_000]


def test_a_format_from_outside_decides_the_match():
    board = played(FirstTo(wins=2), ["won", 5], [5, "won"])
    assert not board.is_over
    assert rm.settle(board, [9, "won"]).winners == (1,)


def test_an_offer_may_come_with_chips():
    @attrs.frozen
    class BuyBack(FirstTo):
        def settle(self, standings, deal):
            offer = rm.Offer(seat=2, total=1, chips=50)
            return standings.pay(deal).replace(active=(0, 1), offers=(offer,))

    board = rm.reenter(played(BuyBack(), ["won", 5, 9]), 2)
    assert (board.chips, board.totals) == ((14, -5, 50), (0, 5, 1))
    assert str(board).splitlines()[2].split() == ["re-entry", "back"]


def test_a_format_keeps_its_memory_in_the_scoreboard():
    board = played(Streak(), ["won", 5], [5, "won"], ["won", 5])
    loaded = rm.from_dict(rm.Scoreboard, rm.to_dict(board), formats=[Streak])
    assert (board.winners, rm.settle(loaded, ["won", 5]).winners) == ((), (0,))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (None, "must return Standings"),
        ({"winners": 1}, "winners to a tuple of whole numbers"),
        ({"winners": (3,)}, "a seat in winners"),
        ({"chips": (1.5, 0, 0)}, "chips to a tuple"),
        ({"chips": (1,)}, "chips a number for each seat"),
        ({"totals": (1,)}, "totals a number for each seat"),
        ({"wins": (1,)}, "wins a number for each seat"),
        ({"reentries": (1,)}, "reentries a number for each seat"),
        ({"state": ("a",)}, "state to a tuple"),
        ({"active": ()}, "named no winner"),
        ({"deals": 5}, "leave deals, left"),
        ({"limit": "5"}, "limit to a whole number"),
        ({"offers": (rm.Offer(seat=0, total=1, chips=5),)}, "keeps none"),
        ({"offers": (rm.Offer(seat=0, total=1.5),)}, "an offer's total"),
        ({"offers": (0,)}, "tuple of Offer"),
        ({"offers": (rm.Offer(seat=0, total=1),)}, "a seat that is not out"),
    ],
)
def test_a_slip_in_a_format_is_named(changes, message):
    @attrs.frozen
    class Sloppy(FirstTo):
        def settle(self, standings, deal):
            return changes and standings.replace(**changes)

    with pytest.raises(rm.RulesError, match=f"Sloppy .*{message}") as caught:
        played(Sloppy(), ["won", 5, 5])
    assert caught.value.code == "bad_format"


def test_a_format_must_be_frozen_and_leave_a_deal_to_play():
    @attrs.define
    class Loose:
        drops = rm.DropTable()
        start = settle = print

    @attrs.frozen
    class Hasty(FirstTo):
        def start(self, standings):
            return standings.replace(winners=(0,))

    with pytest.raises(rm.RulesError, match="frozen"):
        rm.Rules(format=Loose())
    with pytest.raises(rm.RulesError, match="DropTable"):
        rm.Rules(format=FirstTo(drops=None))
    with pytest.raises(rm.RulesError, match="start must leave a first deal"):
        played(Hasty(), players=2)


def test_a_history_of_several_pages_reads_in_order():
    board = played(rm.Points(deals=None), *(["won", number % 81] for number in range(300)))
    expected = [number % 81 for number in range(300)]
    assert [deal.points[1] for deal in board.history] == expected
    assert [deal.points[1] for deal in board.history[:]] == expected


def test_a_formats_seats_are_put_in_order_and_its_offers_close_with_the_match():
    @attrs.frozen
    class Untidy(FirstTo):
        def settle(self, standings, deal):
            offers = [rm.Offer(seat=3, total=0), rm.Offer(seat=2, total=0)]
            return super().settle(standings, deal).pay(deal).replace(active=[1, 0], offers=offers)

    board = played(Untidy(), ["won", 5, 5, 5])
    assert (board.active, board.reentry_offers) == ((0, 1), (2, 3))
    assert rm.reenter(board, 2).chips == (15, -5, -5, -5)
    assert played(Untidy(wins=1), ["won", 5, 5, 5]).reentry_offers == ()


def test_offers_given_as_a_generator_are_not_lost():
    @attrs.frozen
    class Lazy(FirstTo):
        def settle(self, standings, deal):
            offers = (rm.Offer(seat=seat, total=0) for seat in (2, 3))
            return standings.replace(active=(0, 1), offers=offers)

    assert played(Lazy(), ["won", 5, 5, 5]).reentry_offers == (2, 3)


def three_in_pool_201():
    board = rm.new_scoreboard(rm.presets.POOL_201, players=3)
    for deal in (["won", 80, 80], [80, "won", 80], ["won", 30, 80]):
        board = rm.settle(board, deal)
    return board


def test_the_last_seat_that_remains_wins_and_open_offers_lapse():
    board = three_in_pool_201()
    assert board.reentry_offers == (2,)
    after = rm.leave(board, 1)
    assert (after.winners, after.reentry_offers) == ((0,), ())
    assert not rm.leave(board, 2).is_over


def test_one_seat_that_turns_down_its_offer_by_leaving_ends_no_other_offer():
    board = played(rm.Pool(limit=51, reentry=rm.Reentry(min_players=1)), ["won", 60, 60])
    assert rm.leave(board, 1).reentry_offers == (2,)


def test_a_seat_wins_at_once_when_its_last_rival_leaves_in_a_deal():
    board = rm.new_scoreboard(rm.presets.DEALS_3, players=2, chips=[10, 900])
    board = rm.settle(board, ["won", "leave"])
    assert (board.winners, board.is_over) == ((0,), True)


def test_only_a_forfeit_may_be_entered_at_the_price_of_leaving():
    rules = rm.Rules(format=rm.Points(drops=rm.DropTable(leave=60)))
    board = rm.new_scoreboard(rules, players=2)
    assert rm.settle(board, ["won", "60 forfeit"]).totals == (0, 60)
    with pytest.raises(rm.IllegalActionError, match="that costs 40"):
        rm.settle(board, ["won", "60 middle drop"])
