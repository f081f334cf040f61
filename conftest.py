"""Settings shared by the tests and by the examples in docstrings."""

import pytest
from hypothesis import HealthCheck, settings

import rummy13

# The same examples on every run, and no verdict that depends on the speed of the machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _example_names(request, doctest_namespace):
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update(rm=rummy13, tmp_path=request.getfixturevalue("tmp_path"))
