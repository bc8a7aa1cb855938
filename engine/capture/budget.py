"""Limits the work of a search. It counts steps and not time, so a verdict never varies."""


class Undecided(Exception):
    """The search stopped with neither a round nor a proof that there is none."""


class Budget:
    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int = 1) -> None:
        """Count some work. Raises ``Undecided`` once there has been too much."""
        self.steps -= steps
        if self.steps < 0:
            raise Undecided
