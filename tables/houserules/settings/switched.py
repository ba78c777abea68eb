"""The blocks that have a switch: a premium and a side bet. Off, each holds its usual odds."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount, Odds
from tables.blackjack.premiums import Premium
from tables.blackjack.side_bets.bets import SideBet
from tables.wording.premiums import PREMIUM_WORDS
from tables.wording.side_bets import SIDE_BET_WORDS

from .block import Block, Effect, Fact, Path, Setting, on_or_off, part_of
from .groups import PREMIUMS, SIDE_BETS, Group
from .typed import Typed, field_at


class _Switched(Block, ABC):
    def __init__(
        self,
        name: str,
        group: Group,
        label: StrOrPromise,
        help: StrOrPromise,
        settings: Sequence[Setting],
    ) -> None:
        super().__init__(group, settings)
        self.name, self.label, self.help = name, label, help
        self.switch = field_at(name, "on")

    @abstractmethod
    def is_on(self, house: House) -> bool: ...

    def fields(self) -> dict[str, forms.Field]:
        switch = forms.BooleanField(label=self.label, help_text=self.help, required=False)
        return {self.switch: switch, **super().fields()}

    def initial(self, house: House) -> dict[str, object]:
        return {self.switch: self.is_on(house), **super().initial(house)}

    def context(self, form: forms.Form) -> dict[str, Any]:
        return {"switch": form[self.switch], **super().context(form)}

    def ignored(self, values: Mapping[str, Any]) -> list[str]:
        return [] if values[self.switch] else [each.name for each in self.settings]

    def full_labels(self, form: forms.Form) -> dict[str, StrOrPromise]:
        return self._labels()

    def _labels(self) -> dict[str, StrOrPromise]:
        return {each.name: part_of(self.label, each.label) for each in self.settings}


class PremiumOdds(_Switched):
    template = "houserules/blocks/premium.html"

    def __init__(self, premium: Premium, *, rare: bool) -> None:
        self.is_rare = rare
        self.premium, words = premium, PREMIUM_WORDS[premium.name]
        self.odds = Setting(
            premium.name, PREMIUMS, _("Odds"), effect=Effect.PREMIUM, proviso="premiums_on"
        )
        super().__init__(premium.name, PREMIUMS, words.name, words.meaning, [self.odds])

    def is_on(self, house: House) -> bool:
        return self.name in house.rules.premiums

    def fields(self) -> dict[str, forms.Field]:
        fields = super().fields()
        fields[self.odds.name].initial = str(self.premium.usual_odds)
        return fields

    def initial(self, house: House) -> dict[str, object]:
        odds = self.odds.value(house) or self.premium.usual_odds
        return super().initial(house) | {self.odds.name: str(odds)}

    def facts(self, house: House) -> dict[Path, Fact]:
        return {self.odds.path: Fact(str(self.label), self.odds.in_words(house))}


class _Line(Setting):
    def __init__(self, usual: SideBet, line: str) -> None:
        self.usual, self.line = usual, line
        label = SIDE_BET_WORDS[usual.name].lines[line].name
        super().__init__(f"side_bets.{usual.name}.{line}", SIDE_BETS, label, required=False)

    def value(self, house: House) -> Odds | None:
        return house.rules.side_bets.get(self.usual.name, self.usual).pay_table.get(self.line)


class _Limit(Setting):
    def __init__(self, bet: str, end: str, label: StrOrPromise) -> None:
        self.bet, self.end = bet, end
        super().__init__(f"side_bet_limits.{bet}.{end}", SIDE_BETS, label, required=False)

    def value(self, house: House) -> Amount | None:
        if limits := house.side_bet_limits.get(self.bet):
            return limits.least if self.end == "min" else limits.most
        return None


class SideBetOdds(_Switched):
    template = "houserules/blocks/side_bet.html"

    def __init__(self, usual: SideBet) -> None:
        self.usual, name, words = usual, usual.name, SIDE_BET_WORDS[usual.name]
        self.lines = [_Line(usual, line) for line in usual.pay_table]
        self.limits = [
            _Limit(name, "min", _("Minimum stake")),
            _Limit(name, "max", _("Maximum stake")),
        ]
        super().__init__(name, SIDE_BETS, words.name, words.for_editor, [*self.lines, *self.limits])

    def is_on(self, house: House) -> bool:
        return self.name in house.rules.side_bets

    def written(self, typed: Typed) -> dict[Path, object]:
        if not typed.values.get(self.switch):
            return {}
        limits = {each.path: each.write(typed.limit(each.name, each.end)) for each in self.limits}
        return {("side_bets", self.name): {}, **super().written(typed), **limits}

    def facts(self, house: House) -> dict[Path, Fact]:
        is_on, labels = self.is_on(house), self._labels()
        facts: dict[Path, Fact] = {(self.name,): Fact(str(self.label), on_or_off(is_on))}
        for each in self.settings if is_on else ():
            facts[each.path] = Fact(str(labels[each.name]), each.in_words(house))
        return facts

    def context(self, form: forms.Form) -> dict[str, Any]:
        return {
            "slot": self.name,
            "switch": form[self.switch],
            "lines": [form[each.name] for each in self.lines],
            "limits": [form[each.name] for each in self.limits],
        }

    def objections(self, values: Mapping[str, Any]) -> dict[str, str]:
        """The engine would deal a bet with no line, but it could only ever lose."""
        if not values.get(self.switch) or any(each.name in values for each in self.lines):
            return {}
        return {
            self.switch: gettext("Give odds for at least one line, or switch this side bet off.")
        }
