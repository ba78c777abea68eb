"""Everything that the guide's templates show of one house."""

from django.utils.translation import gettext as _

from tables.blackjack.cards import parse_cards
from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import CALLS, House
from tables.blackjack.house.paying import payment_for
from tables.blackjack.house.working import stake_of
from tables.blackjack.money import HALF
from tables.blackjack.steps import Outcome
from tables.felt.felt import Stake
from tables.wording.calls import house_call
from tables.wording.names import odds_in_full
from tables.wording.premiums import PREMIUM_WORDS, drawn_for
from tables.wording.rules import all_lines
from tables.wording.sentences import list_text

from .example import Example
from .features import Features
from .glossary import glossary
from .rounds import example_rounds
from .side_bets import pay_tables
from .stakes import rounded_bet

_HOLDINGS = {
    "ace": "AS",
    "hard": "TC 7H",
    "soft": "AH 6S",
    "hardened": "AH 6S 9D",
}
_NUMBER_CARDS = "2C 3D 4S 5H 6C 7D 8S 9H TC"
_COURT_CARDS = "JD QS KH"


def guide_to(house: House) -> dict[str, object]:
    rules, has, rounds = house.rules, Features(house), example_rounds(house)
    return {
        "house": house,
        "rules": rules,
        # A soft 21 that is paid at once draws for nothing.
        "drawn_for": "" if rules.twenty_one else drawn_for(rules),
        "double_totals": list_text(rules.double_totals or ()),
        "has": has,
        "chapters": _chapters(has),
        "calls": {name: house_call(name, house.calls) for name in CALLS},
        "number_cards": parse_cards(_NUMBER_CARDS),
        "court_cards": parse_cards(_COURT_CARDS),
        "holdings": {name: parse_cards(cards) for name, cards in _HOLDINGS.items()},
        "rounds": rounds,
        "payouts": _payouts(house, rounds),
        "blackjack_payout": _as_paid(house, rounds["blackjack"].stake),
        "rounded_blackjack": rounded_bet(house, rules.blackjack_pays),
        "rounded_surrender": rounded_bet(house, HALF) if has.surrender else None,
        "premiums": [
            (rounds[name], PREMIUM_WORDS[name].taught % {"odds": odds_in_full(odds)})
            for name, odds in rules.payable_premiums.items()
        ],
        "forestalled_premiums": [
            PREMIUM_WORDS[name].name for name in rules.premiums if name not in rounds
        ],
        "pay_tables": pay_tables(house).values(),
        "summary": all_lines(rules) + [_("Continuous shuffler")] * has.shuffler,
        "glossary": glossary(has),
    }


def _chapters(has: Features) -> dict[str, str]:
    """Each key is an anchor, and names a template in guide/chapters/."""
    chapters = [
        ("aim", _("The aim"), True),
        ("cards", _("What the cards count"), True),
        ("round", _("A round, step by step"), True),
        ("actions", _("Your choices"), True),
        ("dealer", _("The dealer's rule"), True),
        ("insurance", _("Insurance"), has.insurance),
        ("even-money", _("Even money"), has.even_money),
        ("surrender", _("Surrender"), has.surrender),
        ("payouts", _("Payouts"), True),
        ("premiums", _("Premium hands"), True),
        ("side-bets", _("Side bets"), has.side_bets),
        ("behind", _("Betting behind"), has.backers),
        ("shuffle", _("The shuffle"), True),
        ("glossary", _("Glossary"), True),
        ("summary", _("These rules at a glance"), True),
    ]
    return {anchor: title for anchor, title, is_taught in chapters if is_taught}


def _as_paid(house: House, stake: Stake) -> tuple[Pile, ...]:
    return payment_for(house, stake.stacks[0], stake_of(stake.payout)).chips


def _payouts(house: House, rounds: dict[str, Example]) -> list[tuple[str, Stake]]:
    names = ["win", "blackjack", *house.rules.premiums, "even_money", "push", "surrender", "lose"]
    stakes = [rounds[name].stake for name in names if name in rounds]
    if "insurance_won" in rounds:
        stakes += rounds["insurance_won"].spot.beside
    first, *rest = [(str(stake.results[0].item.name), stake) for stake in stakes]
    if rounds["double"].outcome == Outcome.WIN:
        rest.insert(0, (_("Win after doubling"), rounds["double"].stake))
    return [first, *rest]
