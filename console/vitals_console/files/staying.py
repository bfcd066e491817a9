"""Who stays from the last scene, while a prepared file sets up the next one.

Files, rosters and other saves may all list them, and each passes them over.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from rulesets.core.language.names import same_name

_names: ContextVar[frozenset[str] | None] = ContextVar("staying", default=None)


@contextmanager
def these(names: Iterable[str] | None) -> Iterator[None]:
    """With None, what is set up inside is an encounter of its own."""
    token = _names.set(None if names is None else frozenset(map(same_name, names)))
    try:
        yield
    finally:
        _names.reset(token)


def is_setting_a_scene() -> bool:
    return _names.get() is not None


def includes(name: str) -> bool:
    return same_name(name) in (_names.get() or ())
