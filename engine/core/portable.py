"""Sending a large constant, such as a set of rules, to another process."""

import pickle
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any


class Portable(ABC):
    """A constant that is pickled as the call that builds it.

    The other process builds it once, so what is cached by its identity there lasts between jobs.
    """

    @abstractmethod
    def builder(self) -> Callable[[], object]:
        """A call that builds an equal object, and that can be pickled."""

    @cached_property
    def _pickled_builder(self) -> bytes:
        return pickle.dumps(self.builder())

    def __reduce__(self) -> tuple[Any, ...]:
        return _build, (self._pickled_builder,)


@lru_cache(maxsize=32)
def _build(pickled_builder: bytes) -> object:
    return pickle.loads(pickled_builder)()
