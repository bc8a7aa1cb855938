"""Prints each figure beside its budget, in the same way for every benchmark."""


class Budgets:
    def __init__(self) -> None:
        self.status = 0
        """The benchmark's exit status, which is 1 once a budget has been missed."""

    def check(self, work: str, figure: float, most: float, unit: str = "") -> None:
        is_met = figure <= most
        self.status |= not is_met
        show(work, figure, f"{unit} (at most {most:g}): {'met' if is_met else 'MISSED'}".lstrip())


def show(work: str, figure: float, unit: str) -> None:
    number = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    print(f"{work:52}{number:>8} {unit}", flush=True)
