"""Planned rounds: stacked ones to read, and random ones under random houses."""

from random import Random

from tables.blackjack.cards import parse_cards
from tables.blackjack.house.conduct import FloorCall
from tables.blackjack.house.defaults import chips_for
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import IN_SETS
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.moves import Act, Action, Answer, Offer, OfferChoice
from tests.setting_values import PROCEDURE_CHOICES
from tests.tables.blackjack.random_play import answer_to, random_cards, random_rules
from trainer.seat.grading import ahead
from trainer.seat.incidents import INCIDENTS
from trainer.seat.moves import Move, Verb
from trainer.seat.places import Place, place_of
from trainer.seat.plan import PlannedRound
from trainer.seat.planning.planting import rehearse, with_incident


def plan_of(house, cards, bets, *decisions, **more):
    """`bets` maps a spot to its bet. A decision is (spot, action) or (spot, offer)."""
    stakes = {Place(spot): house.chips.stack(parse_amount(bet)) for spot, bet in bets.items()}
    made = tuple(
        Answer(spot, Offer(what), True) if what in tuple(Offer) else Act(spot, Action(what))
        for spot, what in decisions
    )
    return PlannedRound(parse_cards(cards), stakes, made, **more)


def move(verb, spot=None, part="0", words="", house=None, amount=None):
    place = None if spot is None else Place(spot, part)
    if amount:
        return Move.in_chips(Verb(verb), place, house.chips.stack(parse_amount(amount)))
    return Move(Verb(verb), place, words)


def up_to(position, is_next):
    """The table once a good dealer has come to a duty that fits."""
    for _duty, later in [(None, position), *ahead(position)]:
        if any(is_next(duty) for duty in later.duties):
            return later
    raise AssertionError("that never falls due")


def random_house(rng):
    rules = random_rules(rng)
    procedure = {key: rng.choice(words) for key, words in PROCEDURE_CHOICES.items()}
    procedure["remedies"] = {
        fault: rng.choice(remedies) for fault, remedies in IN_SETS.items() if rng.random() < 0.6
    }
    procedure["floor_calls"] = {call: rng.choice(["alert", "approval"]) for call in FloorCall}
    own = {
        "min_bet": format_amount(rules.smallest_chip * 10),
        "max_bet": format_amount(rules.smallest_chip * 200),
        "chips": chips_for(rules.smallest_chip).to_list(),
        "procedure": procedure,
        "shuffler": rng.choice(["shoe", "shoe", "continuous"]),
    }
    return House.from_mapping(rules.to_mapping() | own)


def random_round(seed, incident=None):
    """A house and a rehearsed plan, with that incident if the round allows it."""
    rng = Random(seed)
    house = random_house(rng)

    def players(round, choice):
        if isinstance(choice, OfferChoice) and rng.random() < 0.4:
            return Answer(choice.spot, choice.offer, True, bettor=choice.bettor)
        return answer_to(rng, house.rules, choice)

    stakes = {}
    rules = house.rules
    for spot in rng.sample(rules.spot_numbers, rng.randint(1, rules.spots)):
        for bettor in range(rules.bettors_per_spot):
            if bettor and rng.random() < 0.6:
                continue
            bet = rng.choice([house.limits.least, house.limits.most, rng.choice(house.bets)])
            stakes[Place(spot, bettor=bettor)] = house.chips.stack(bet)
            for side in rules.side_bets:
                if rng.random() < 0.4:
                    chips = house.chips.stack(rng.choice(house.bets))
                    stakes[place_of(spot, side, bettor=bettor)] = chips
    is_continuous = house.shuffler == "continuous"
    is_taken_over = house.procedure.burn_at_relief and rng.random() < 0.5
    plan = PlannedRound(
        random_cards(rng),
        stakes,
        burn=1 if is_taken_over else 0 if is_continuous else rng.randint(0, 2),
        cut=0 if is_continuous else rng.choice([None, 3]),
        is_continuous=is_continuous,
        is_taken_over=is_taken_over,
    )
    plan, _round = rehearse(house, plan, players)
    if incident:
        plan, _round = with_incident(house, plan, INCIDENTS[incident], players, rng) or (plan, 0)
    return house, plan
