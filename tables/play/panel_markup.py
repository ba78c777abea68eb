"""One viewer's own part of a frame, as HTML."""

from html import escape

from django.urls import reverse
from django.utils.translation import gettext as _

from tables.blackjack.money import Amount
from tables.felt.markup import card, flags
from tables.lib.amounts import display_amount
from tables.live.snapshot import Snapshot

from .panel import Button, ForLess, Panel, Question


def panel_markup(snapshot: Snapshot, panel: Panel, milliseconds_left: int | None) -> str:
    spots = " ".join(map(str, panel.spots))
    marks = flags(data_resting=panel.is_resting, data_in_play=panel.has_hand_in_play)
    marks += f" data-staked={panel.staked_in}" if panel.staked_in else ""
    last_bets = f' data-last-bets="{escape(panel.last_bets)}"' if panel.last_bets else ""
    return (
        f"{_state(snapshot, panel, milliseconds_left)}{_balance(panel.balance)}"
        f'<div id="panel" data-mode="{panel.mode}" data-spots="{spots}"{marks}{last_bets}>'
        f"{_results(panel.results)}{_prompt(panel)}{_controls(snapshot, panel)}</div>"
    )


def _state(snapshot: Snapshot, panel: Panel, left: int | None) -> str:
    marks = flags(
        data_new_shoe=snapshot.is_shoe_new,
        data_closed=not snapshot.is_open,
        data_dealer=panel.has_shoe and snapshot.is_betting,
    )
    return (
        f'<data id="state" hidden data-version={snapshot.version} data-rules={snapshot.rules_id} '
        f"data-seconds={snapshot.clock_seconds}{marks}"
        f"{'' if left is None else f' data-left={left}'}></data>"
    )


def _balance(balance: Amount | None) -> str:
    if balance is None:
        return '<p id="balance"></p>'
    title = escape(_("Balance"))
    return f'<p id="balance">{title} <b data-amount={balance}>{display_amount(balance)}</b></p>'


def _results(results: list[tuple[str, Amount]]) -> str:
    if not results:
        return ""
    first, *others = (_result(reason, net) for reason, net in results)
    if not others:
        return f'<p class="results">{first}</p>'
    return (
        f'<details class="results"><summary id="results">{first}</summary>'
        f"<ul tabindex=0>{''.join(f'<li>{other}' for other in others)}</ul></details>"
    )


def _result(reason: str, net: Amount) -> str:
    tone, amount = "gain" if net > 0 else "loss", display_amount(net, signed=True)
    return escape(reason) + (f' <b class="{tone}">{amount}</b>' if net else "")


def _prompt(panel: Panel) -> str:
    cards = ""
    if panel.question:
        held = "".join(map(card, panel.question.hand.cards))
        cards = f'<div class="cards" aria-hidden="true">{held}</div>'
    note = f" <small>{escape(panel.note)}</small>" if panel.note else ""
    return f'<div class="asking">{cards}<p class="prompt">{escape(panel.prompt)}{note}</p></div>'


def _controls(snapshot: Snapshot, panel: Panel) -> str:
    if panel.question:
        return _answers(panel, panel.question)
    match panel.mode:
        case "betting":
            return _quote(panel, ' form="bets"')
        case "ready":
            label = escape(_("Take bet back"))
            return (
                f'<form class="moves" action="take-back/">{_quote(panel)}'
                f'<button id="take-back" class="button" aria-keyshortcuts=T>{label}</button></form>'
            )
        case "short":
            return _moves((refill_button("primary") if snapshot.is_open else "") + _lobby_link())
        case "resting":
            return _moves(_sit_button("come-back", _("I’m back")))
        case _ if snapshot.is_shut:
            return _moves(_lobby_link())
        case "watching" if snapshot.is_open and not snapshot.is_full and not panel.has_shoe:
            return _moves(_sit_button("sit-anywhere", _("Sit down")))
    return ""


def _quote(panel: Panel, form: str = "") -> str:
    return (
        f'<input type="hidden"{form} name="window" value={panel.window}>'
        f'<input type="hidden"{form} name="turn" value={panel.turn}>'
    )


def _answers(panel: Panel, question: Question) -> str:
    quote = f'{_quote(panel)}<input type="hidden" name="spot" value={question.spot}>'
    buttons = "".join(map(_answer_button, question.buttons))
    for_less = _for_less(question.for_less, quote) if question.for_less else ""
    return f'<form class="moves" action="choose/">{quote}{buttons}</form>{for_less}'


def _answer_button(button: Button) -> str:
    stake = f"<small>{display_amount(button.stake)}</small>" if button.stake else ""
    return (
        f'<button id="{button.move}" class="button" name="move" value="{button.move}" '
        f"aria-keyshortcuts={button.key}>{escape(button.label)}{stake}</button>"
    )


def _for_less(offer: ForLess, quote: str) -> str:
    allowed = f"{display_amount(offer.stake.least)}–{display_amount(offer.stake.most)}"
    return (
        f'<form class="for-less" action="choose/">{quote}'
        '<input id="less" name="amount" inputmode="decimal" autocomplete="off" maxlength=20 '
        f'aria-labelledby="for-less" aria-keyshortcuts=L placeholder="{allowed}">'
        f'<button id="for-less" class="button small" name="move" value="{offer.move}">'
        f"{escape(offer.label)}</button></form>"
    )


def _moves(controls: str) -> str:
    return f'<div class="moves">{controls}</div>'


def refill_button(style: str) -> str:
    label = escape(_("Get a free refill"))
    return f'<button id="refill" class="button {style}" form="refill-form">{label}</button>'


def _lobby_link() -> str:
    label = escape(_("Other tables"))
    return f'<a class="button" href="{reverse("tables:lobby")}">{label}</a>'


def _sit_button(name: str, label: str) -> str:
    return (
        f'<button id="{name}" class="button primary" type="submit" form="sit" '
        f"aria-keyshortcuts=J>{escape(label)}</button>"
    )
