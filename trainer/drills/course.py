"""Every skill, by the name that addresses and stored attempts use."""

from . import blackjack_payout

SKILLS = {skill.name: skill for skill in [blackjack_payout.SKILL]}
