"""What every public value must survive."""

import json
import pickle

import rummy13 as rm
from tests.formats import FirstTo, Streak


def check_round_trip(value):
    data = rm.to_dict(value)
    assert repr(json.loads(json.dumps(data))) == repr(data), "the data is not plain"
    loaded = rm.from_dict(type(value), data, formats=[FirstTo, Streak])
    assert loaded == value == pickle.loads(pickle.dumps(value))
    assert hash(loaded) == hash(value)
    assert rm.to_dict(loaded) == data
