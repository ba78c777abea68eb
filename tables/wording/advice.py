"""The engine's advice on a house's rules, in words. Each warning names its own subject."""

from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.advice import Idle, Path, Unpayable, Why, idle_settings, unpayable
from tables.blackjack.house.house_rules import House
from tables.blackjack.side_bets.bets import SideBet
from tables.lib.amounts import display_amount

from .names import OUTCOMES, odds_text
from .premiums import drawn_for
from .sentences import labelled
from .side_bets import line_name, side_bet_words

_NO_EFFECT: dict[Why, StrOrPromise] = {
    Why.HOLE_CARD: _(
        "What a dealer blackjack takes has no effect: the peek finds it before anyone can "
        "double or split."
    ),
    Why.NO_HOLE_CARD: _("When the dealer peeks has no effect, since there is no hole card."),
    Why.NO_INSURANCE: _("Insuring for the whole bet has no effect without insurance."),
    Why.NO_EVEN_MONEY: _(
        "Even money against a ten has no effect, since even money is never offered."
    ),
    Why.NO_LONG_DOUBLE: _(
        "Doubling on more than two cards has no effect: no such hand has a total that may double."
    ),
    Why.NO_SHOE: _("“%(name)s” has no effect with a continuous shuffler."),
    Why.SHORTER_HAND_PAID: _("“%(name)s” is never paid: such a hand is first paid as %(shorter)s."),
    Why.ANY_21_PAYS_MORE: _(
        "“%(name)s” is never paid, since Twenty-One pays more for those cards."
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
    "burn": _("Cards burned"),
    "penetration": _("Penetration"),
    "blackjack_pays": _("Blackjack"),
    **OUTCOMES,
}


class Warning(NamedTuple):
    """`path` leads to the setting, as in ("side_bets", "pairs", "suited")."""

    path: Path
    text: str


def warnings_for(house: House) -> list[Warning]:
    found = [
        *((idle.path, _idle_text(house, idle)) for idle in idle_settings(house)),
        *((owed.path, _unpayable_text(house, owed)) for owed in unpayable(house)),
    ]
    return [Warning(path, labelled(_built_bet_at(house, path), text)) for path, text in found]


def idle_line_text(bet: SideBet, idle: Idle) -> str:
    words = {"name": line_name(bet, idle.path[-1]), "decks": idle.decks_needed}
    return str(_NO_EFFECT[idle.why]) % words


def _built_bet_at(house: House, path: Path) -> str:
    """Its title, since two of a house's bets may have lines that read alike."""
    bet = house.rules.side_bets[path[1]] if path[0] == "side_bets" else None
    return str(side_bet_words(bet).name) if bet and bet.is_house_built else ""


def _subject(house: House, path: Path) -> StrOrPromise | None:
    if path[0] == "side_bets":
        return line_name(house.rules.side_bets[path[1]], path[2])
    return _SUBJECTS.get(path[-1])


def _idle_text(house: House, idle: Idle) -> str:
    if idle.path[0] == "side_bets":
        return idle_line_text(house.rules.side_bets[idle.path[1]], idle)
    name = (
        house.calls[idle.path[-1]] if idle.why is Why.NEVER_CALLED else _subject(house, idle.path)
    )
    return str(_NO_EFFECT[idle.why]) % {"name": name, "shorter": drawn_for(house.rules)}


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
