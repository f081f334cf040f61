import random
from functools import reduce
from hashlib import shake_256
from operator import getitem

import pytest

import rummy13 as rm
from rummy13 import fair, wire
from rummy13.testing._moves import some_move
from tests.game.tables import READY, rules_with

pytestmark = pytest.mark.once

SECRET, SEEDS = bytes(range(32)), ["one", "दो"]
PROMISE = fair.commit(SECRET)


def test_the_promise_and_the_mix_are_as_the_manual_specifies():
    assert shake_256(b"rummy13/fair/commit\0b" + SECRET).hexdigest(32) == PROMISE
    fields = b"\0\0\0\x21b" + SECRET + b"\0\0\0\4sone" + b"\0\0\0\7s" + "दो".encode()
    assert fair.mix(SECRET, SEEDS) == shake_256(b"rummy13/fair/mix\0b" + fields).digest(32)
    lists = [["ab", "c"], ["a", "bc"], ["c", "ab"], ["abc"], ["abc", ""], [], [1], ["1"]]
    assert len({fair.mix(SECRET, seeds) for seeds in lists}) == len(lists)


@pytest.mark.parametrize("seeds", ["abc", {"a", "b"}, {0: "a"}, [None]])
def test_seeds_with_no_order_are_refused(seeds):
    with pytest.raises(rm.RulesError):
        fair.mix(SECRET, seeds)


def pass_turn(game):
    game = rm.apply(game, seat := game.to_act[0], rm.DrawClosed()).game
    return rm.apply(game, seat, rm.Discard(rm.view(game, seat).drawn)).game


def test_a_deal_with_its_own_seed_is_the_first_deal_of_that_seed_and_moves_no_other():
    start = rm.apply(rm.new_game(rm.presets.POOL_201, players=2, seed=1), 0, rm.Drop()).game
    own, first = rm.apply(start, None, rm.NextDeal(seed="x")).game, rm.new_game(players=2, seed="x")
    assert rm.view(own, 0).hand == rm.view(first, 0).hand
    own = rm.from_dict(rm.Game, rm.to_dict(own))
    for _ in range(170):
        own, first = pass_turn(own), pass_turn(first)
        assert rm.view(own, 0).open_pile == rm.view(first, 0).open_pile
    assert rm.view(own, 0).reshuffles == 2

    def third_deal(game):
        game = rm.apply(game, game.to_act[0], rm.Drop()).game
        return rm.view(rm.apply(game, None, rm.NextDeal()).game, 0).hand

    assert third_deal(own) == third_deal(rm.apply(start, None, rm.NextDeal()).game)


def audit(seen):
    return fair.verify(PROMISE, SECRET, SEEDS, seen)


def honest_deal(number):
    """The game before a deal with the promised seed, and each step of that deal."""
    rng, seed = random.Random(number), fair.mix(SECRET, SEEDS)
    rules = rules_with(
        rm.presets.POINTS_TABLE.format,
        decks=1,
        hand_size=7,
        wild_joker=number % 2 == 0,
        grouping="best" if number % 3 else "submitted",
        always_wild=None if number % 5 else "2",
        closed_joker=1 if number % 6 == 0 or number == 2 else None,
        declare="one_step" if number % 7 < 4 else "two_steps",
        wrong_show="play_on" if number % 8 < 5 else "ends_deal",
        turn_limit=None if number % 9 < 7 else 6,
    )
    is_later, chips = number % 4 > 1, [90, None, 190, 190, 190]
    game = rm.new_game(rules, players=5, seed=0, chips=chips, deal_seed=None if is_later else seed)
    steps = []
    if is_later:  # so it has events for its start
        while game.to_act:
            game = rm.apply(game, game.to_act[0], rm.Forfeit()).game
        steps = [rm.apply(game, None, rm.NextDeal(seed=seed))]
    while (now := steps[-1].game if steps else game).to_act:
        move = some_move(now, rng.randrange, mishaps=number)
        steps.append(rm.apply(now, move.seat, move.action))
    return game, steps


