"""Doing the same errand for many requests at once."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from scorekeeper.errors import Refusal

_Item = TypeVar("_Item")
_Answer = TypeVar("_Answer")

_MOST_AT_ONCE = 50


class Batcher(Generic[_Item, _Answer]):
    """Whatever arrives during one trip to the database goes together in the next.

    A lone request waits for nothing, and the longer the queue, the less each costs.
    """

    def __init__(self, errand: Callable[[Sequence[_Item]], Sequence[_Answer | Refusal]]) -> None:
        self._errand = errand
        self._waiting: list[tuple[_Item, asyncio.Future[_Answer | Refusal]]] = []
        self._working: asyncio.Task[None] | None = None

    async def ask(self, item: _Item) -> _Answer:
        self._waiting.append((item, promise := asyncio.get_running_loop().create_future()))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        answer: _Answer | Refusal = await asyncio.shield(promise)
        if isinstance(answer, Refusal):
            raise answer
        return answer

    async def _work(self) -> None:
        while batch := self._waiting[:_MOST_AT_ONCE]:
            del self._waiting[:_MOST_AT_ONCE]
            try:
                answers = await asyncio.to_thread(self._errand, [item for item, _promise in batch])
            except Exception as error:
                for _item, promise in batch:
                    promise.set_exception(error)
            else:
                for (_item, promise), answer in zip(batch, answers, strict=True):
                    promise.set_result(answer)
