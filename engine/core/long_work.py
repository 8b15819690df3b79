"""Work that can take long, such as a search, and that a caller may have done somewhere else.

Ordinarily `result_of` just does the work. Under `deferring`, it raises `Deferred` instead. The
caller has those jobs done, and calls its function again with their results.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from engine.core.errors import Refused

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

_results: ContextVar[Mapping[Hashable, Any] | None] = ContextVar("results", default=None)


class Deferred(BaseException):
    """The jobs whose results are needed, by key. It is no error, so no handler of those sees it."""

    def __init__(self, jobs: Mapping[Hashable, Callable[[], Any]]) -> None:
        self.jobs = jobs


def result_of(key: Hashable, job: Callable[[], ResultT]) -> ResultT:
    """The result of a job that can be pickled. Jobs with the same key must give the same."""
    if (results := _results.get()) is None:
        return job()
    if key not in results:
        raise Deferred({key: job})
    result: ResultT | Refused = results[key]
    if isinstance(result, Refused):
        raise result
    return result


def for_each(work: Callable[[ItemT], ResultT], items: Iterable[ItemT]) -> list[ResultT]:
    """Like `map`, but the items' jobs are deferred together, which saves a new call for each."""
    results, jobs = [], dict[Hashable, Callable[[], Any]]()
    for item in items:
        try:
            results.append(work(item))
        except Deferred as deferred:
            jobs.update(deferred.jobs)
    if jobs:
        raise Deferred(jobs)
    return results


@contextmanager
def deferring(results: Mapping[Hashable, Any]) -> Iterator[None]:
    """Defer every job but those whose results, or refusals, are given."""
    token = _results.set(results)
    try:
        yield
    finally:
        _results.reset(token)
