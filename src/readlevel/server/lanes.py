"""Long work queues apart from short work, so that a book holds up no paragraph."""

from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

from readlevel.core.cores import usable_cores
from readlevel.server.errors import overloaded
from readlevel.server.limits import Limits

Result = TypeVar("Result")


class _Lane:
    def __init__(self, threads: int, places: int) -> None:
        self._threads, self._places = CapacityLimiter(threads), places

    async def run(self, work: Callable[[], Result]) -> Result:
        if not self._places:
            raise overloaded()
        self._places -= 1
        try:
            return await to_thread.run_sync(work, limiter=self._threads)
        finally:
            self._places += 1


class Lanes:
    def __init__(self, limits: Limits) -> None:
        self._short_size = limits.short_size
        # The spare thread keeps the cores busy while another request holds the GIL.
        self._short = _Lane(usable_cores() + 1, limits.short_requests)
        self._long = _Lane(2, limits.long_requests)

    async def run(self, size: int, work: Callable[[], Result]) -> Result:
        return await (self._short if size <= self._short_size else self._long).run(work)
