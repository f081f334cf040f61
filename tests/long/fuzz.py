"""Mangled input for every reader. An undocumented error or a slow call is a failure."""

import json
import random
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import rummy13 as rm
from rummy13._storage.toml_text import rules_as_toml
from tests.game.test_actions import PLAYERS, SERVERS
from tests.storage.damage import ODD_VALUES, damaged, paths
from tests.storage.test_damage import try_damage
from tests.storage.test_golden import VALUES

HANDS = ["4s 5s 6s 9d joker Jd", "10♥ ♠5, [Ten of Hearts]-🃏🂺", "As2s3s | 7 ♦\ufe0f PJ"]
RULE_FILES = [
    *(rules_as_toml(rules) for rules in rm.presets.ALL.values()),
    json.dumps(rm.to_dict(rm.presets.POOL_201)),
    'base = "pool_101"\nformat.reentry = {times = 2}',
]
PIECES = [*"[]{}\"'=.,:|#\\\n\r\0 -019eE", "none", "true", "nan", "9" * 30, "\ud800", "\u017f", "İ"]
SLOWEST = 0.5  # seconds of processor time


def mangled(rng, samples):
    text = rng.choice(samples)
    for _ in range(rng.choice([1, 1, 2, 5])):
        other, start = rng.choice(samples), rng.randint(0, len(text))
        borrowed = other[(place := rng.randrange(len(other))) : place + rng.randint(1, 20)]
        piece = rng.choice(["", borrowed, rng.choice(PIECES), chr(rng.randrange(0x1F100))])
        repeats = 3_000 if rng.random() < 0.002 else 1
        text = text[:start] + piece * repeats + text[start + rng.choice([0, 1, 1, 4]) :]
    return text


def notation(rng, _folder):
    hand = rm.Hand.parse(text := mangled(rng, HANDS))
    assert rm.Hand.parse(str(hand)) == hand
    assert rm.Hand(card for group in rm.SubmitGroups(text).groups for card in group) == hand
    return True


def parse_action(rng, _folder):
    data = rm.to_dict(action := rng.choice(PLAYERS + SERVERS))
    if rng.random() < 0.3:
        message = damaged(data, rng.choice(list(paths(data))), rng.choice(ODD_VALUES))
    else:
        message = mangled(rng, [str(action), json.dumps(data)])
    parsed = rm.parse_action(message)
    assert type(parsed) in map(type, PLAYERS)
    assert rm.parse_action(str(parsed)) == parsed
    return True


def from_dict(rng, _folder):
    name = rng.choice([name for name in VALUES if not name.startswith("streak")])
    return try_damage(rng, name, rng.choice([1, 1, 2]))


def load_rules(rng, folder):
    encoding = rng.choice(["utf-8", "utf-8", "utf-16"])
    content = bytearray(mangled(rng, RULE_FILES).encode(encoding, "surrogatepass"))
    if content and rng.random() < 0.1:
        content[rng.randrange(len(content))] = rng.randrange(256)
    (path := folder / "rules").write_bytes(content)
    rules = rm.load_rules(path)
    assert rm.from_dict(rm.Rules, rm.to_dict(rules)) == rules
    return True


TARGETS = [
    (from_dict, rm.RecordError, 100_000),
    (load_rules, rm.RulesError, 200_000),
    (parse_action, rm.ParseError, 1_000_000),
    (notation, rm.ParseError, 1_000_000),
]


def fuzz(job):
    target, documented, count = job
    accepted = 0
    warnings.simplefilter("ignore", rm.RummyWarning)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(count):
            start = time.process_time()
            try:
                accepted += target(random.Random(seed), Path(folder))
            except documented:
                pass
            except Exception as error:
                raise AssertionError(f"{target.__name__} fails on seed {seed}") from error
            if time.process_time() - start > SLOWEST:
                sys.exit(f"{target.__name__} is slow on seed {seed}")
    return f"{target.__name__}: {count:,} inputs, {accepted:,} accepted, the rest refused"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for line in pool.map(fuzz, TARGETS):
            print(line, flush=True)