def messages_for(seat, game, steps):
    return [wire.message(step, seat) for step in (game, *steps)]


@pytest.mark.parametrize("number", range(40))
def test_an_honest_deal_verifies_for_everyone_and_under_other_seeds_does_not(number):
    game, steps = honest_deal(number)
    for seat in [None, *range(5)]:
        messages = messages_for(seat, game, steps)
        for given in (
            messages,
            messages[1:] if len(steps) > 1 else messages,
            [*messages[:3], *messages[2:]],
        ):
            assert fair.verify(PROMISE.upper(), SECRET, SEEDS, given).mismatches == ()
            assert not fair.verify(PROMISE, SECRET, SEEDS[::-1], given)


def changes(data, path=()):
    """Each way to change one field of some JSON data: its path, and the new value."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from changes(value, (*path, key))
    if isinstance(data, list):
        yield from [(path, data[1:])] if data else []
        yield path, [*data, "5C"]
    elif isinstance(data, bool):
        yield path, not data
    elif isinstance(data, int):
        yield path, data + 1
    elif path:
        yield path, "5C" if data != "5C" else "6C"
        yield from [] if data is None else [(path, None)]


def changed(data, path, value):
    if not path:
        return value
    data = data.copy()
    data[path[0]] = changed(data[path[0]], path[1:], value)
    return data


def short_deal(seed, **options):
    """Two turns with each kind of draw, a wrong show, and hands that are scored."""
    rules = rules_with(rm.Points(), hand_size=7, wrong_show="ends_deal", **options)
    games, steps = [rm.new_game(rules, players=3, deal_seed=seed)], []
    for choice in (0, 2, 1, 2, 0, None):
        seen = rm.view(games[-1], games[-1].to_act[0])
        action = rm.Declare(seen.hand[0]) if choice is None else rm.legal_actions(seen)[choice]
        steps.append(rm.apply(games[-1], seen.seat, action))
        games.append(steps[-1].game)
    return games[0], steps


# The keys of a message that tell nothing of the cards: the score, the clock, words and labels.
NOT_CARDS = {
    *("seq", "decision_seq", "to_act", "sheet", "winners", "winner", "points", "side", "chips"),
    *("standing", "status", "joined_seq", "missed_turns", "total", "wins", "drop_price", "offer"),
    *(
        "drops_left",
        "saw_cut",
        "outcomes",
        "turns",
        "phase",
        "deal",
        "type",
        "kind",
        "code",
        "message",
    ),
}


def test_no_field_of_a_message_that_bears_on_the_cards_can_be_changed():
    messages, caught = messages_for(2, *short_deal(fair.mix(SECRET, SEEDS))), set()
    assert audit(messages)
    messages[-1]["view"]["event_count"] -= 1
    assert messages[-1]["events"].pop()["kind"] == "won_match"  # which is only the score
    for path, value in changes(messages):
        if not audit(changed(messages, path, value)):
            caught.add(path[-1] if path else "messages")
        elif NOT_CARDS.isdisjoint(path) and {"params", "charges"}.isdisjoint(path):
            # Any part of what is held may be named in a legal action, a problem or a charge.
            assert isinstance(value, list), (path, value)
            assert path == () or path[-1] in ("legal", "problems", "group"), (path, value)
    assert {"card", "drawn", "loose", "took", "wild_cards", "closed_size", "number"} <= caught


def test_a_charge_for_a_card_that_the_seat_did_not_hold_is_caught():
    messages = messages_for(2, *short_deal(fair.mix(SECRET, SEEDS)))
    told = next(event["result"] for event in messages[-1]["events"] if "result" in event)
    for result in (told, messages[-1]["view"]["result"], messages[-1]["view"]["last_result"]):
        result["charges"][0].append({"kind": "card", "points": 1, "card": None})
    assert "a card charged" in audit(messages).mismatches[0]


CARD_TEXTS = [str(card) for card in rm.Pack().cards]
UNDECIDED = {"legal", "problems", "table"}  # the seeds do not decide these, or they are no cards


def second_deal(ending):
    """Seat 1's messages, from the end of a first deal whose hands were shown."""
    rules = rules_with(hand_size=7, declare="two_steps", wrong_show="ends_deal", always_wild=2)
    game, sent = rm.new_game(rules, players=2, seed=1), []

    def play(seat, action):
        nonlocal game
        sent.append(wire.message(step := rm.apply(game, seat, action), 1))
        game = step.game

    for seat in (0, 1):
        play(seat, rm.DrawOpen())
        play(seat, rm.Declare(rm.view(game, seat).hand[0]))
        if seat == 0:
            play(seat, rm.Timeout())
            sent[:] = [wire.message(game, 1)]
            play(None, rm.NextDeal(seed=fair.mix(SECRET, SEEDS)))
    for move in ending:
        play(*move)
    return sent


