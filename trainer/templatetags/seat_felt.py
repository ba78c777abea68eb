"""The dealer's view of the felt. Its labels tell what is seen, and leave the adding up undone."""

from collections.abc import Iterable
from unicodedata import east_asian_width

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.house.chips import FULL_STACK
from tables.blackjack.house.house_rules import House
from tables.blackjack.steps import DEALER, Outcome, Pay, Return, Settlement
from tables.felt.felt import ShownHand, ShownSpot, Stake
from tables.felt.printing import Printing
from tables.wording.names import OUTCOMES, card_text, total_text
from tables.wording.sentences import labelled
from tables.wording.story import spot_name
from trainer.dealing.cash import Cash
from trainer.dealing.notation import Stack
from trainer.dealing.signals import Signal
from trainer.dealing.step_words import behind
from trainer.drills.exhibits.basic import piles_text
from trainer.seat import room
from trainer.seat.move_words import wager_words
from trainer.seat.places import EXCHANGE, HAND_PARTS, HOLE, Place
from trainer.seat.scene import place_at

register = template.Library()

SPOT_KEYS = "ASDFGHJ"
TALLEST_COLUMN = 10
MOST_COLUMNS = 4

register.filter(place_at)
register.filter(room.width_wanted)
register.filter(room.rows)


@register.filter
def printing(house: House) -> Printing:
    return Printing.of(house)


@register.filter
def spot_key(number: int) -> str:
    return SPOT_KEYS[number - 1]


@register.filter
def columns(stack: Stack) -> list[Stack]:
    """Too tall to stand in one column, a stack is parted by colour."""
    is_tall = sum(pile.chips for pile in stack) > TALLEST_COLUMN
    return [(pile,) for pile in stack] if is_tall else [stack] if stack else []


@register.filter
def stands_upright(column: Stack) -> bool:
    return sum(pile.chips for pile in column) <= TALLEST_COLUMN


@register.filter
def is_heap(column: Stack) -> bool:
    """More chips than can be drawn one by one."""
    return sum(pile.chips for pile in column) > 2 * FULL_STACK


def _columns_of(stake: Stake) -> list[Stack]:
    return [column for stack in (*stake.stacks, stake.payout) for column in columns(stack)]


@register.filter
def is_bunched(stake: Stake) -> bool:
    """Chips whose value is written need not be counted, so they stand close instead of small."""
    return bool(stake.note) and len(_columns_of(stake)) > MOST_COLUMNS


@register.filter
def is_wide(stake: Stake) -> bool:
    """Whether its chips leave no room beside them."""
    lying = _columns_of(stake)
    return len(lying) > 1 or not all(map(stands_upright, lying))


@register.filter
def fitted(words: str) -> SafeString:
    """A line that is drawn narrower where it lacks room, so that no digit is ever cut off."""
    tenths = sum(10 if east_asian_width(c) in "WF" else 3 if c in ",. " else 6 for c in words)
    return format_html(
        '<svg class="felt-fitted" width="{0}em" viewBox="0 0 {1} 12" preserveAspectRatio="none">'
        '<text y="9.5" textLength="{1}" lengthAdjust="spacingAndGlyphs">{2}</text></svg>',
        str(tenths / 10),
        str(tenths),
        words,
    )


@register.filter
def settled_name(stake: Stake) -> str:
    """Why chips that still lie on the felt need nothing more from the dealer."""
    match stake.settlement:
        case Pay():
            return pgettext("a settled stake", "Paid")
        case Return(outcome=outcome) if outcome is not Outcome.VOID:
            return str(OUTCOMES["push"])
        case Settlement() if stake.stacks:
            return pgettext("a settled stake", "Returned")
    return ""


@register.filter
def total_told(hand: ShownHand) -> str:
    return "".join(total_text(total.item) for total in hand.totals)


@register.filter
def signal_at(signals: Iterable[tuple[Place, Signal]], hand: ShownHand) -> Signal | None:
    return dict(signals).get(place_at(hand))


@register.filter
def whose(stake: Stake, spot: ShownSpot) -> str:
    """Short enough to lie under a stack. Nothing where the owner bets alone."""
    if stake.bettor:
        return pgettext("a backer, in brief", "B%(number)s") % {"number": stake.bettor}
    return pgettext("of a spot", "Owner") if spot.backers else ""


@register.filter
def dealer_places(dealer: ShownHand) -> list[tuple[Place, ShownHand]]:
    """The up place and the hole place. Once turned, the hole card joins the others."""
    face_up = ShownHand.of(card for card in dealer.lying if card)
    face_down = ShownHand.of(card for card in dealer.lying if card is None)
    return [
        (Place(DEALER), face_up._replace(totals=dealer.totals)),
        (Place(DEALER, HOLE), face_down),
    ]


@register.simple_tag(takes_context=True)
def target(
    context: template.Context, place: Place, shown: ShownHand | Stake, cash: Cash | None = None
) -> SafeString:
    """The attributes of a hand's or a stake's place."""
    if isinstance(shown, ShownHand):
        kind, seen = "hand", _cards_seen(shown)
    else:
        kind, seen = "stake", _chips_seen(context["house"], shown, cash)
        seen = _listed([seen, context.get("answer") or ""])
    name = _place_name(context["house"], place, context["is_split"])
    return format_html(
        'id="seat-{}-{}" data-place="{}" data-target="{}" aria-label="{}" data-name="{}" {}',
        kind,
        str(place).replace(":", "-"),
        str(place),
        kind,
        labelled(name, seen),
        name,
        SafeString('role="img"' if context.get("is_still") else 'type="button"'),
    )


def _place_name(house: House, place: Place, is_split: bool) -> str:
    if place.spot == DEALER:
        return _("Hole card") if place.part == HOLE else _("Dealer")
    spot = spot_name(place.spot, place.bettor)
    if place.part == EXCHANGE:
        return _("Exchange at spot %(spot)s") % {"spot": place.spot}
    if place.part not in HAND_PARTS:
        return f"{spot} · {wager_words(house, place.wager)}"
    told = {"spot": place.spot, "hand": int(place.part) + 1}
    if not is_split:
        return spot
    hand = _("Spot %(spot)s, hand %(hand)s") % told
    return behind(hand, place.bettor) if place.bettor else hand


def _cards_seen(hand: ShownHand) -> str:
    cards = " ".join(card_text(card) if card else _("face down") for card in hand.lying)
    sideways = _("last card sideways") if hand.is_doubled and len(hand.cards) > 2 else ""
    return _listed([cards or _("no cards"), sideways, total_told(hand)])


def _chips_seen(house: House, stake: Stake, cash: Cash | None) -> str:
    lying = [piles_text(house, stack) for stack in stake.stacks]
    lying += [cash.text(house)] if cash else []
    paid = _("paid %(chips)s") % {"chips": piles_text(house, stake.payout)} if stake.payout else ""
    return _listed([*lying, stake.note, paid or settled_name(stake)]) or _("no chips")


def _listed(parts: Iterable[str]) -> str:
    return " · ".join(filter(None, parts))
