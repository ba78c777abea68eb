"""Stored questions and explanations, for the templates of the skills."""

from django import template

from tables.blackjack.cards import parse_cards
from tables.blackjack.working import can_need_rounding
from tables.wording.names import odds_text
from tables.wording.rules import blackjack_line
from trainer.drills.notation import read_piles
from trainer.wording import exact_text, mistake_text, money_text, rounding_rule

register = template.Library()

register.filter("read_cards", parse_cards)
register.filter("exact", exact_text)
register.filter("money", money_text)
register.filter(blackjack_line)
register.filter(can_need_rounding)
register.filter(mistake_text)
register.filter(odds_text)
register.filter(read_piles)
register.filter(rounding_rule)
