"""A house's own side bets in a list of settings, and how they differ between two versions."""

from collections import Counter
from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.house.house_rules import House
from tables.blackjack.side_bets.bets import Line, SideBet
from tables.wording.conditions import conditions_text
from tables.wording.names import limits_text, odds_text
from tables.wording.side_bets import CARDS_LOOKED_AT, line_name, side_bet_words

from ..settings.block import Fact, Path, change_text, part_of, with_aside

# A line has no lasting name, so it is known again by the first of these that it has kept.
_LIKENESSES: tuple[Callable[[Line], object], ...] = (
    lambda line: (line.conditions, line.pays, line.title),
    lambda line: line.conditions,
    lambda line: line.title,
    lambda line: line.pays,
)


def built_bet_facts(house: House) -> dict[Path, Fact]:
    facts: dict[Path, Fact] = {}
    for name, bet in _built(house).items():
        facts["side_bets", name] = Fact(_("Side bet"), _title(bet))
        for label, value in _about(house, bet).items():
            facts["side_bets", name, label] = Fact(_within(bet, label), value)
        seen: Counter[str] = Counter()
        for line in bet.lines:
            conditions = conditions_text(line.conditions)
            seen[conditions] += 1
            path = ("side_bets", name, conditions, str(seen[conditions]))
            facts[path] = Fact(_line_of(bet, conditions), _named(line, odds_text(line.pays)))
    return facts


def built_bet_changes(before: House, after: House) -> dict[str, list[str]]:
    """By the bet's name."""
    old, new = _built(before), _built(after)
    removed = {
        name: [_("The side bet “%(bet)s” was removed") % {"bet": _title(bet)}]
        for name, bet in old.items()
        if name not in new
    }
    return removed | {
        name: list(_bet_changes(before, old.get(name), after, bet)) for name, bet in new.items()
    }


def _bet_changes(before: House, old: SideBet | None, after: House, bet: SideBet) -> Iterator[str]:
    about = _about(after, bet)
    if old is None:
        yield _("The side bet “%(bet)s” was added") % {"bet": _title(bet)}
        yield from (change_text(_within(bet, label), None, about[label]) for label in about)
        for line in bet.lines:
            yield change_text(_line_of(bet, _in_full(line)), None, odds_text(line.pays))
        return
    if old.title != bet.title:
        was, now = (_or_none(each.title and _title(each)) for each in (old, bet))
        yield change_text(_("Title of a side bet"), was, now)
    for label, was in _about(before, old).items():
        if was != about[label]:
            yield change_text(_within(bet, label), was, about[label])
    yield from _line_changes(old, bet)


def _line_changes(old: SideBet, new: SideBet) -> Iterator[str]:
    former = _former_lines(old, new)
    for line in old.lines:
        if line not in former.values():
            words = {"bet": _title(new), "line": _in_full(line)}
            yield _("%(bet)s: the line “%(line)s” was removed") % words
    for line in new.lines:
        if line in former:
            yield from _changes_of_line(new, former[line], line)
        else:
            words = {"bet": _title(new), "line": _in_full(line), "odds": odds_text(line.pays)}
            yield _("%(bet)s: the line “%(line)s” was added, at %(odds)s") % words
    places = [old.lines.index(former[line]) for line in new.lines if line in former]
    if places != sorted(places):
        yield _("%(bet)s: the lines are in a new order") % {"bet": _title(new)}


def _changes_of_line(bet: SideBet, old: Line, new: Line) -> Iterator[str]:
    if old.conditions != new.conditions:
        by_odds = _within(bet, _("the line at %(odds)s") % {"odds": odds_text(new.pays)})
        was, now = conditions_text(old.conditions), conditions_text(new.conditions)
        yield change_text(_line_of(bet, new.title) if new.title else by_odds, was, now)
    if old.title != new.title:
        label = _("the name of “%(line)s”") % {"line": conditions_text(new.conditions)}
        yield change_text(_within(bet, label), _or_none(old.title), _or_none(new.title))
    if old.pays != new.pays:
        label = _line_of(bet, line_name(bet, new.name))
        yield change_text(label, odds_text(old.pays), odds_text(new.pays))


def _former_lines(old: SideBet, new: SideBet) -> dict[Line, Line]:
    """For each new line that continues an old one."""
    former: dict[Line, Line] = {}
    for mark in _LIKENESSES:
        for line in new.lines:
            left = (each for each in old.lines if each not in former.values())
            alike = next((each for each in left if mark(each) == mark(line)), None)
            if alike and mark(line) and line not in former:
                former[line] = alike
    return former


def _built(house: House) -> dict[str, SideBet]:
    return {name: bet for name, bet in house.rules.side_bets.items() if bet.is_house_built}


def _about(house: House, bet: SideBet) -> dict[str, str]:
    limits = house.side_bet_limits[bet.name]
    return {
        _("Cards that it looks at"): str(CARDS_LOOKED_AT[bet.cards]),
        _("Limits"): limits_text(limits.least, limits.most),
    }


def _title(bet: SideBet) -> str:
    return str(side_bet_words(bet).name)


def _within(bet: SideBet, label: str) -> str:
    return str(part_of(_title(bet), label))


def _line_of(bet: SideBet, line: str) -> str:
    return _("%(bet)s, “%(line)s”") % {"bet": _title(bet), "line": line}


def _named(line: Line, words: str) -> str:
    return with_aside(line.title, words) if line.title else words


def _in_full(line: Line) -> str:
    return _named(line, conditions_text(line.conditions))


def _or_none(text: str) -> str:
    return text or pgettext("a setting", "None")
