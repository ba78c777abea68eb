"""A call as a lesson shows it."""

from dataclasses import dataclass

from tables.blackjack.house.house_rules import House

from .basic import Picture


@dataclass(frozen=True)
class CallToHear(Picture):
    """With a button that says it, in English. `within` is a line that names it, to show instead."""

    template = "call"
    call: str
    within: str = ""

    def text(self, house: House) -> str:
        return self.within or self.call
