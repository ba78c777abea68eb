"""A side bet that wins, on which the owner and each backer have a stake of their own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Self

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, stake_of, won_at
from tables.blackjack.money import Amount, Odds
from tables.blackjack.moves import OWNER
from tables.blackjack.side_bets.deals import paying_lines
from tables.wording.names import odds_text
from tables.wording.sentences import labelled
from tables.wording.side_bets import side_bet_words
from trainer.dealing.mistakes import WrongAmount
from trainer.dealing.notation import Json, Stack, read_piles, write_piles
from trainer.drills.exhibits.basic import Bettors, Chips, Exhibit, Printed, Row
from trainer.drills.exhibits.layout import bettor_name
from trainer.drills.exhibits.pay_tables import line_label
from trainer.drills.exhibits.rule_lines import rounding_rule
from trainer.drills.skill import Explanation

from .backer_mistakes import another_bettors, settled_as_one
from .backer_rules import offers_rule
from .payout_working import paying
from .side_bets import line_working, on_offer, on_the_felt
from .side_deals import Deal, making
from .wrong_amounts import winning_mistakes

_LOW_STAKES = 10


@dataclass(frozen=True)
class BackedSideBet:
    """`stakes` are those on the side bet, the owner's first. `asked` is a backer."""

    house: House
    deal: Deal
    stakes: Sequence[Stack]
    asked: int

    @classmethod
    def draw(cls, house: House, random: Random) -> Self | None:
        """No two stakes are equal, or reading the wrong one would go unnoticed."""
        if not (bets := on_offer(house)):
            return None
        bet, rules = random.choice(bets), house.rules
        allowed = house.usual_side_stakes(bet.name)
        # In multiples of the least, where the limits leave room for them.
        amounts = max(allowed[:: max(allowed.start // allowed.step, 1)], allowed[:2], key=len)
        amounts = amounts[:_LOW_STAKES]
        count = min(rules.bettors_per_spot, len(amounts))
        if count < 2:
            return None
        stakes = [house.chips.stack(amount) for amount in random.sample(amounts, count)]
        deal = making(bet, random.choice(paying_lines(bet, rules)), rules, random)
        return cls(house, deal, stakes, random.randrange(OWNER + 1, count))

    @classmethod
    def read(cls, house: House, given: Json) -> Self:
        stakes = [read_piles(stake) for stake in given["stakes"]]
        return cls(house, Deal.read(house, given), stakes, given["bettor"])

    def write(self) -> dict[str, Json]:
        stakes = [write_piles(stake) for stake in self.stakes]
        return {**self.deal.write(), "stakes": stakes, "bettor": self.asked}

    @property
    def odds(self) -> Odds:
        return self.deal.lines[0].pays

    def won_by(self, bettor: int) -> Amount:
        return won_at(self.house.rules, stake_of(self.stakes[bettor]), self.odds).net

    def prompt(self) -> str:
        words = _("%(who)s: what are the winnings on their side bet, without the stake?")
        return words % {"who": bettor_name(self.asked)}

    def shown(self) -> list[Exhibit]:
        """The line is given, since finding it is another skill."""
        house, bet = self.house, self.deal.bet
        line = labelled(line_label(bet, self.deal.lines[0]), odds_text(self.odds))
        rounding = rounding_rule(house, self.odds, step=house.rules.smallest_chip)
        printed = Printed(str(side_bet_words(bet).name), " · ".join(filter(None, (line, rounding))))
        stakes = [Chips(stake, bettor_name(number)) for number, stake in enumerate(self.stakes)]
        return [printed, Row(on_the_felt(self.deal)), Bettors(stakes)]

    def working(self) -> Explanation:
        paid = paying(self.house, self.stakes[self.asked], self.odds)
        return paid.after(offers_rule(), *line_working(self.deal))

    def mistakes(self) -> Iterator[WrongAmount]:
        """Where one amount fits several, the first is the likeliest."""
        bettors = range(len(self.stakes))
        found = {self.won_by(each): another_bettors(each) for each in bettors if each != self.asked}
        found.setdefault(sum(map(self.won_by, bettors)), settled_as_one())
        yield from found.items()
        usual = winning_mistakes(self.house, self.stakes[self.asked], self.odds, Share.WINNINGS)
        yield from (each for each in usual if each[0] not in found)
