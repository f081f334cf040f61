"""The peers' calls, each with random inputs in its own form. None plays Indian Rummy."""

import pyspiel
import xiangting
from mahjong.shanten import Shanten
from rlcard.games.gin_rummy.utils import melding, utils


def gin_hands(rng, count):
    return [rng.sample(range(52), 10) for _ in range(count)]


def open_spiel(hands, call=pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood):  # noqa: B008
    for hand in hands:
        call(hand)


def rlcard_hands(rng, count):
    return [[utils.get_card(code) for code in hand] for hand in gin_hands(rng, count)]


def rlcard(hands, call=melding.get_best_meld_clusters):
    for hand in hands:
        call(hand)


def mahjong_hands(rng, count):
    hands = [[0] * 34 for _ in range(count)]
    for hand in hands:
        for tile in rng.sample(range(136), 13):
            hand[tile // 4] += 1
    return hands


def mahjong(hands, call=Shanten().calculate_shanten):  # noqa: B008
    for hand in hands:
        call(hand)


def replacement_number(hands, call=xiangting.calculate_replacement_number):
    four = xiangting.PlayerCount.FOUR
    for hand in hands:
        call(hand, four)


def necessary_tiles(hands, call=xiangting.calculate_necessary_tiles):
    four = xiangting.PlayerCount.FOUR
    for hand in hands:
        call(hand, four)


def open_spiel_play(rng, steps, *, observe, game=pyspiel.load_game("gin_rummy")):  # noqa: B008
    """Random play. A step is a player's move; dealing and drawing by chance are not counted."""
    state = game.new_initial_state()
    for _ in steps:
        while state.is_terminal() or state.is_chance_node():
            if state.is_terminal():
                state = game.new_initial_state()
            state.apply_action(rng.choice(state.legal_actions()))
        if observe:
            state.observation_tensor()
        state.apply_action(rng.choice(state.legal_actions()))
