"""A skill whose answer is an amount, paid from the tray."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_lazy as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share
from tables.blackjack.money import Amount, format_amount, parse_amount
from tables.blackjack.payouts import winnings
from trainer.dealing.method_words import method_line
from trainer.dealing.mistakes import Mistake, WrongAmount, revealed_by
from trainer.dealing.notation import Json, Stack
from trainer.drills.answers import Money, can_be_handed
from trainer.drills.skill import Group, Question, Skill

from .method import Counted, are_proper, chips_to_teach

# In minimum bets.
_HIGH_PAYOUT = 3
_LABELS = {
    Share.WINNINGS: _("Winnings, without the stake"),
    Share.RETURNED: _("Total returned, stake included"),
    Share.TAKEN: _("Amount that the house takes"),
}
NO_NEEDLESS_CHANGE = _("Use no needless small chips.")


def question_for(kind: str, given: dict[str, Json], key: Amount) -> Question | None:
    """Nothing cannot be built from a tray."""
    return Question(kind, given, format_amount(key)) if key > 0 else None


def _lacks_high_chips(house: House) -> bool:
    """Even the lowest bets would be paid in heaps, so payouts may be typed at every level."""
    rules, least = house.rules, house.limits.least
    usual = (_HIGH_PAYOUT * least, winnings(rules, least, rules.blackjack_pays))
    return not all(can_be_handed(house.chips.stack(amount)) for amount in usual)


class PayoutSkill(Skill):
    group = Group.PAYOUTS
    last_typed_level = 1
    may_pay_long_odds = False

    @abstractmethod
    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        """Those that the answer is the sum of, or none if it is no amount."""

    @abstractmethod
    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterable[WrongAmount]:
        """What each mistake would come to."""

    def level_of(self, kind: str) -> int:
        return next(known.level for known in self.kinds if known.name == kind)

    def share(self, kind: str) -> Share:
        """The sum that a kind asks for."""
        return Share.RETURNED if kind.endswith("returned") else Share.WINNINGS

    def form(self, house: House, kind: str, label: str = "") -> Money:
        may_type = self.level_of(kind) <= self.last_typed_level or _lacks_high_chips(house)
        label = label or str(_LABELS[self.share(kind)])
        return Money(house, label, may_type, house.chips.values, method=self.method(house, kind))

    def method(self, house: House, kind: str) -> str:
        if self.share(kind) is Share.WINNINGS:
            return method_line(house, self.may_pay_long_odds)
        return str(NO_NEEDLESS_CHANGE)

    def proper_chips(self, house: House, question: Question) -> Stack | None:
        stakes = self.stakes(house, question.kind, question.given)
        return chips_to_teach(house, stakes) if stakes else None

    def is_proper(self, house: House, question: Question, chips: Stack) -> bool:
        return are_proper(house, self.stakes(house, question.kind, question.given), chips)

    def is_realistic(self, house: House, question: Question) -> bool:
        return _lacks_high_chips(house) or can_be_handed(
            house.chips.stack(parse_amount(question.key))
        )

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        wrong_amounts = self.wrong_amounts(house, question.kind, question.given)
        return revealed_by(parse_amount(answer), wrong_amounts)
