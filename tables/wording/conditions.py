"""The conditions of a house-built side bet's line, in words."""

from collections.abc import Iterator

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from tables.blackjack.cards import BEST_TOTAL
from tables.blackjack.conditions import Conditions, Span
from tables.blackjack.side_bets.written import COUNTS, TOTALS

from .sentences import list_text

SUITS_IN_WORDS = {
    "S": gettext_lazy("in spades"),
    "H": gettext_lazy("in hearts"),
    "D": gettext_lazy("in diamonds"),
    "C": gettext_lazy("in clubs"),
}


def conditions_text(conditions: Conditions) -> str:
    """Such as "Total 20, a pair in one suit"."""
    return str(capfirst(list_text(_phrases(conditions))))


def _phrases(conditions: Conditions) -> Iterator[str]:
    if conditions.total:
        yield _total(conditions.total)
    if conditions.count:
        yield _count(conditions.count)
    if conditions.straight:
        yield _("a straight")
    if conditions.matches is not None:
        yield _matches(conditions.matches)
    if conditions.suited_matches is not None:
        yield _suited_matches(conditions.suited_matches)
    cards, suits = _ranks(conditions), _suits(conditions)
    if suits:
        yield _("%(cards)s %(in_suits)s") % {"cards": cards or _("all"), "in_suits": suits}
    elif cards:
        yield cards
    if conditions.dealer_blackjack:
        yield _("dealer blackjack")


def _total(total: Span) -> str:
    if total == Span(BEST_TOTAL + 1, TOTALS.most):
        return _("total 22 or more")
    if total.least == total.most:
        return _("total %(total)s") % {"total": total.least}
    return _("total %(least)s–%(most)s") % total._asdict()


def _count(count: Span) -> str:
    if count.least == count.most:
        return _("%(least)s cards") % count._asdict()
    if count.most == COUNTS.most:
        return _("%(least)s or more cards") % count._asdict()
    return _("%(least)s–%(most)s cards") % count._asdict()


def _matches(count: int) -> str:
    if not count:
        return _("no card of the up card’s rank")
    words = ngettext(
        "%(count)s card of the up card’s rank", "%(count)s cards of the up card’s rank", count
    )
    return words % {"count": count}


def _suited_matches(count: int) -> str:
    if not count:
        return _("no card identical to the up card")
    words = ngettext(
        "%(count)s card identical to the up card", "%(count)s cards identical to the up card", count
    )
    return words % {"count": count}


def _ranks(conditions: Conditions) -> str:
    if conditions.of_a_kind:
        return _("a pair") if conditions.of_a_kind == 2 else _("three of a kind")
    ranks = "-".join(conditions.ranks).replace("T", "10")
    return (
        pgettext("one rank among the cards", "any %(rank)s") % {"rank": ranks}
        if len(conditions.ranks) == 1
        else ranks
    )


def _suits(conditions: Conditions) -> str:
    if conditions.suit:
        return str(SUITS_IN_WORDS[conditions.suit])
    if conditions.same_suit:
        return _("in one suit")
    return _("in one colour") if conditions.same_color else ""
