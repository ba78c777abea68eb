"""A call as a lesson shows it."""

from dataclasses import dataclass

from tables.blackjack.house.house_rules import House

from .basic import Picture


@dataclass(frozen=True)
class CallToHear(Picture):
    """Its English words, with a button that says them."""

    template = "call"
    words: str

    def text(self, house: House) -> str:
        return self.words
