"""A cached property for objects that threads share."""

from collections.abc import Callable
from threading import RLock
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class once(Generic[T]):  # noqa: N801
    """A thread waits only for another that is working out the same value of the same object.

    `cached_property` has one lock for all objects in Python 3.11, and none after that.
    """

    def __init__(self, work: Callable[[Any], T]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        name, values = self._work.__name__, vars(instance)
        with values.setdefault(f"_lock_of_{name}", RLock()):
            if name not in values:
                values[name] = self._work(instance)
        value: T = values[name]
        return value
