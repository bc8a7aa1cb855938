"""Batches concurrent requests into one database call."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from scorekeeper.errors import Refusal

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")

_LARGEST_BATCH = 50


class Batcher(Generic[_Item, _Answer]):
    """Collects the items that arrive during one database call, and passes them all to the next.

    A single request does not wait for others. The longer the queue is, the less each item costs.
    """

    def __init__(self, process: Callable[[Sequence[_Item]], Sequence[_Answer | Refusal]]) -> None:
        self._process = process
        self._queue: list[tuple[_Item, asyncio.Future[_Answer | Refusal]]] = []
        self._worker: asyncio.Task[None] | None = None

    async def submit(self, item: _Item) -> _Answer:
        """Add an item to the next batch and return its answer, or raise its refusal."""
        self._queue.append((item, future := asyncio.get_running_loop().create_future()))
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._process_queue())
        answer: _Answer | Refusal = await asyncio.shield(future)
        if isinstance(answer, Refusal):
            raise answer
        return answer

    async def _process_queue(self) -> None:
        while batch := self._queue[:_LARGEST_BATCH]:
            del self._queue[:_LARGEST_BATCH]
            try:
                answers = await asyncio.to_thread(self._process, [item for item, _future in batch])
            except Exception as error:
                for _item, future in batch:
                    future.set_exception(error)
            else:
                for (_item, future), answer in zip(batch, answers, strict=True):
                    future.set_result(answer)
