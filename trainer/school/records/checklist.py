"""What an assessor looks for in a table test, under one house's rules."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.routines import Routine
from tables.blackjack.moves import Offer
from tables.wording.routines import TITLES, step_words
from tables.wording.sentences import labelled

MET, NOT_MET, NOT_SEEN = "met", "not_met", "not_seen"
MARKS = {
    MET: pgettext_lazy("a checklist", "Met"),
    NOT_MET: pgettext_lazy("a checklist", "Not met"),
    NOT_SEEN: pgettext_lazy("a checklist", "Not seen"),
}

# By language.
Words = dict[str, str]

_IN_EVERY_HOUSE = """chips bets deal totals signals doubles_splits calls protection irregularities
    pace"""
IN_EVERY_HOUSE = frozenset(_IN_EVERY_HOUSE.split())
# One name has other words under other rules, so a rewording could go out of date unseen.
WORDED_BY_THE_RULES = frozenset({*map(str, Routine), "side_bets", "blackjack"})
# A house has at most one of each of these.
ALTERNATIVES = (
    (str(Routine.SHUFFLE), "shuffler"),
    ("hole_card", "no_peek", "no_hole_card"),
    ("hits_soft_17", "stands_on_17"),
    ("losers_first", "in_turn"),
    ("colour_for_colour", "fewest_chips"),
)


class Line(NamedTuple):
    words: str
    mark: str
    mark_title: StrOrPromise


def items_for(house: House) -> dict[str, str]:
    """In the order of a shift, and in the reader's language."""
    return dict(_items(house))


def _routine(house: House, routine: Routine) -> tuple[str, str]:
    """It names the steps, so that a saved test says what the house's order was."""
    steps = enumerate(house.checklist(routine), 1)
    lines = "".join(f"\n{number}. {step_words(house, step)}" for number, step in steps)
    return str(routine), labelled(str(TITLES[routine]), lines)


def _items(house: House) -> Iterator[tuple[str, str]]:
    rules = house.rules
    yield _routine(house, Routine.OPENING)
    if house.checklist(Routine.SHUFFLE):
        yield _routine(house, Routine.SHUFFLE)
    else:
        yield "shuffler", _("Feeds the shuffler the discards after every round.")
    yield "chips", _("Cuts and proves chips cleanly, in buy-ins, change and colour-ups.")
    yield "bets", _("Checks every bet against the limits, and closes the bets before dealing.")
    yield "deal", _("Deals in order, and places the cards neatly.")
    if any(bet.can_wait for bet in rules.side_bets.values()):
        yield "side_bets", _("Settles each side bet when it is due, and by the pay table.")
    elif rules.side_bets:
        yield "side_bets", _("Settles side bets first, and by the pay table.")
    if makes_offer(house, Offer.INSURANCE):
        yield "insurance", _("Opens, closes and settles insurance correctly.")
    if makes_offer(house, Offer.EVEN_MONEY):
        yield "even_money", _("Offers and pays even money correctly.")
    if rules.ever_peeks:
        yield "hole_card", _("Peeks when it is due, and never shows the hole card.")
    elif rules.has_hole_card:
        yield "no_peek", _("Leaves the hole card unseen until every player has finished.")
    else:
        yield "no_hole_card", _("Takes no second card until every player has finished.")
    yield "totals", _("Announces every total correctly, and a soft total both ways.")
    yield "signals", _("Acts on hand signals, never on words alone.")
    yield "doubles_splits", _("Handles doubles and splits within the house’s rules.")
    if rules.bettors_per_spot > 1:
        yield "backers", _("Asks each backer when it is due, and settles every stake apart.")
    if rules.must_hit_11:
        yield "must_hit", _("Lets no hand of 11 or less stand.")
    if rules.surrender != "none":
        yield "surrender", _("Allows and settles surrender correctly.")
    if rules.dealer_hits_soft_17:
        yield "hits_soft_17", _("Draws to 16 and to a soft 17, then stands.")
    else:
        yield "stands_on_17", _("Draws to 16, and stands on every 17.")
    if rules.dealer_22 == "push":
        yield "dealer_22", _("On a dealer’s 22, pushes every open hand but a blackjack.")
    odds = {"profit": rules.blackjack_pays.profit, "stake": rules.blackjack_pays.stake}
    yield "blackjack", _("Pays a blackjack at %(profit)s:%(stake)s, for any stake.") % odds
    if rules.blackjack_always_wins:
        yield "sure_blackjack", _("Pays a blackjack straight after the deal, against any up card.")
    if rules.premiums:
        yield "premiums", _("Notices and pays every premium hand.")
    if house.procedure.pay_order == "losers_first":
        yield "losers_first", _("Takes every losing bet first, then pays from right to left.")
    else:
        yield "in_turn", _("Takes and pays from right to left, one hand at a time.")
    if house.procedure.pay_method == "colour":
        yield "colour_for_colour", _("Pays colour for colour.")
    elif house.procedure.pay_method == "fewest":
        yield "fewest_chips", _("Pays in the fewest chips.")
    yield "calls", _("Makes each call clearly, and waits for approval where it is needed.")
    yield "protection", _("Watches the layout, and passes nothing from hand to hand.")
    yield "irregularities", _("Follows the house’s procedure at a mistake or an irregularity.")
    yield "pace", _("Keeps a steady pace and a courteous manner.")
    yield _routine(house, Routine.RELIEF)
    yield _routine(house, Routine.CLOSING)


def stock_words(house: House) -> dict[str, Words]:
    """`items_for`, in every language."""
    found: dict[str, Words] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for item, words in _items(house):
                found.setdefault(item, {})[language] = words
    return found


def for_the_reader(words: Words) -> str:
    return words.get(translation.get_language() or "") or words["en"]


def lines_of(checklist: list[dict[str, Any]]) -> list[Line]:
    return [
        Line(for_the_reader(line["words"]), line["mark"], MARKS[line["mark"]]) for line in checklist
    ]
