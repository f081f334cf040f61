"""Build the example client on types generated from the schema, and let it play and audit a deal.

Ajv must take the schema as it is, and fair.ts must judge deals just as `fair.verify` does.
"""

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import rummy13 as rm
from rummy13 import fair, wire
from rummy13.testing._moves import some_move
from tests.game.tables import rules_with
from tests.processes import ROOT
from tests.test_server import serving

DEALS, FORGERIES = 200, 5
SECRET, SEEDS = "secret", ["a", "b"]
CARD = re.compile(r'"(?:(?:10|[2-9AJQK])[SHDC]|JK)"')
TABLES = [
    rm.presets.POINTS_TABLE.replace(play={"turn_limit": 9}),
    rules_with(rm.Pool(), closed_joker=1, turn_limit=9, declare="two_steps"),
    rules_with(rm.Deals(), hand_size=7, grouping="submitted", wrong_show="ends_deal"),
    rm.presets.TWENTY_ONE_CARD.replace(play={"turn_limit": 9}),
    rm.Rules(
        pack=rm.Pack(wild_cards="opposite_colour", always_wild=2), play=rm.PlayRules(turn_limit=9)
    ),
    rm.presets.PRACTICE.replace(play={"turn_limit": 9}),
]
IN_NODE = """
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { check, mix } from "./fair.js";
const fits = new Ajv().compile(JSON.parse(readFileSync("schema.json")));
for (const line of readFileSync(0, "utf8").trim().split("\\n")) {
  const [secret, seeds, messages] = JSON.parse(line);
  let isFair = true;
  try { check(mix(secret, seeds), messages); } catch { isFair = false; }
  console.log(JSON.stringify([isFair, messages.every((message) => fits(message))]));
}
"""


def honest_deal(rng, secret):
    """One client's messages of a match's first deal, or of its second."""
    seed, is_first = fair.mix(secret, SEEDS), rng.random() < 0.5
    game = rm.new_game(rng.choice(TABLES), players=3, seed=1, deal_seed=seed if is_first else None)
    seat, start = rng.choice([None, 0, 1, 2]), game
    if not is_first:
        start = rm.apply(rm.apply(game, None, rm.VoidDeal()).game, None, rm.NextDeal(seed=seed))
        game = start.game
    messages, mishaps = [wire.message(start, seat)], rng.choice([0, 10, 40])
    while game.phase in ("draw", "discard", "submit"):
        move = some_move(game, rng.randrange, mishaps)
        move = rm.Move(None, rm.VoidDeal()) if rng.random() < 0.02 else move
        step = rm.apply(game, move.seat, move.action)
        game = step.game
        messages.append(wire.merge(messages[-1], wire.update(step, seat)))
    return messages


def forged(rng, messages):
    """The messages with one left out, one card changed, or the turn given to another seat."""
    text, roll = json.dumps(messages), rng.random()
    places = list((CARD if roll < 0.85 else re.compile(r'(?<="turn", "seat": )\d')).finditer(text))
    if roll < 0.1 or not places:
        lost = rng.randrange(len(messages))
        return messages[:lost] + messages[lost + 1 :]
    place = rng.choice(places)
    other = f'"{rm.Card.from_code(rng.randrange(53))}"' if roll < 0.85 else str(rng.randrange(3))
    return json.loads(text[: place.start()] + other + text[place.end() :])


def hold_to_python(folder):
    rng, cases = random.Random(1), []
    for number in range(DEALS):
        messages = honest_deal(rng, secret := f"{SECRET} {number}")
        cases += [
            (secret, each)
            for each in [messages, *(forged(rng, messages) for _ in range(FORGERIES))]
        ]
    given = "\n".join(json.dumps([secret, SEEDS, messages]) for secret, messages in cases)
    node = ["node", "--input-type=module", "--eval", IN_NODE]
    done = subprocess.run(node, cwd=folder, input=given, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    theirs, fit = zip(*map(json.loads, done.stdout.splitlines()), strict=True)
    ours = [fair.verify(fair.commit(secret), secret, SEEDS, each) for secret, each in cases]
    assert all(fit), "Ajv refuses a message"
    assert all(ours[:: 1 + FORGERIES]), "fair.verify refuses an honest deal"
    differ = [(n, str(audit)) for n, audit in enumerate(ours) if bool(audit) != theirs[n]]
    assert not differ, differ
    print(f"fair.ts agrees on {len(cases)} deals, of which {theirs.count(False)} are refused")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(shutil.copytree(ROOT / "docs/examples/client", Path(temporary, "client")))
        with (folder / "schema.json").open("w") as file:
            subprocess.run([sys.executable, "-m", "rummy13", "schema"], stdout=file, check=True)
        for command in ("npm install --silent --no-audit --no-fund", "npm run --silent build"):
            subprocess.run(command.split(), cwd=folder, check=True)
        hold_to_python(folder)
        with serving(folder / "table.db", "--pause", "1") as server:
            subprocess.run(["node", "client.js", server.url], cwd=folder, check=True, timeout=120)
