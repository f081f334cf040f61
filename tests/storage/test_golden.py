import json

import pytest

import rummy13 as rm
from tests.formats import Streak
from tests.storage import golden

VALUES = {file: value for name in golden.RULES for file, value in golden.values(name).items()}


def load(name, version="version_1"):
    return json.loads((golden.FOLDER / version / name).read_text())


def unworded(data):
    """The data with its messages blanked, since their wording is not promised."""
    return json.loads(json.dumps(data), object_hook=lambda d: d | {"message": "message" in d})


@pytest.mark.parametrize("version", [path.name for path in golden.FOLDER.glob("version_*")])
@pytest.mark.parametrize("name", VALUES)
def test_what_any_release_stored_opens_whole(version, name):
    value = VALUES[name]
    assert rm.from_dict(type(value), load(name, version), formats=[Streak]) == value


@pytest.mark.parametrize("name", golden.RULES)
def test_a_stored_record_replays_to_the_stored_game(name):
    record = rm.from_dict(rm.Record, load(f"{name}_record.json"), formats=[Streak])
    assert rm.replay(record) == rm.from_dict(
        rm.Game, load(f"{name}_game_over.json"), formats=[Streak]
    )


@pytest.mark.parametrize("name", [name for name in VALUES if name.startswith("pool")])
def test_the_format_does_not_change_without_a_new_version(name):
    data = rm.to_dict(VALUES[name])
    assert unworded(data) == unworded(load(name, f"version_{data['version']}"))


def test_every_phase_has_a_golden_file():
    assert {value.phase for value in VALUES.values() if isinstance(value, rm.Game)} == set(rm.Phase)
