"""The engine's advice on a house's rules, in words. Each warning names its own subject."""

from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.advice import Idle, Path, Unpayable, Why, idle_settings, unpayable
from tables.blackjack.house.house_rules import House
from tables.lib.amounts import display_amount

from .names import OUTCOMES, odds_text
from .side_bets import line_name

_NO_EFFECT: dict[Why, StrOrPromise] = {
    Why.HOLE_CARD: _(
        "What a dealer blackjack takes has no effect: with a hole card, it is found before "
        "anyone can double or split."
    ),
    Why.NO_SPLITTING: _("The rule “%(name)s” has no effect, since no hand may be split."),
    Why.NO_RESPLITTING: _("Splitting aces again has no effect with at most two hands a spot."),
    Why.NO_SURRENDER: _("Barring surrender against an ace has no effect without surrender."),
    Why.NO_PREMIUMS: _("Which hands earn a premium has no effect, since no premium is on."),
    Why.PREMIUMS_ARE_ORIGINAL: _(
        "Which hands earn a premium has no effect: no hand may be split, and no doubled hand "
        "can make one of these premiums."
    ),
    Why.NOTHING_ROUNDED: _("Rounding up has no effect, since every payout is exact."),
    Why.ONE_CHIP_BET: _("“%(name)s” has no effect, since the largest bet is one smallest chip."),
    Why.FIXED_BET: _("The bet step has no effect, since the minimum and maximum bets are equal."),
    Why.TOO_FEW_DECKS: _("“%(name)s” never comes up with fewer than %(decks)s decks."),
    Why.OUTPAID: _("“%(name)s” has no effect: another line pays as much or more for those cards."),
    Why.NO_SUCH_CARDS: _("“%(name)s” can never be paid: no cards meet all of its conditions."),
    Why.NEVER_CALLED: _("The call “%(name)s” is never made under these rules."),
}
_SUBJECTS: dict[str, StrOrPromise] = {
    "double_after_split": _("No double after a split"),
    "split_by": _("Split only cards of equal rank"),
    "resplit_aces": _("Aces may be split again"),
    "hit_split_aces": _("Split aces may be hit"),
    "double_for_less": _("Double for less"),
    "insurance": _("Insurance"),
    "blackjack_pays": _("Blackjack"),
    **OUTCOMES,
}


class Warning(NamedTuple):
    """`path` leads to the setting, as in ("side_bets", "pairs", "suited")."""

    path: Path
    text: str


def warnings_for(house: House) -> list[Warning]:
    return [
        *(Warning(idle.path, _idle_text(house, idle)) for idle in idle_settings(house)),
        *(Warning(owed.path, _unpayable_text(house, owed)) for owed in unpayable(house)),
    ]


def _subject(house: House, path: Path) -> StrOrPromise | None:
    if path[0] == "side_bets":
        return line_name(house.rules.side_bets[path[1]], path[2])
    return _SUBJECTS.get(path[-1])


def _idle_text(house: House, idle: Idle) -> str:
    name = (
        house.calls[idle.path[-1]] if idle.why is Why.NEVER_CALLED else _subject(house, idle.path)
    )
    return str(_NO_EFFECT[idle.why]) % {"name": name, "decks": idle.decks_needed}


def _unpayable_text(house: House, owed: Unpayable) -> str:
    if owed.path == ("surrender",):
        sentence = gettext(
            "The chips cannot make half of %(stake)s, so surrendering that bet returns %(paid)s."
        )
    else:
        sentence = gettext(
            "%(name)s: the chips cannot pay %(odds)s on %(stake)s exactly, so it is rounded "
            "to %(paid)s."
        )
    return sentence % {
        "name": _subject(house, owed.path),
        "odds": odds_text(owed.odds),
        "stake": display_amount(owed.stake),
        "paid": display_amount(owed.paid),
    }
