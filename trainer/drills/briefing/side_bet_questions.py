"""Questions on a side bet that was added or removed, or whose pay table or limits changed."""

from collections.abc import Iterator
from random import Random

from tables.blackjack.house.working import stake_of, work_out
from tables.blackjack.money import format_amount
from tables.blackjack.payouts import winnings
from tables.blackjack.scripting import SpotScript
from tables.blackjack.side_bets.bets import Line, SideBet
from tables.blackjack.side_bets.deals import decks_for, paying_lines
from trainer.dealing.bets import MIXED, ONE_COLOUR, TRIES, try_bet

from ..course import all_skills
from ..skills.payouts.side_deals import LOSES, Deal, making
from .drawn import LAPSED, Draw, Drawn, Point
from .plain import setting_now
from .plans import Plan
from .versions import Versions

_SKILL = "side-bets"
_LOW_STAKES = 20
# For a dealer whose hand the bet does not look at. The first makes no blackjack.
_SPARE_CARDS = "98"


def _bets(versions: Versions) -> tuple[SideBet | None, SideBet | None]:
    name = versions.path[-1]
    return versions.before.rules.side_bets.get(name), versions.after.rules.side_bets.get(name)


def _altered_lines(versions: Versions) -> list[tuple[SideBet, Line]]:
    """The new table's lines that the old one lacked, and the old one's that are gone."""
    (old, new), rules = _bets(versions), versions.after.rules
    if not (old and new and old.cards is new.cards):
        bet = new or old
        return [(bet, line) for line in paying_lines(bet, rules)] if bet else []
    was, now = (
        {line.conditions: line.pays.ratio for line in reversed(bet.by_precedence)}
        for bet in (old, new)
    )
    if was == now:
        return []
    altered = [x for x in paying_lines(new, rules) if was.get(x.conditions) != x.pays.ratio]
    gone = [x for x in paying_lines(old, rules) if x.conditions not in now]
    return [*((new, line) for line in altered), *((old, line) for line in gone)]


def _on_a_line(versions: Versions, source: SideBet, line: Line) -> Draw:
    """Cards that are paid at a line of either table: what they win now, or that they lose."""
    after, (old, new) = versions.after, _bets(versions)
    assert new is not None
    stakes = after.usual_side_stakes(new.name)

    def draw(random: Random) -> Drawn | None:
        deal = Deal(new, making(source, line, after.rules, random).cards)
        is_undecided = len(deal.cards) == 3
        if decks_for(deal.cards) > after.rules.decks or (is_undecided and deal.waits):
            return None
        is_known = old and old.cards is new.cards and not (is_undecided and old.waits(deal.cards))
        former = old.winning_line(deal.cards) if old and is_known else None
        if not deal.lines:
            gist = new.name, line.name, LOSES
            lost = Drawn(_SKILL, "line", deal.write(), LOSES, LAPSED, None, gist, LOSES)
            return lost._replace(lapsed=former.name) if former else None
        odds = deal.lines[0].pays
        if former and former.pays.ratio == odds.ratio:
            return None
        tried = (try_bet(after, (*ONE_COLOUR, *MIXED), random, odds, stakes) for _ in range(TRIES))
        stake = next(filter(None, tried), after.chips.stack(random.choice(stakes[:_LOW_STAKES])))
        working = work_out(after.rules, stake, odds)
        won = winnings(versions.old.rules, stake_of(stake), former.pays) if former else 0
        key, was = format_amount(working.paid), format_amount(won) if is_known else None
        given, gist = deal._replace(stake=stake).write(), (new.name, deal.key, key)
        return Drawn(_SKILL, "mixed", given, key, was, None, gist, key, "", working.is_rounded)

    return draw


def _timing(versions: Versions, bet: SideBet) -> Draw:
    """Whether a new bet is settled after the deal, or waits."""
    after = versions.after

    def draw(random: Random) -> Drawn | None:
        asked = all_skills()[_SKILL].ask(after, "timing", random)
        if asked is None or asked.given["side_bet"] != bet.name:
            return None
        gist = bet.name, asked.kind, asked.key
        return Drawn(_SKILL, asked.kind, asked.given, asked.key, None, None, gist, asked.key)

    return draw


def side_bet_points(versions: Versions) -> Iterator[Point]:
    (old, new), name = _bets(versions), versions.path[-1]
    if new is None:
        yield Point([setting_now(versions)])
        return
    draws = [_on_a_line(versions, *each) for each in _altered_lines(versions)]
    limits = setting_now(versions, ("side_bet_limits", name))
    if old is None:
        yield Point([*draws, *([_timing(versions, new)] if draws and new.can_wait else []), limits])
        return
    yield from (Point([draw]) for draw in draws)
    if versions.before.side_bet_limits[name] != versions.after.side_bet_limits[name]:
        yield Point([limits])


def side_bet_won(versions: Versions, random: Random) -> Plan | None:
    """For an example: cards that make a line which changed."""
    lines = _altered_lines(versions)
    if not lines:
        return None
    bet, line = random.choice(lines)
    cards = making(bet, line, versions.after.rules, random).cards
    dealer = [*cards[2:], *_SPARE_CARDS]
    return Plan(dealer, [SpotScript([cards[:2]])], side_bet=bet.name)