@pytest.mark.parametrize(
    "ending",
    [
        [(None, rm.VoidDeal())],
        [(1, rm.Timeout())],
        [(1, rm.Timeout()), (None, rm.Amend(0, None))],
        [(1, rm.Timeout()), (None, rm.Amend(1, None))],
    ],
    ids=["voided", "shown", "other_struck_out", "struck_out"],
)
def test_no_card_can_be_swapped_even_for_another_in_the_same_hand(ending):
    messages = second_deal(ending)
    assert audit(messages)
    others = {"KC", *messages[3]["view"]["hand"][:2]}
    for path, value in changes(messages):
        was = reduce(getitem, path, messages)
        is_of_this_deal = path and (path[0] > 0 or "last_result" in path)
        if value == "5C" and was in CARD_TEXTS and is_of_this_deal and UNDECIDED.isdisjoint(path):
            for other in others - {was}:
                assert not audit(changed(messages, path, other)), (path, other)


def test_a_charge_cannot_be_moved_to_another_card_of_the_hand():
    messages = second_deal([(1, rm.Timeout())])
    told = next(event["result"] for event in messages[-1]["events"] if "result" in event)
    for result in (told, messages[-1]["view"]["result"], messages[-1]["view"]["last_result"]):
        first, second, *_ = result["charges"][0]
        first["card"] = second["card"]
    assert "a card charged" in audit(messages).mismatches[0]


def test_a_false_promise_is_named():
    messages = messages_for(0, *short_deal(fair.mix(SECRET, SEEDS)))
    audit = fair.verify(fair.commit("other"), SECRET, SEEDS, messages)
    assert audit.mismatches == ("the secret is not the one that was promised",)


def test_half_a_surrogate_pair_is_no_seed():
    for call in (lambda: fair.mix(SECRET, ["cut \ud83d"]), lambda: fair.commit("\udc00")):
        with pytest.raises(rm.RulesError, match="half of a surrogate pair"):
            call()


def rigged_deal():
    """Seat 0 is given a show. All that seat 1 sees is honest until that is shown."""
    honest = rm.view(rm.new_game(players=2, deal_seed=fair.mix(SECRET, SEEDS)), 1)
    rest = rm.Hand(rm.Pack().cards) - honest.hand - [honest.cut_card, honest.open_card]
    assert rest - READY
    stacked = [*READY.split(), *honest.hand, honest.cut_card, honest.open_card]
    game = rm.new_game(players=2, stacked=stacked)
    draw = rm.apply(game, 0, rm.DrawOpen())
    return game, [draw, rm.apply(draw.game, 0, rm.Declare(honest.open_card))]


def test_a_server_cannot_hide_a_rigged_show_by_holding_back_the_last_message():
    messages = messages_for(1, *rigged_deal())
    assert "a hand that was shown is not" in str(audit(messages))
    assert "stop before the deal ends" in str(audit(messages[:-1]))


