"""A game as a value."""

import attrs

from rummy13._game.phase import Phase
from rummy13._game.setup import Setup
from rummy13._game.state import Hidden, Moment
from rummy13._secret import Secret


@attrs.frozen(repr=False, slots=False)  # quicker to build, and every move builds one
class Game(Moment):
    """A whole match at one moment. It holds every secret: give players a :class:`View` of it.

    >>> rm.new_game(players=2, seed=1)
    <Game seq=0 deal=1 phase=draw to_act=(0,)>
    """

    _secrets: Secret[Hidden]
    _setup: Setup
    _is_sampled: bool = False

    @property
    def _hidden(self) -> Hidden:
        return self._secrets.reveal()

    @property
    def setup(self) -> Setup | None:
        """What a :class:`Record` starts from. ``None`` for a sampled game, which has no past."""
        return None if self._is_sampled else self._setup

    @property
    def needs_deal(self) -> bool:
        """Whether the game waits for the server's :class:`NextDeal`."""
        return self._progress.phase is Phase.BETWEEN_DEALS

    @property
    def is_over(self) -> bool:
        """Whether the match has its winners."""
        return self._progress.phase is Phase.OVER

    def _facts(self) -> dict[str, object]:
        return {
            "seq": self.seq,
            "deal": self._deal.number,
            "phase": self.phase,
            "to_act": self.to_act,
        }
