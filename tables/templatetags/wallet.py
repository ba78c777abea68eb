"""What the game adds to a wallet's pages."""

from collections.abc import Iterable, Sequence

from django import template
from django.utils.translation import gettext as _

from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import SIDE_BETS, as_written
from tables.blackjack.steps import Wager
from tables.houserules.models import RuleVersion
from tables.live import refills
from tables.live.postings import HOUSE_BUILT, backer_in
from tables.live.recovery.breakdown import RETURNED
from tables.models import Round, RoundResult
from tables.wallets.models import Entry, Transfer
from tables.wording.names import ACTIONS, OUTCOMES, wager_name

register = template.Library()

_USUAL_WAGERS = Rules(side_bets=SIDE_BETS)


@register.simple_tag
def with_stake_words(entries: Sequence[Entry]) -> list[tuple[Entry, str]]:
    """Each with its transfer's detail, such as "double" or "hand blackjack", in words."""
    transfers = (entry.transfer for entry in entries)
    rules = _rules_of({t.round_number or 0 for t in transfers if t.detail.startswith(HOUSE_BUILT)})
    return [(e, _stake_words(e.transfer, rules.get(e.transfer.round_number))) for e in entries]


def _rules_of(numbers: set[int]) -> dict[int | None, Rules]:
    """By round, where they can be read."""
    rounds = dict(Round.objects.filter(pk__in=numbers).values_list("pk", "rules_id"))
    versions = RuleVersion.objects.in_bulk(set(rounds.values()))
    return {n: versions[pk].house.rules for n, pk in rounds.items() if versions[pk].is_readable}


def _stake_words(transfer: Transfer, rules: Rules | None) -> str:
    if transfer.detail == RETURNED:
        return _("Stake returned: the round was interrupted")
    stake, _space, outcome = transfer.detail.partition(" ")
    is_behind = backer_in(transfer.key) is not None
    words = [_("Bet behind")] if is_behind else []
    if stake != Wager.HAND or not (outcome or is_behind):
        words.append(_stake_name(stake, rules))
    if outcome:
        words.append(str(OUTCOMES.get(outcome, outcome)))
    return " · ".join(words)


def _stake_name(code: str, rules: Rules | None) -> str:
    if code in (*Wager, *SIDE_BETS):
        return str(wager_name(_USUAL_WAGERS, code))
    if not code.startswith(HOUSE_BUILT):
        return str(ACTIONS.get(code, code))
    wager = code.removeprefix(HOUSE_BUILT)
    return str(wager_name(rules, wager)) if rules else as_written(wager)


@register.inclusion_tag("tables/refill.html")
def refill_offer(user_id: int, balance: int, back_to: str) -> dict[str, object]:
    return {"is_due": refills.is_due(user_id, balance), "next": back_to}


@register.simple_tag
def finished_rounds(entries: Iterable[Entry], user_id: int) -> set[int]:
    """Those of a statement's rounds that have a replay."""
    numbers = {entry.transfer.round_number for entry in entries if entry.transfer.round_number}
    results = RoundResult.objects.filter(user_id=user_id, round_id__in=numbers)
    return set(results.values_list("round_id", flat=True))
