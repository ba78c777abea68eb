"""A side bet's lines in words. A house's own name for a line need not say what its cards are."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.side_bets.bets import Line, SideBet
from tables.wording.conditions import conditions_text
from tables.wording.names import odds_text
from tables.wording.sentences import labelled
from tables.wording.side_bets import line_name

from .basic import Picture, Printed


@dataclass(frozen=True)
class PayTable(Picture):
    """A line each with its odds, for lines whose names are too long to run on."""

    template = "pay_table"
    name: str
    small: str
    lines: Sequence[tuple[str, str]]

    def text(self, house: House) -> str:
        heading = Printed(self.name, self.small).text(house)
        return "\n".join([heading, *(f"- {labelled(*line)}" for line in self.lines)])


def spelled_out(line: Line) -> str:
    """Empty where the line's name is its conditions already."""
    return conditions_text(line.conditions) if line.title else ""


def line_in_full(bet: SideBet, line: Line) -> str:
    name, cards = line_name(bet, line.name), spelled_out(line)
    return _("%(line)s (%(cards)s)") % {"line": name, "cards": cards} if cards else name


def line_label(bet: SideBet, line: Line) -> str:
    """Its name, with as much more as tells it from the bet's other lines."""
    others = [other for other in bet.lines if other != line]
    name, in_full = line_name(bet, line.name), line_in_full(bet, line)
    if all(line_name(bet, other.name) != name for other in others):
        return name
    if all(line_in_full(bet, other) != in_full for other in others):
        return in_full
    return f"{in_full} {odds_text(line.pays)}"
