"""Hooks and listeners, by which a feature is called from code that cannot import it."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")


class Hooks(list[object]):
    """Objects that take part in other features' decisions.

    Each one subclasses the hook classes, such as `TableHooks`, whose methods it wants called.
    """

    def of(self, kind: type[T]) -> list[T]:
        return [hooks for hooks in self if isinstance(hooks, kind)]


class Listeners(Generic[T]):
    """Callbacks that are told of something that has already happened.

    An error in one is logged, and the others are still told.
    """

    def __init__(self) -> None:
        self._callbacks: list[Callable[[T], object]] = []

    def add(self, callback: Callable[[T], object]) -> None:
        self._callbacks.append(callback)

    def notify(self, item: T) -> None:
        for callback in self._callbacks:
            try:
                callback(item)
            except Exception:
                log.exception("A listener failed")
