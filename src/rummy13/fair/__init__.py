"""Deals that players can check. :doc:`fair` specifies each step, and says what it cannot prove.

>>> from rummy13 import fair, wire
>>> secret, player_seeds = b"use 32 secret bytes", ["a player's text", "another's"]
>>> promise = fair.commit(secret)
>>> game = rm.new_game(players=2, deal_seed=fair.mix(secret, player_seeds))
>>> messages = [wire.message(game, 1), wire.message(rm.apply(game, 0, rm.Drop()), 1)]
>>> bool(fair.verify(promise, secret, player_seeds, messages))
True
"""

from collections.abc import Iterable, Mapping, Set
from typing import Any, TypeVar

import attrs

from rummy13._arguments import MOST_ITEMS, items_of, listed, wrong_class
from rummy13._codes import Code
from rummy13._errors import RulesError, quote
from rummy13._game.dealing import stream_of
from rummy13._immutable import Immutable
from rummy13._secret import scrub_traceback
from rummy13._shuffle import MixedSeed, Seed, check_seed, derive, plain_seed, tagged
from rummy13.fair._messages import check_messages
from rummy13.fair._redeal import MismatchError

_Item = TypeVar("_Item")

__all__ = ["Audit", "commit", "mix", "shuffle", "verify"]


@attrs.frozen
class Audit(Immutable):
    """What :func:`verify` found. It is true only if everything was checked, and matches."""

    mismatches: tuple[str, ...]
    """A sentence for a false promise, and one for the first fault in the cards."""

    def __bool__(self) -> bool:
        return not self.mismatches

    def __str__(self) -> str:
        return "; ".join(self.mismatches) or "the deal is the one that was promised"


@scrub_traceback
def commit(secret: Seed) -> str:
    """The promise of a secret, as 64 hex digits. Publish it before the players give their seeds.

    A secret that can be guessed can be found from its promise, so use ``secrets.token_bytes(32)``.
    """
    return derive(_portable(check_seed(secret)), "fair/commit").hex()


@scrub_traceback
def mix(secret: Seed, player_seeds: Iterable[Seed]) -> bytes:
    """The seed of a deal, from the server's secret and the players' seeds in an agreed order.

    :param secret: text or bytes, as given to :func:`commit`.
    :param player_seeds: one from each player.
    :raises ~rummy13.RulesError: for a secret or a seed that cannot be used.
    """
    seeds = None if isinstance(player_seeds, Set) else items_of(player_seeds, MOST_ITEMS + 1)
    if seeds is None or len(seeds) > MOST_ITEMS:
        raise RulesError(
            f"the players' seeds must be a list, in order, of at most {MOST_ITEMS:,}", Code.BAD_SEED
        )
    fields = [tagged(_portable(seed)) for seed in [check_seed(secret), *map(plain_seed, seeds)]]
    joined = b"".join(len(field).to_bytes(4) + field for field in fields)
    return MixedSeed(derive(joined, "fair/mix"))


@scrub_traceback
def shuffle(seed: Seed, cards: Iterable[_Item]) -> list[_Item]:
    """The library's own shuffle, of any items in any order, for a test lab to examine.

    >>> from rummy13 import fair
    >>> pack = fair.shuffle("a seed", rm.Pack().cards)
    >>> rm.view(rm.new_game(players=2, deal_seed="a seed"), 0).hand == rm.Hand(pack[:13])
    True

    :param seed: any seed.
    :param cards: the items. Given a pack, the result is the order of a deal with this seed of its
        own.
    :raises ~rummy13.RulesError: for a bad seed.
    """
    return stream_of(check_seed(seed), "1").shuffled(listed(cards, "cards"))


def _portable(seed: Seed) -> Seed:
    if isinstance(seed, str) and any("\ud800" <= letter <= "\udfff" for letter in seed):
        raise RulesError(
            "a seed has half of a surrogate pair, which has no UTF-8, so other languages would "
            "read it differently; was the text cut short?",
            Code.BAD_SEED,
        )
    return seed


@scrub_traceback
def verify(
    promise: str,
    secret: Seed,
    player_seeds: Iterable[Seed],
    seen: Iterable[Mapping[str, Any]],
) -> Audit:
    """Check the secret against its promise, and the cards that a client saw against the shuffle.

    It deals again, follows every event, and checks each card of that deal in every message.

    :param promise: what :func:`commit` gave before the deal.
    :param secret: as it was revealed.
    :param player_seeds: likewise, in their order.
    :param seen: the :mod:`~rummy13.wire` messages that one client got in one deal, in order, up to
        its result or to its being voided.
    :returns: an audit that is false, with the reason, if anything does not fit.
    """
    if not isinstance(promise, str):
        raise RulesError(f"a promise is the text from commit, not {quote(promise)}", Code.BAD_TYPE)
    if items_of(seen, 0) is None:
        raise wrong_class(seen, "a list of messages, each as a dict, from wire.message")
    seed, mismatches = mix(secret, player_seeds), []
    if promise.strip().lower() != commit(secret):
        mismatches.append("the secret is not the one that was promised")
    try:
        check_messages(seed, seen)
    except MismatchError as mismatch:
        mismatches.append(str(mismatch))
    return Audit(tuple(mismatches))
