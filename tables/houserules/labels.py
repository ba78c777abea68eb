"""What the editor and the history call each setting, and the help that goes with it."""

from typing import NamedTuple

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import CLOCK_SECONDS, LONGEST_CURRENCY, PENETRATION
from tables.wording.calls import STOCK_CALLS
from tables.wording.premiums import PREMIUM_WORDS


class Setting(NamedTuple):
    label: StrOrPromise
    help: StrOrPromise = ""
    choices: dict[str, StrOrPromise] | None = None


_CLOCK_RANGE = {"least": CLOCK_SECONDS[0], "most": CLOCK_SECONDS[1]}

SETTINGS = {
    "min_bet": Setting(_("Minimum bet")),
    "max_bet": Setting(_("Maximum bet")),
    "bet_step": Setting(
        _("Bet step"), _("Every bet is a multiple of it. Left empty, it is the smallest chip.")
    ),
    "blackjack_pays": Setting(
        _("Blackjack pays"), _("Profit to stake: at 3:2 a bet of 10 wins 15 and is kept.")
    ),
    "insurance": Setting(
        _("Offer insurance"), _("With an ace up, a hand may bet on a dealer blackjack.")
    ),
    "even_money": Setting(
        _("Offer even money"), _("With an ace up, a blackjack may take 1:1 at once.")
    ),
    "decks": Setting(_("Decks")),
    "burn": Setting(_("Cards burned"), _("Discarded unseen after each shuffle.")),
    "penetration": Setting(
        _("Penetration (%)"),
        format_lazy(
            _("How much of the shoe lies in front of the cut card: {least} to {most}."),
            least=PENETRATION[0],
            most=PENETRATION[1],
        ),
    ),
    "dealer_hits_soft_17": Setting(
        _("Dealer hits soft 17"), _("Otherwise the dealer stands on every 17.")
    ),
    "hole_card": Setting(
        _("Dealer’s second card"),
        choices={
            "peek": _("Dealt face down, and checked under an ace or a ten"),
            "none": _("Drawn after the players have acted (no hole card)"),
        },
    ),
    "blackjack_takes": Setting(
        _("A dealer blackjack takes"),
        _("This matters only with no hole card."),
        {"all": _("Every stake, doubles and splits too"), "original": _("Only the original bet")},
    ),
    "double_on": Setting(
        _("Hands that may double"),
        choices={
            "any": _("Any two cards"),
            "9-11": _("Hard 9 to 11"),
            "10-11": _("Hard 10 or 11"),
        },
    ),
    "double_for_less": Setting(
        _("Double for less"), _("The added stake may be less than the bet.")
    ),
    "double_after_split": Setting(_("Double after a split")),
    "max_split_hands": Setting(_("Most hands on a spot"), _("1 means no splitting.")),
    "split_by": Setting(
        _("Cards that may be split"),
        choices={
            "value": _("Equal value: a king and a ten are a pair"),
            "rank": _("Equal rank only"),
        },
    ),
    "resplit_aces": Setting(_("Aces may be split again")),
    "hit_split_aces": Setting(_("Split aces may be hit"), _("Otherwise each gets one card.")),
    "surrender": Setting(
        _("Kind of surrender"),
        choices={
            "none": _("No surrender"),
            "late": _("Late: a dealer blackjack still takes the whole bet"),
            "early": _("Early: it holds even against a dealer blackjack"),
        },
    ),
    "surrender_against_ace": Setting(_("Surrender against an ace")),
    **{name: Setting(words.name, words.meaning) for name, words in PREMIUM_WORDS.items()},
    "premiums_on": Setting(
        _("Hands that earn a premium"),
        choices={"any": _("Any hand"), "original": _("Only a hand neither split nor doubled")},
    ),
    "smallest_chip": Setting(
        _("Smallest chip"), _("Every stake, limit and chip is a multiple of it.")
    ),
    "rounding": Setting(
        _("Payouts that fall between chips"),
        choices={"down": _("Round down"), "up": _("Round up")},
    ),
    "currency": Setting(
        _("Currency sign"),
        format_lazy(
            _("For training only: table chips have none. At most {most} characters, such as ¥."),
            most=LONGEST_CURRENCY,
        ),
    ),
    "bet_seconds": Setting(
        _("Seconds to bet"),
        format_lazy(_("From the first bet to the deal: {least} to {most}."), **_CLOCK_RANGE),
    ),
    "turn_seconds": Setting(
        _("Seconds to act"),
        format_lazy(_("For each offer or action: {least} to {most}."), **_CLOCK_RANGE),
    ),
}
SIDE_LIMITS: dict[str, StrOrPromise] = {"min": _("Minimum stake"), "max": _("Maximum stake")}


def call_label(name: str) -> StrOrPromise:
    return format_lazy(_("The call “{call}”"), call=STOCK_CALLS[name].english)


def part_of(whole: StrOrPromise, part: StrOrPromise) -> StrOrPromise:
    """A label that can stand alone, such as "Pairs, Suited pair"."""
    pattern = pgettext_lazy("a setting within another", "{whole}, {part}")
    return format_lazy(pattern, whole=whole, part=part)
