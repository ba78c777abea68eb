"""What each table won, beside what its rules lead the house to expect."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum

from tables.blackjack.money import Amount
from tables.blackjack.steps import Wager
from tables.houserules.analysis.analyses import analysis_of
from tables.houserules.analysis.edges import Edge
from tables.houserules.models import RuleVersion
from tables.lib.storage import reading
from tables.live.postings import detail_of
from tables.models import Round, Table
from tables.odds.analysis import Analysis
from tables.wallets.models import Entry, Transfer, Wallet
from tables.wording.names import wager_name


@dataclass(frozen=True)
class Figures:
    """`staked` leaves out doubles and splits, which the game's edge already allows for."""

    staked: Amount
    expected: Amount
    actual: Amount

    @property
    def difference(self) -> Amount:
        return self.actual - self.expected


@dataclass(frozen=True)
class Section:
    """One table under one version of its rules, with each wager's name and edge."""

    table: Table
    rules: RuleVersion
    rounds: int
    wagers: list[tuple[str, Edge, Figures]]


def _sums(rounds: QuerySet[Round], entries: QuerySet[Entry]) -> dict[tuple[int, int], Counter[str]]:
    """By table and rule version, then by the first word of the transfer's detail."""
    own = rounds.filter(pk=OuterRef("transfer__round_number"))
    rows = (
        entries.filter(transfer__round_number__in=rounds.values("pk"))
        .annotate(table=Subquery(own.values("table_id")), rules=Subquery(own.values("rules_id")))
        .values_list("table", "rules", "transfer__detail")
        .annotate(total=Sum("amount"))
    )
    sums: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for table_id, rules_id, detail, total in rows:
        sums[table_id, rules_id][detail.partition(" ")[0]] += total
    return sums


def _edge(analysis: Analysis, wager: str) -> float:
    if wager is Wager.HAND:
        return analysis.house_edge_percent
    if wager is Wager.INSURANCE:
        return analysis.insurance_edge_percent or 0
    return analysis.side_bets[wager]


def sections(since: datetime | None) -> list[Section]:
    """Settled rounds only: a void one has no expectation, nor have rules that cannot be read."""
    rounds = Round.objects.filter(status=Round.Status.SETTLED)
    if since:
        rounds = rounds.filter(ended_at__gte=since)
    placed = Entry.objects.filter(wallet__kind=Wallet.Kind.TABLE).exclude(
        transfer__kind=Transfer.Kind.SETTLEMENT
    )
    with reading():
        dealt = list(
            rounds.values_list("table", "rules").annotate(Count("pk")).order_by("table", "rules")
        )
        staked = _sums(rounds, placed)
        won = _sums(rounds, Entry.objects.filter(wallet__kind=Wallet.Kind.HOUSE))
        tables = Table.objects.in_bulk()
        versions = RuleVersion.objects.select_related("rule_set").in_bulk()
    found = []
    for table_id, rules_id, count in dealt:
        if not versions[rules_id].is_readable:
            continue
        analysis, wagers = analysis_of(versions[rules_id]), []
        rules = versions[rules_id].house.rules
        for wager in (*Wager, *rules.side_bets):
            if stake := staked[table_id, rules_id][detail_of(wager)]:
                edge = _edge(analysis, wager)
                expected = round(stake * Fraction(edge) / 100)
                figures = Figures(stake, expected, won[table_id, rules_id][detail_of(wager)])
                wagers.append((str(wager_name(rules, wager)), Edge(edge), figures))
        found.append(Section(tables[table_id], versions[rules_id], count, wagers))
    return found


def total_of(found: list[Section]) -> Figures:
    lines = [figures for section in found for _, _, figures in section.wagers]
    return Figures(
        sum(line.staked for line in lines),
        sum(line.expected for line in lines),
        sum(line.actual for line in lines),
    )
