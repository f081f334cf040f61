"""The environment: PettingZoo's bookkeeping around ``apply``."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from rummy13._arguments import check_number, whole_number
from rummy13._cards.wild import name_wilds
from rummy13._codes import Code
from rummy13._errors import IllegalActionError, RulesError, quote, suggest
from rummy13._game.game import Game, Phase
from rummy13._game.legality import legal_actions
from rummy13._game.machine import apply, new_game
from rummy13._game.views import view
from rummy13._hands.wild_cards import wild_cards
from rummy13._players import card_counts
from rummy13._players.encoding import ACTIONS, observation
from rummy13._rules.rules import STANDARD, Rules
from rummy13._rules.standings import payments
from rummy13._shuffle import derive
from rummy13.bots import PointsBot
from rummy13.pettingzoo._encoding import observe
from rummy13.pettingzoo._spaces import observation_space

_RENDER_MODES = ["ansi", "human"]


class RummyEnv(AECEnv[str, dict[str, Any], Any]):
    """The environment that :func:`env` wraps."""

    metadata = {  # noqa: RUF012 (PettingZoo's own convention)
        "name": "rummy13_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
    }

    game: Game
    """The game being played. It holds every secret, so give a bot ``view(game, seat)``."""

    def __init__(
        self,
        rules: Rules = STANDARD,
        players: int = 2,
        *,
        max_turns: int = 1_000,
        render_mode: str | None = None,
    ) -> None:
        check_number("max_turns", max_turns, 1)
        if not isinstance(render_mode, str | None) or render_mode not in (None, *_RENDER_MODES):
            raise RulesError(
                f"render_mode must be 'ansi', 'human' or None, not {quote(render_mode)}",
                Code.UNKNOWN_WORD,
            )
        self.game = new_game(rules, players=players, seed=0)
        if not self.game.to_act:
            raise RulesError(
                "the table's chips are below its min_chips, so nobody is dealt in",
                Code.CONTRADICTORY,
            )
        self.render_mode = render_mode
        self._max_turns = max_turns
        self._seed: bytes | None = None  # until one is given, so that copies deal other cards
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        width = len(observation(view(self.game, 0), 0))
        self.action_spaces = {a: spaces.Discrete(len(ACTIONS)) for a in self.possible_agents}
        self.observation_spaces = {a: observation_space(rules, width) for a in self.possible_agents}
        self.state_space = spaces.Box(0, len(rules.pack.cards), self.state().shape, np.uint8)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dict of ``observation`` and ``action_mask``."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of ``ACTIONS``."""
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal again. With no seed, the deal follows from the last seed given, if there was one.

        ``options`` may have ``"stacked"``, as for :func:`~rummy13.new_game`.
        """
        if not isinstance(options, Mapping | None):
            raise RulesError(f"options must be a dict, not {quote(options)}", Code.BAD_TYPE)
        for key in options or ():
            if isinstance(key, str) and key != "stacked" and get_close_matches(key, ["stacked"]):
                raise RulesError(
                    f"no option {quote(key)}: did you mean 'stacked'?", Code.UNKNOWN_KEY
                )
        given = self._seed if seed is None else seed
        self.game = new_game(
            self.game.rules,
            players=len(self.possible_agents),
            seed=given,
            stacked=(options or {}).get("stacked"),
        )
        self._seed = None if given is None else derive(self.game._setup.seed, "next episode")
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self.game.to_act[0]]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        """What the agent's seat may see, as numbers."""
        return observe(view(self.game, self.possible_agents.index(self._known(agent))))

    def state(self) -> NDArray[np.uint8]:
        """The whole table, for a central critic: every seat's observation, then the closed deck.

        The deck is a count of each card code, and so does not show its order.
        """
        seats = range(len(self.possible_agents))
        parts = [observation(view(self.game, seat), seat) for seat in seats]
        return np.frombuffer(
            bytearray().join([*parts, card_counts(self.game._hidden.closed)]), np.uint8
        )

    def step(self, action: int | None) -> None:
        """Play the selected agent's action. One that the mask forbids is an error."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        seat, number = self.possible_agents.index(agent), whole_number(action)
        legal = legal_actions(view(self.game, seat))
        if number is None or not 0 <= number < len(ACTIONS) or ACTIONS[number] not in legal:
            raise IllegalActionError(
                f"action {quote(action if number is None else number)} is not in {agent}'s "
                "action_mask",
                Code.MASKED_ACTION,
            )
        game = self.game = _with_groups_in(apply(self.game, seat, ACTIONS[number]).game)

        if history := game.scoreboard.history:
            self.rewards = dict(zip(self.agents, map(float, payments(history[-1])), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.truncations = dict.fromkeys(self.agents, view(game, None).turns >= self._max_turns)
            self.agent_selection = self.possible_agents[game.to_act[0]]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The whole table, every hand included: returned in ``ansi`` mode, printed in ``human``."""
        table, result = view(self.game, None), self.game.last_result
        wilds = wild_cards(self.game._hidden.closed_cut or table.cut_card, rules=table.rules)
        lines = [
            f"wild: {name_wilds(wilds)}   open: {table.open_card or 'none'}   "
            f"closed deck: {table.closed_size}"
        ]
        for seat, agent in enumerate(self.possible_agents):
            if result is not None:
                state = f"{table.seats[seat].status}, {result.points[seat]} points"
            else:
                state = f"to {table.phase}" if seat in table.to_act else table.seats[seat].status
            lines.append(f"{agent}: {view(self.game, seat).hand}   ({state})")
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, sep="\n", end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _known(self, agent: str) -> str:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            message = f"there is no agent {quote(agent)}: {suggest(None, self.possible_agents)}"
            raise IllegalActionError(message, Code.UNKNOWN_SEAT)
        return agent


def _with_groups_in(game: Game) -> Game:
    """Submit the best groups for each seat that owes them. That is no decision worth learning."""
    while game.phase is Phase.SUBMIT:
        seen = view(game, game.to_act[0])
        game = apply(game, seen.seat, PointsBot()(seen)).game
    return game


def raw_env(
    rules: Rules = STANDARD,
    players: int = 2,
    *,
    max_turns: int = 1_000,
    render_mode: str | None = None,
) -> RummyEnv:
    """As :func:`env`, with no wrapper round it."""
    return RummyEnv(rules, players, max_turns=max_turns, render_mode=render_mode)


def env(
    rules: Rules = STANDARD,
    players: int = 2,
    *,
    max_turns: int = 1_000,
    render_mode: str | None = None,
) -> AECEnv[str, dict[str, Any], Any]:
    """An environment in which an episode is one deal.

    When the deal ends each loser is rewarded with minus its points, and the winner with their sum.
    Side payments are added to that.

    :param players: how many agents there are.
    :param max_turns: an episode is truncated after this many turns.
    :param render_mode: ``"ansi"``, ``"human"`` or ``None``.
    :raises ~rummy13.RulesError: for any of these out of range.
    """
    return OrderEnforcingWrapper(
        RummyEnv(rules, players, max_turns=max_turns, render_mode=render_mode)
    )
