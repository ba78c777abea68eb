"""Two versions of a house, as seen from one setting that differs between them."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import lcm

from tables.blackjack.house.house_rules import House
from tables.blackjack.rules import GAME_SETTINGS
from tables.houserules.settings.block import Path


@dataclass(frozen=True)
class Versions:
    before: House
    after: House
    path: Path

    @cached_property
    def old(self) -> House:
        """`before`, at the new table's stakes if the two have no bet in common."""
        before, after = self.before, self.after
        if in_common(before.bets, after.bets):
            return before
        limits = {name: getattr(after.rules, name) for name in ("min_bet", "max_bet")}
        rules = replace(before.rules, smallest_chip=after.rules.smallest_chip, **limits)
        return replace(
            before, rules=rules, limits=after.limits, bet_step=after.bet_step, chips=after.chips
        )

    @cached_property
    def undone(self) -> House:
        """`after` without this one change, which shows what that alone does. It is not checked."""
        old, after, procedure = self.old, self.after, self.after.procedure
        match self.path:
            case [name] if name in GAME_SETTINGS.kinds:
                rules = replace(after.rules, **{name: getattr(old.rules, name)})
                return replace(after, rules=rules)
            case [name]:
                return replace(after, **{name: getattr(old, name)})
            case ["side_bets", _]:
                return replace(after, rules=replace(after.rules, side_bets=old.rules.side_bets))
            case ["calls", _]:
                return replace(after, calls=old.calls)
            case ["procedure", "remedies", _]:
                theirs = {name: getattr(old.procedure, name) for name in ("remedy_set", "remedies")}
                return replace(after, procedure=replace(procedure, **theirs))
        name = self.path[1]
        return replace(after, procedure=replace(procedure, **{name: getattr(old.procedure, name)}))

    @cached_property
    def bets(self) -> range:
        """Those that both versions take."""
        return in_common(self.old.bets, self.after.bets)

    @property
    def spots(self) -> int:
        return min(self.before.rules.spots, self.after.rules.spots)

    @property
    def with_fewer_decks(self) -> House:
        return min(self.before, self.after, key=lambda house: house.rules.decks)


def in_common(first: range, second: range) -> range:
    """For ranges of stakes, each of which starts on a multiple of its step."""
    step, least = lcm(first.step, second.step), max(first.start, second.start)
    return range(least + -least % step, min(first.stop, second.stop), step)
