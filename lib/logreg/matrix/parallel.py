"""Share independent pieces of work among threads.

BLAS can split a matrix product among threads, but not `exp` or a sparse product,
and its sums then depend on how many threads there are. So BLAS is held to one
thread, its threads are given whole pieces of work, and results come back in order.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_this_thread = threading.local()
_lock = threading.Lock()
# The limit on BLAS is global, so the first thread in sets it and the last lifts it.
_holders = 0
_usual_threads: list[int] = []


@cache
def _blas_libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def _blas_on_one_thread() -> Iterator[int]:
    """Hold BLAS to one thread, and yield the number that it had."""
    global _holders
    with _lock:
        if _holders == 0:
            _usual_threads[:] = [blas.num_threads for blas in _blas_libraries()]
            for blas in _blas_libraries():
                blas.set_num_threads(1)
        _holders += 1
    try:
        yield max(_usual_threads, default=1)
    finally:
        with _lock:
            _holders -= 1
            if _holders == 0:
                for blas, count in zip(_blas_libraries(), _usual_threads, strict=True):
                    blas.set_num_threads(count)


@dataclass(frozen=True)
class _Team:
    """The calling thread and a pool of helpers, `size` threads in all."""

    helpers: ThreadPoolExecutor
    size: int


def _work_alone() -> None:
    _this_thread.team = None


@contextmanager
def threads() -> Iterator[_Team | None]:
    """Keep one team for every `ordered_map` inside the block."""
    if hasattr(_this_thread, "team"):
        yield _this_thread.team
        return
    with _blas_on_one_thread() as count:
        team = None
        if count > 1:
            team = _Team(ThreadPoolExecutor(count - 1, initializer=_work_alone), count)
        _this_thread.team = team
        try:
            yield team
        finally:
            del _this_thread.team
            if team:
                team.helpers.shutdown(cancel_futures=True)


def ordered_map(
    work: Callable[[Item], Outcome], items: Sequence[Item]
) -> Iterator[Outcome]:
    """Yield work(item) for each item in order, computing several at once."""
    if len(items) == 1:
        yield work(items[0])
        return
    with threads() as team:
        if team is None:
            yield from map(work, items)
            return
        context = copy_context()  # carries np.errstate into the threads
        # The caller does its share: waking a thread takes as long as a small item.
        promised = {
            i: team.helpers.submit(context.copy().run, work, item)
            for i, item in enumerate(items)
            if i % team.size
        }
        try:
            for i, item in enumerate(items):
                future = promised.pop(i, None)
                # cancel() succeeds if no helper has begun the item yet.
                if future is None or future.cancel():
                    yield _alone(work, item)
                else:
                    yield future.result()
        finally:
            for future in promised.values():
                future.cancel()


def _alone(work: Callable[[Item], Outcome], item: Item) -> Outcome:
    """Do one item without the helpers, who have their own."""
    team, _this_thread.team = _this_thread.team, None
    try:
        return work(item)
    finally:
        _this_thread.team = team
