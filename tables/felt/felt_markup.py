"""All that moves on the felt, as HTML. It is terse because every move sends it to every viewer."""

from collections.abc import Iterable
from html import escape

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.lib.amounts import display_amount
from tables.wording.calls import Spoken

from .felt import Felt, ShownSpot
from .hands import Result, ShownHand
from .markup import card, flags, piles
from .stakes import Stack
from .timeline import Timed


def felt_markup(felt: Felt) -> str:
    title = escape(_("Dealer"))
    hand = _hand(felt.dealer) if felt.dealer and felt.dealer.cards else ""
    parts = [f'<div class="dealer" role="group" aria-label="{title}">{hand}</div>']
    if felt.dealer_name:
        name = escape(felt.dealer_name)
        parts.append(f'<p class="plate dealer-name"><span>{title}</span><bdi>{name}</bdi></p>')
    calls = [f"<p{call.when}>{call_markup(call.item)}</p>" for call in felt.calls]
    if felt.next_call:
        calls.append(f'<p class="next">{call_markup(felt.next_call)}</p>')
    parts.append(f'<div class="calls">{"".join(calls)}</div>')
    return "".join([*parts, *map(_spot, felt.spots.values())])


def call_markup(call: Spoken) -> str:
    if gloss := call.gloss:
        return f'<q lang="en">{escape(call.english)}</q><small>{escape(gloss)}</small>'
    return f"<q>{escape(call.english)}</q>"


def _spot(spot: ShownSpot) -> str:
    parts = [
        _sit_button(spot.number) if spot.is_free else "",
        _plate(spot) if spot.name else "",
        _hands(spot),
        _group("stakes", map(_stack, spot.stacks)),
        _group("stakes next", map(_stack, spot.next_stacks)),
        _group("side-results", map(_result, spot.side_results)),
    ]
    classes = "spot asked" if spot.is_asked else "spot"
    return f'<div class="{classes}" data-spot={spot.number}>{"".join(parts)}</div>'


def _hands(spot: ShownSpot) -> str:
    """On a phone, three or more may move away from their spot, and take its name along."""
    has_many = len(spot.hands) > 2
    whose = (
        f'<p class="whose">{spot.number} · <bdi>{escape(spot.name)}</bdi></p>' if has_many else ""
    )
    classes = "hands" + flags(split=len(spot.hands) > 1, many=has_many)
    return _group(classes, [whose, *map(_hand, spot.hands)])


def _group(classes: str, things: Iterable[str]) -> str:
    inside = "".join(things)
    return inside and f'<div class="{classes}">{inside}</div>'


def _sit_button(number: int) -> str:
    label, text = escape(_("Sit at spot %(number)s") % {"number": number}), escape(_("Sit"))
    return (
        f'<button id="sit-{number}" class="sit" type="submit" form="sit" name="spot" '
        f'value={number} aria-label="{label}">{text}</button>'
    )


def _plate(spot: ShownSpot) -> str:
    if spot.is_resting:
        text = escape(pgettext("sitting out", "out"))
        after = f"<i>{text}</i>"
    else:
        after = f"<b>{display_amount(spot.bet)}</b>" if spot.bet else ""
    return f'<p class="plate"><bdi>{escape(spot.name)}</bdi>{after}</p>'


def _hand(hand: ShownHand) -> str:
    cards = "".join([card(shown.item, shown.when) for shown in hand.cards])
    totals = "".join([f"<b{total.when}>{total.item}</b>" for total in hand.totals])
    return (
        f'<div class="hand{flags(doubled=hand.is_doubled, acting=hand.is_acting)}">'
        f'<div class="cards">{cards}</div>{totals}{"".join(map(_result, hand.results))}</div>'
    )


def _result(timed: Timed[Result]) -> str:
    result, name = timed.item, escape(str(timed.item.name))
    text = f"<span>{name} </span>{result.net}" if result.net else name
    return f'<em class="{result.tone}"{timed.when}>{text}</em>'


def _stack(timed: Timed[Stack]) -> str:
    stack = timed.item
    classes = f' class="{stack.classes}"' if stack.classes else ""
    return f'<chip-stack chips="{piles(stack.piles)}"{classes}{timed.when}></chip-stack>'