@pytest.mark.parametrize("tells_of_it", [True, False])
def test_nor_by_making_up_a_result_in_which_no_hand_is_shown(tells_of_it):
    game = rigged_deal()[0]
    messages = messages_for(1, game, [rm.apply(game, 1, rm.Forfeit())])
    assert audit(messages)
    messages[1]["events"][0]["kind"] = "sat_in"  # so seat 1 never forfeited
    messages[1]["events"][1]["kind"] = "deal_ended" if tells_of_it else "sat_in"
    assert not audit(messages)


def test_wild_cards_must_follow_from_the_rules_in_the_message():
    messages = messages_for(0, *short_deal(fair.mix(SECRET, SEEDS), always_wild="2"))
    assert audit(messages)
    for message in messages:
        message["view"]["table"]["rules"]["pack"]["always_wild"] = None
    assert "the wild cards are not" in str(audit(messages))


def test_a_voided_deal_and_the_one_that_replaces_it_are_audited_apart():
    game = rm.new_game(players=2, deal_seed=fair.mix(SECRET, SEEDS))
    void = rm.apply(game, None, rm.VoidDeal())
    again = rm.apply(void.game, None, rm.NextDeal(seed=fair.mix(SECRET, ["new"])))
    messages = messages_for(0, game, [void, again, rm.apply(again.game, 0, rm.Drop())])
    assert audit(messages[:2])
    assert fair.verify(PROMISE, SECRET, ["new"], messages[2:])
    assert "another deal begins" in str(audit(messages))


def test_what_cannot_be_checked_whole_is_false_and_says_why():
    game, steps = honest_deal(1)
    messages = messages_for(0, game, steps)
    later = wire.message(rm.apply(steps[-1].game, None, rm.NextDeal()), 0)
    for given, why in [
        ([], "no messages"),
        (messages[2:], "under way"),
        (messages[-1:], "under way"),
        ([*messages[:2], *messages[3:]], "message 3, some events are missing"),
        ([*messages, later], "another deal begins"),
        ([*messages, {"error": "?"}], "cannot be read"),
    ]:
        assert why in str(audit(given))
    for given in (messages[0], rm.view(game, 0)):
        with pytest.raises(rm.RummyError, match="a list of messages"):
            audit(given)


def test_a_server_that_skips_a_turn_to_steer_a_card_is_caught():
    game = rm.new_game(players=3, deal_seed=fair.mix(SECRET, SEEDS))
    message = wire.message(rm.apply(game, 0, rm.Timeout()), None)
    assert "stop before the deal ends" in str(audit([message]))
    message["events"][0] |= {"kind": "sat_in"}
    assert "the turn is not" in str(audit([message]))


def test_a_server_that_swaps_two_cards_of_the_closed_deck_is_caught():
    game = rm.new_game(players=2, deal_seed=fair.mix(SECRET, SEEDS))
    data = rm.to_dict(game)
    closed = data["deal"]["closed"]
    closed[:2] = closed[1::-1]
    rigged = rm.apply(rm.from_dict(rm.Game, data), 0, rm.DrawClosed())
    assert "the card that was drawn" in str(audit([wire.message(rigged, 0)]))


def test_a_rigged_reshuffle_is_caught_however_late_it_comes():
    def play(game, turns):
        for _ in range(turns):
            draw = rm.apply(game, seat := game.to_act[0], rm.DrawClosed())
            throw = rm.apply(draw.game, seat, rm.Discard(rm.view(draw.game, seat).drawn))
            game = throw.game
            messages.extend(wire.message(step, None) for step in (draw, throw))
        return game

    messages = []
    game = play(rm.new_game(players=6, deal_seed=fair.mix(SECRET, SEEDS)), 1_100)
    assert audit([*messages, wire.message(rm.apply(game, None, rm.VoidDeal()), None)])
    data = rm.to_dict(game)
    data["deal"]["closed"].reverse()
    play(rm.from_dict(rm.Game, data), 3)
    assert "did not give it" in str(audit(messages))
