"""A table with stacked cards, at which a test plays moves written as text."""

import attrs
import pytest

import rummy13 as rm
from tests.values import check_round_trip

READY = "AS 2S 3S 4S 5H 6H 7H 9D 10D JD KS KH KD"  # a valid show
GROUPS = "AS 2S 3S 4S | 5H 6H 7H | 9D 10D JD | KS KH KD"
COSTS_25 = "4S 5S 6S 9D JK JD 7S 7H 7D KC QH 2C 3D"  # 86 with no groups
COSTS_80 = "AH AD AC AC 10S 10H KS KH 4H 4D 4C 4C 7S"  # 103 before the cap
LOW = "2S 2H 2H 2D 2D 3H 3H 3C 3C 5D 5C 5C 6D"  # 43, with no sequence
SERVER = {"timeout": rm.Timeout(), "forfeit": rm.Forfeit()}


def rules_with(format=None, **options):
    rules = rm.Rules(format=format or rm.Pool(limit=201))
    for part in ("pack", "melds", "scoring", "play"):
        old = getattr(rules, part)
        changes = {name: options.pop(name) for name in list(options) if hasattr(old, name)}
        rules = rules.replace(**{part: old.replace(**changes)})
    assert not options
    return rules


class Table:
    """Eights are wild, the QC is open, and the closed deck starts QS 9C 6C 10C."""

    def __init__(self, players=3, rest="8S QC QS 9C 6C 10C", **options):
        stacked = " ".join([*[READY, COSTS_25, COSTS_80, LOW][:players], rest])
        self.game = rm.new_game(rules_with(**options), players=players, seed=1, stacked=stacked)

    def play(self, *moves):
        """Each move is "SEAT ACTION", "next" or a pair. Returns the last one's events as text."""
        for move in moves:
            self.step = rm.apply(self.game, *self.read(move))
            self.game = self.step.game
        check_round_trip(self.game)
        return [str(event) for event in self.step.events_for(None)]

    def refuses(self, move, code, **keywords):
        with pytest.raises(rm.IllegalActionError) as caught:
            rm.apply(self.game, *self.read(move), **keywords)
        assert caught.value.code == code
        return str(caught.value)

    def pass_turns(self, count):
        for _ in range(count):
            seat = self.game.to_act[0]
            self.game = rm.apply(self.game, seat, rm.DrawClosed()).game
            self.step = rm.apply(self.game, seat, rm.Discard(self.view(seat).drawn))
            self.game = self.step.game

    def view(self, seat=None):
        return rm.view(self.game, seat)

    def legal(self, seat):
        return [str(action) for action in rm.legal_actions(self.view(seat))]

    @property
    def result(self):
        return [seat and attrs.astuple(seat)[:2] for seat in self.game.last_result.seats]

    @staticmethod
    def read(move):
        if move == "next":
            return None, rm.NextDeal()
        if isinstance(move, tuple):
            return move
        seat, text = move.split(" ", 1)
        return int(seat), SERVER.get(text) or rm.parse_action(text)
