"""A skill whose answer is an amount, paid from the tray."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share
from tables.blackjack.money import Amount, format_amount, parse_amount
from tables.blackjack.payouts import winnings
from trainer.dealing.mistakes import Mistake, WrongAmount, revealed_by
from trainer.dealing.notation import Json
from trainer.drills.answers import Money, can_be_handed
from trainer.drills.exhibits.basic import Exhibit
from trainer.drills.skill import Explanation, Group, Question, Skill

# In minimum bets.
_HIGH_PAYOUT = 3


class Worked(NamedTuple):
    steps: Sequence[Exhibit]
    amount: Amount


def share_label(share: Share) -> str:
    return {
        Share.WINNINGS: _("Winnings, without the stake"),
        Share.RETURNED: _("Total returned, stake included"),
        Share.TAKEN: _("Amount that the house takes"),
    }[share]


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

    @abstractmethod
    def work(self, house: House, kind: str, given: Json) -> Worked: ...

    @abstractmethod
    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterable[WrongAmount]:
        """What each mistake would come to."""

    def level_of(self, kind: str) -> int:
        return next(known.level for known in self.kinds if known.name == kind)

    def form(self, house: House, kind: str, label: str) -> Money:
        may_type = self.level_of(kind) <= self.last_typed_level or _lacks_high_chips(house)
        return Money(house, label, may_type, house.chips.values)

    def is_realistic(self, house: House, question: Question) -> bool:
        return _lacks_high_chips(house) or can_be_handed(
            house.chips.stack(parse_amount(question.key))
        )

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        steps, amount = self.work(house, kind, given)
        return Explanation(steps, format_amount(amount))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        wrong_amounts = self.wrong_amounts(house, question.kind, question.given)
        return revealed_by(parse_amount(answer), wrong_amounts)
