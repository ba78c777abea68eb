"""What stands beside each side bet's odds as they are typed, though the form be unfinished."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from django import forms
from django.utils.translation import gettext as _

from tables.blackjack.cards import Card
from tables.blackjack.errors import BlackjackError
from tables.blackjack.house.advice import idle_line
from tables.blackjack.money import Odds
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets.bets import MOST_LINES, Line, LooksAt, SideBet
from tables.blackjack.side_bets.deals import cards_that_count, chances, plainest_deal
from tables.odds.side_bets import side_bet_edge
from tables.wording.advice import idle_line_text
from tables.wording.side_bets import line_name, side_bet_words

from ..analysis.edges import Edge
from ..editor.forms import RuleSetForm
from ..settings.entries import BLOCKS
from ..settings.switched import SideBetOdds
from ..settings.typed import Typed
from .page import bet_faults, line_faults
from .slots import ANY_NAME, BetSlot

Faults = Sequence[tuple[str, forms.BoundField]]

_WHAT_MOVES_A_CHANCE = ("decks", "dealer_hits_soft_17")


class Chance(NamedTuple):
    exact: Fraction

    def __str__(self) -> str:
        return f"{_to_digits(100 * self.exact, 5):f}%"

    @property
    def one_in(self) -> str:
        if not self.exact:
            return ""
        deals = 1 / self.exact
        number = _to_digits(deals, 3) if deals < 100 else Decimal(round(deals))
        return _("1 in %(number)s") % {"number": f"{number:,f}"}


def _to_digits(number: Fraction, digits: int) -> Decimal:
    return Context(prec=digits).divide(number.numerator, number.denominator)


@dataclass
class LineFigures:
    """`chance` is of being paid at this line. For one with no odds, it is of its cards coming."""

    slot: str
    faults: Faults = ()
    name: str = ""
    has_odds: bool = False
    chance: Chance | None = None
    example: Sequence[Sequence[Card]] = ()
    warning: str = ""


@dataclass
class BetFigures:
    """It has an edge once every line is finished."""

    slot: str
    is_built: bool
    faults: Faults = ()
    name: str = ""
    lines: list[LineFigures] = field(default_factory=list)
    edge: Edge | None = None


def side_bet_figures(form: RuleSetForm) -> list[BetFigures]:
    typed = form.typed()
    try:
        rules = Rules.from_mapping({key: typed.values.get(key) for key in _WHAT_MOVES_A_CHANCE})
    except BlackjackError:
        return []
    built = (_of_built(form, slot, typed, rules) for slot in form.built_bets.bets)
    return [*_of_ours(typed, rules), *built]


def _of_ours(typed: Typed, rules: Rules) -> Iterator[BetFigures]:
    for block in BLOCKS:
        if not (isinstance(block, SideBetOdds) and typed.values.get(block.switch)):
            continue
        usual, names = block.usual, {each.line: each.name for each in block.lines}
        odds = {line: _odds(typed, name) for line, name in names.items()}
        bet = usual.paying({line: pays for line, pays in odds.items() if pays})
        figures = BetFigures(block.name, is_built=False)
        for line in usual.lines:
            figures.lines.append(_filled(LineFigures(names[line.name]), bet, line, rules))
        if bet.lines and typed.set_aside.isdisjoint(names.values()):
            figures.edge = _edge(bet, rules)
        yield figures


def _of_built(form: RuleSetForm, slot: BetSlot, typed: Typed, rules: Rules) -> BetFigures:
    figures = BetFigures(slot.name, True, bet_faults(form, slot), slot.title(typed))
    figures.lines = [LineFigures(line.name, line_faults(form, line)) for line in slot.lines]
    cards = typed.values.get(slot.at("cards"))
    if cards not in list(LooksAt):
        return figures
    read, priced = [], []
    for number, each in enumerate(slot.lines[:MOST_LINES], 1):
        if line := each.read(typed, cards):
            line = line._replace(name=str(number))
            read.append((line, figures.lines[number - 1]))
            priced += [line] if each.at("pays") in typed.values else []
    bet = SideBet(ANY_NAME, LooksAt(cards), tuple(priced), figures.name)
    for line, its_figures in read:
        _filled(its_figures, bet, line, rules)
    if priced:
        figures.name = str(side_bet_words(bet).name)
        figures.edge = _edge(bet, rules) if len(priced) == len(slot.lines) else None
    return figures


def _odds(typed: Typed, name: str) -> Odds | None:
    try:
        return Odds.parse(typed.values.get(name))
    except BlackjackError:
        return None


def _filled(figures: LineFigures, bet: SideBet, line: Line, rules: Rules) -> LineFigures:
    """`bet` holds only the lines that have odds. Any other line is reckoned alone."""
    figures.has_odds = line.name in bet.pay_table
    bet = bet if figures.has_odds else replace(bet, lines=(line,))
    line = bet.line(line.name)
    figures.name, figures.chance = line_name(bet, line.name), Chance(chances(bet, rules)[line])
    if figures.chance.exact and (dealt := plainest_deal(bet, line, rules)):
        shown = cards_that_count(bet, line, dealt)
        hands = [shown] if bet.cards is LooksAt.DEALER else [shown[:2], shown[2:]]
        figures.example = [hand for hand in hands if hand]
    if idle := idle_line(bet, line, rules):
        figures.warning = idle_line_text(bet, idle)
    return figures


def _edge(bet: SideBet, rules: Rules) -> Edge:
    return Edge(float(100 * side_bet_edge(replace(rules, side_bets={bet.name: bet}), bet.name)))
