"""The error for a package that comes with an extra."""

from collections.abc import Iterator
from contextlib import contextmanager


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
