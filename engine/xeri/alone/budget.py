"""Limits the work of a search. It counts steps and not time, so a verdict never varies."""


class OutOfSteps(Exception):
    """The search has used up its budget without an answer."""


class Budget:
    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int = 1) -> None:
        self._left -= steps
        if self._left < 0:
            raise OutOfSteps
