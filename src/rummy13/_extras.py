"""Importing what an extra installs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module


@contextmanager
def from_extra(extra: str, feature: str) -> Iterator[None]:
    """Around an import: if the package is missing, say how to get it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f'{feature} needs {error.name}; install it with: pip install "rummy13[{extra}]"',
            name=error.name,
        ) from None


def env_on_demand(package: str, names: list[str], extra: str) -> Callable[[str], object]:
    """A package's ``__getattr__``, which imports its ``_env``, and so Gymnasium, on first use."""

    def find(name: str) -> object:
        if name not in names:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        with from_extra(extra, f"{package}.{name}"):
            return getattr(import_module(f"{package}._env"), name)

    return find
