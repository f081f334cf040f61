import random
from contextlib import suppress
from hashlib import shake_256

import pytest

import rummy13 as rm
from rummy13 import fair, wire
from rummy13.testing._moves import some_move
from tests.game.tables import rules_with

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
    )
    game = rm.new_game(rules, players=5, seed=0, chips=[90, None, 190, 190, 190], deal_seed=seed)
    steps = []
    if number % 4 > 1:  # a later deal, which has events for its start
        while game.to_act:
            game = rm.apply(game, game.to_act[0], rm.Forfeit()).game
        steps = [rm.apply(game, None, rm.NextDeal(seed=seed))]
    while (now := steps[-1].game if steps else game).to_act:
        move = some_move(now, rng.randrange, mishaps=number)
        if move.action != rm.VoidDeal():  # which leaves no cards to check
            steps.append(rm.apply(now, move.seat, move.action))
    return game, steps


def messages_for(seat, game, steps):
    return [wire.message(step, seat) for step in (game, *steps)]


@pytest.mark.parametrize("number", range(20))
def test_an_honest_deal_verifies_for_everyone_and_under_other_seeds_does_not(number):
    game, steps = honest_deal(number)
    for place, step in enumerate(steps):
        assert audit(rm.view(step.game, place % 5)).mismatches == ()
    for seat in [None, *range(5)]:
        seen = rm.from_dict(rm.View, rm.to_dict(rm.view(steps[-1].game, seat)))
        messages = messages_for(seat, game, steps)
        for given in (seen, messages, messages[1:], [*messages[:3], *messages[2:]]):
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
    games, steps = [rm.new_game(rules, players=3, seed=seed)], []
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
    *("drops_left", "saw_cut", "outcomes", "phase", "deal", "type", "kind", "code", "message"),
}


def test_no_field_of_a_message_that_bears_on_the_cards_can_be_changed():
    messages, caught = messages_for(2, *short_deal(fair.mix(SECRET, SEEDS))), set()
    assert audit(messages)
    messages[-1]["view"]["event_count"] -= 1
    assert messages[-1]["events"].pop()["kind"] == "won_match"  # which is only the score
    for path, value in changes(messages):
        if not audit(changed(messages, path, value)):
            caught.add(path[-1] if path else "messages")
        elif NOT_CARDS.isdisjoint(path):
            # Any part of what is held may be named in a legal action or in a problem.
            assert isinstance(value, list), (path, value)
            assert path == () or path[-1] in ("legal", "problems", "group"), (path, value)
    assert {"card", "drawn", "loose", "took", "wild_cards", "closed_size", "number"} <= caught


@pytest.mark.parametrize("moves", [3, 6])
def test_no_field_of_a_view_that_bears_on_the_cards_can_be_changed(moves):
    game = short_deal(fair.mix(SECRET, SEEDS))[1][moves - 1].game
    data, caught = rm.to_dict(rm.view(game, 1)), 0
    unchecked = {"seq", "decision_seq", "event_count", "marks", "scoreboard", "problems", "round"}
    unchecked |= {
        "missed_turns",
        "joined_seq",
        "stands_for",
        "raw_points",
        "kind",
        "has_left",
        "voids",
    }
    for path, value in changes(data):
        with suppress(rm.RecordError):
            forged = rm.from_dict(rm.View, changed(data, path, value))
            if not audit(forged) or (path, value) == (
                ("last_result", "cut_card"),
                None,
            ):  # older data has none
                caught += 1
            elif path[0] != "last_result" or path[-1] not in ("turns", "draws", "saw_cut"):
                assert unchecked.intersection(path), (path, value)
    assert caught > 30


def test_a_padded_trail_does_not_pass_a_stacked_deal():
    honest = rm.view(rm.new_game(players=2, seed=fair.mix(SECRET, SEEDS)), 0)
    game = rm.new_game(players=2, seed=9, stacked=[*[None] * 26, honest.cut_card])
    data = rm.to_dict(rm.view(rm.apply(game, 0, rm.Drop()).game, 1))
    forged = rm.from_dict(rm.View, data | {"trail": f"0o {honest.open_card} " * 1_000})
    assert "too long" in str(audit(forged))


def test_an_invented_trail_does_not_pass_two_swapped_hands():
    honest = rm.new_game(players=2, seed=fair.mix(SECRET, SEEDS))
    first, second, top = *(rm.view(honest, n).hand for n in (0, 1)), rm.view(honest, 0).open_card
    trail = "".join(f"0o {a} 1o {b} " for a, b in zip(first, second, strict=True)) + f"0o {top} "
    stacked = [*second, *first, rm.view(honest, 0).cut_card, top]
    game = rm.apply(rm.new_game(players=2, seed=9, stacked=stacked), 0, rm.Drop()).game
    assert not audit(rm.from_dict(rm.View, rm.to_dict(rm.view(game, 1)) | {"trail": trail}))


def test_a_false_promise_is_named():
    seen = rm.view(rm.new_game(players=2, seed=fair.mix(SECRET, SEEDS)), 0)
    audit = fair.verify(fair.commit("other"), SECRET, SEEDS, seen)
    assert audit.mismatches == ("the secret is not the one that was promised",)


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
    with pytest.raises(rm.RummyError, match="a list of messages"):
        audit(messages[0])


def test_a_server_that_skips_a_turn_to_steer_a_card_is_caught():
    game = rm.new_game(players=3, seed=fair.mix(SECRET, SEEDS))
    message = wire.message(rm.apply(game, 0, rm.Timeout()), None)
    assert audit([message])
    message["events"][0] |= {"kind": "sat_in"}
    assert "the turn is not" in str(audit([message]))


def test_a_server_that_swaps_two_cards_of_the_closed_deck_is_caught():
    game = rm.new_game(players=2, seed=fair.mix(SECRET, SEEDS))
    data = rm.to_dict(game)
    closed = data["deal"]["closed"]
    closed[:2] = closed[1::-1]
    rigged = rm.apply(rm.from_dict(rm.Game, data), 0, rm.DrawClosed())
    assert str(audit(rm.view(rigged.game, 0))) == "seat 0's cards are not what the seeds give"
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
    game = play(rm.new_game(players=6, seed=fair.mix(SECRET, SEEDS)), 60)
    assert audit(rm.view(game, 0))
    game = play(game, 1_040)
    assert audit(messages)
    assert "too long for a view" in str(audit(rm.view(game, 0)))
    data = rm.to_dict(game)
    data["deal"]["closed"].reverse()
    play(rm.from_dict(rm.Game, data), 3)
    assert not audit(messages)
