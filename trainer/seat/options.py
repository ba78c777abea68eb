"""What a trainee or an instructor chooses for a shift."""

from dataclasses import asdict, dataclass, replace
from typing import Self

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.blackjack.rules import Rules
from trainer.dealing.notation import Json

MOST_ROUNDS = 50


class Crowd(TextChoices):
    MIXED = "mixed", _("A mix of styles")
    BY_THE_CHART = "by_the_chart", _("By the chart")
    TIMID = "timid", _("Timidly")
    WILD = "wild", _("Wildly")


class Emphasis(TextChoices):
    """Rounds that the shoe can be weighted toward."""

    SPLITS = "splits", _("Splits")
    INSURANCE = "insurance", _("Insurance")
    MANY_CARDS = "many_cards", _("Many-card totals")
    PREMIUMS = "premiums", _("Premium hands")
    SIDE_BETS = "side_bets", _("Side bets")
    BACKERS = "backers", _("Betting behind")
    UNUSUAL_RULES = "unusual_rules", _("This house’s unusual rules")
    WEAK_SPOTS = "weak_spots", _("My weak spots")


class Automatic(TextChoices):
    """Work that a shift can leave to the automatic dealer. Dealing is all but totals and money."""

    DEALING = "dealing", pgettext_lazy("left to the automatic dealer", "Dealing and calls")
    TOTALS = "totals", pgettext_lazy("left to the automatic dealer", "Totals")


@dataclass(frozen=True, slots=True)
class Options:
    """`incident_percent` is the share of rounds that have an incident.

    With `routines`, the dealer also opens or takes over the table, shuffles, and leaves it.
    """

    players: int = 2
    rounds: int = 5
    crowd: Crowd = Crowd.MIXED
    incident_percent: int = 0
    emphases: tuple[Emphasis, ...] = ()
    automatic: tuple[Automatic, ...] = ()
    routines: bool = False

    def under(self, rules: Rules) -> Self:
        """With no more players than spots, and no incident in a deal that nobody watches."""
        share = 0 if Automatic.DEALING in self.automatic else self.incident_percent
        return replace(self, players=min(self.players, rules.spots), incident_percent=share)

    def to_json(self) -> Json:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        named = {
            "crowd": Crowd(stored["crowd"]),
            "emphases": tuple(map(Emphasis, stored["emphases"])),
            "automatic": tuple(map(Automatic, stored.get("automatic", ()))),
        }
        return cls(**stored | named)
