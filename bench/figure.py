from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def misses(self):
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)

    def __str__(self):
        bounds = {"at most": self.at_most, "at least": self.at_least}
        target = "".join(f"  ({words} {bound:g})" for words, bound in bounds.items() if bound is not None)
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        return f"{self.name:<62} {value:>8} {self.unit}{target}{'  MISSED' if self.misses else ''}"
