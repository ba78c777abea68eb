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
from tables.blackjack.moves import Action, Offer
from tables.blackjack.steps import DEALER
from tables.felt.printing import Printing
from tables.wording.names import ACTIONS, OFFERS, OUTCOMES, WAGERS, card_text
from trainer.dealing.notation import Stack
from trainer.drills.exhibits.basic import labelled, piles_text
from trainer.seat.moves import EXCHANGE, HANDS, HOLE, Place
from trainer.seat.scene import HandScene, Scene, Settled, Stake

register = template.Library()

SPOT_KEYS = "ASDFGHJ"
TALLEST_COLUMN = 10
MOST_COLUMNS = 4


@register.filter
def printing(house: House) -> Printing:
    return Printing.of(house)


@register.filter
def spot_key(number: int) -> str:
    return SPOT_KEYS[number - 1]


@register.filter
def wager_name(place: Place) -> str:
    return str(WAGERS[place.part])


@register.filter
def offer_name(offer: Offer) -> str:
    """The one marker serves for a surrender, whether it is early or not."""
    return str(ACTIONS[Action.SURRENDER] if offer is Offer.EARLY_SURRENDER else OFFERS[offer])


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
    return bool(stake.value) and len(_columns_of(stake)) > MOST_COLUMNS


@register.filter
def is_wide(stake: Stake) -> bool:
    """Whether its chips leave no room beside them."""
    lying = _columns_of(stake)
    return len(lying) > 1 or not all(map(stands_upright, lying))


@register.filter
def settled_name(settled: Settled) -> str:
    return {
        Settled.PAID: pgettext("a settled stake", "Paid"),
        Settled.PUSHED: str(OUTCOMES["push"]),
        Settled.RETURNED: pgettext("a settled stake", "Returned"),
    }[settled]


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
def exchanges(scene: Scene) -> list[Stake]:
    return [stake for spot in scene.spots for stake in spot.beside if stake.place.part == EXCHANGE]


@register.filter
def dealer_places(dealer: HandScene) -> list[HandScene]:
    """The up place and the hole place. Once turned, the hole card joins the others."""
    face_up = [card for card in dealer.cards if card]
    face_down = [card for card in dealer.cards if card is None]
    return [
        HandScene(dealer.stake, face_up, total=dealer.total),
        HandScene(Stake(Place(DEALER, HOLE)), face_down),
    ]


@register.simple_tag(takes_context=True)
def target(context: template.Context, shown: HandScene | Stake) -> SafeString:
    """The attributes of a hand's or a stake's place."""
    spot = context.get("spot")
    is_split = spot is not None and len(spot.hands) > 1
    if isinstance(shown, HandScene):
        kind, seen = "hand", _cards_seen(shown)
    else:
        kind, seen = "stake", _chips_seen(context["house"], shown)
    is_pointed = shown.place == context.get("pointed") and context.get("pointed_at", kind) == kind
    return format_html(
        'id="seat-{}-{}-{}" data-place="{}" data-target="{}" aria-label="{}" {}{}',
        kind,
        *shown.place,
        str(shown.place),
        kind,
        labelled(_place_name(shown.place, is_split), seen),
        SafeString('role="img"' if context.get("is_still") else 'type="button"'),
        SafeString(' aria-current="true"' if is_pointed else ""),
    )


def _place_name(place: Place, is_split: bool) -> str:
    if place.spot == DEALER:
        return _("Hole card") if place.part == HOLE else _("Dealer")
    spot = _("Spot %(spot)s") % {"spot": place.spot}
    if place.part == EXCHANGE:
        return _("Exchange at spot %(spot)s") % {"spot": place.spot}
    if place.part not in HANDS:
        return f"{spot} · {wager_name(place)}"
    told = {"spot": place.spot, "hand": int(place.part) + 1}
    return _("Spot %(spot)s, hand %(hand)s") % told if is_split else spot


def _cards_seen(hand: HandScene) -> str:
    cards = " ".join(card_text(card) if card else _("face down") for card in hand.cards)
    is_sideways = hand.is_doubled and len(hand.cards) > 2
    return _listed([cards or _("no cards"), _("last card sideways") * is_sideways, hand.total])


def _chips_seen(house: House, stake: Stake) -> str:
    lying = [piles_text(house, stack) for stack in stake.stacks]
    lying += [stake.cash.text(house)] if stake.cash else []
    paid = _("paid %(chips)s") % {"chips": piles_text(house, stake.payout)} if stake.payout else ""
    settled = paid or (settled_name(stake.settled) if stake.settled else "")
    return _listed([*lying, stake.value, settled]) or _("no chips")


def _listed(parts: Iterable[str]) -> str:
    return " · ".join(filter(None, parts))
