"""What does this blackjack win?"""

from itertools import permutations
from random import Random

from tables.blackjack.cards import DECK, format_cards, is_two_card_21
from tables.blackjack.house import House
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.working import work_out

from .bets import choose_bet, kind_of
from .notation import read_piles, write_piles
from .payout_notes import explain, mistake_behind
from .skill import Question, Skill, Verdict

BLACKJACKS = [cards for cards in permutations(DECK, 2) if is_two_card_21(cards)]


def ask(house: House, random: Random) -> Question:
    odds = house.rules.blackjack_pays
    bet = choose_bet(house, odds, random)
    working = work_out(house.rules, bet, odds)
    return Question(
        kind=kind_of(house, bet, odds),
        given={"cards": format_cards(random.choice(BLACKJACKS)), "bet": write_piles(bet)},
        key=format_amount(working.paid),
        explanation=explain(house, working),
    )


def grade(house: House, question: Question, answer: str) -> Verdict:
    amount = parse_amount(answer)
    if amount == parse_amount(question.key):
        return Verdict(is_right=True)
    bet = read_piles(question.given["bet"])
    mistake = mistake_behind(amount, house.rules, bet, house.rules.blackjack_pays)
    return Verdict(is_right=False, mistake=mistake)


SKILL = Skill("blackjack-payout", ask, grade)
