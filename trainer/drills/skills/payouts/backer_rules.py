"""The rules of betting behind, for its lesson and its workings."""

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from trainer.drills.exhibits.rule_notes import blackjack_takes_note


def split_rule() -> str:
    return _(
        "When the owner splits, a backer matches, with an equal bet on the second hand, or "
        "sends their one stake with the first hand or the second."
    )


def double_rule(house: House) -> str:
    if house.rules.double_for_less:
        return _(
            "When the owner doubles, a backer matches, in full or for less, or declines. A "
            "declined stake plays on as it is, with the one card."
        )
    return _(
        "When the owner doubles, a backer matches, with an equal bet, or declines. A declined "
        "stake plays on as it is, with the one card."
    )


def offers_rule() -> str:
    return _(
        "Each bettor has their own side bets, and answers for their own bet on any insurance "
        "or even money."
    )


def surrender_rule() -> str:
    return _("The owner’s surrender binds every stake, and each bettor gets half of their own.")


def blackjack_rules(house: House) -> list[str]:
    takes = blackjack_takes_note(house.rules)
    if house.rules.blackjack_takes == "all":
        return [takes]
    if house.rules.blackjack_takes == "original":
        apart = _(
            "That holds for each bettor apart. A backer’s first hand is the one that their "
            "opening bet went with."
        )
    else:
        apart = _(
            "That holds for each bettor apart. A backer’s one bet is taken from the first open "
            "hand on which they have a stake."
        )
    return [takes, apart]
