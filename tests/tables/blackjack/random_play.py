"""Random rules, shoes and legal play, all from a seeded source."""

from tables.blackjack import dealer
from tables.blackjack.cards import DECK
from tables.blackjack.moves import (
    OWNER,
    Act,
    Action,
    Answer,
    Bet,
    BetsOpen,
    Choice,
    Follow,
    FollowChoice,
    OfferChoice,
)
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.rules import GAME_SETTINGS, Rules
from tables.blackjack.shoe import Shoe
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import CLOSE_BETS
from tests.setting_values import double_on, house_built_bets, plain_values

# Far more than seven spots of four hands can take.
MOST_MOVES = 3_000
# A fair shoe seldom gives resplits, premium hands or offers.
_FAVOURED_RANKS = ["", "AT", "AAK5", "A23", "6778", "88A3"]
_EAGERNESS = {Action.SPLIT: 8, Action.HIT: 3}


def random_rules(rng, **fixed):
    def odds():
        return f"{rng.randint(1, 12)}:{rng.randint(1, 5)}"

    settings = plain_values(rng, GAME_SETTINGS, chance_of_true=0.6)
    settings |= {name: odds() for name in PREMIUMS if rng.random() < 0.35}
    settings |= {
        "spots": rng.choice([7, 7, rng.randint(1, 7)]),
        "blackjack_always_wins": rng.random() < 0.25,
        "double_on": double_on(rng),
        "blackjack_pays": odds(),
        "smallest_chip": rng.choice(["0.01", "0.5", "1", "25"]),
        "side_bets": {
            name: {line: odds() for line in bet.pay_table if rng.random() < 0.7}
            for name, bet in SIDE_BETS.items()
            if rng.random() < 0.5
        }
        | house_built_bets(rng),
    }
    return Rules.from_mapping(settings | fixed)


def random_cards(rng):
    favoured = rng.choice(_FAVOURED_RANKS)
    return tuple(rng.choices(DECK, [1 + 12 * favoured.count(card.rank) for card in DECK], k=250))


def random_bets(rng, rules, spots):
    """On so many spots, if the table has them. Each backer's comes after its owner's."""

    def stake():
        return rules.smallest_chip * rng.choice([1, 2, 3, rng.randint(4, 99)])

    return [
        Bet(number, stake(), {bet: stake() for bet in rules.side_bets if rng.random() < 0.6}, who)
        for number in rng.sample(rules.spot_numbers, min(spots, rules.spots))
        for who in range(rules.bettors_per_spot)
        if who == OWNER or rng.random() < 0.5
    ]


def answer_to(rng, rules, choice):
    def within(stakes):
        return stakes and rng.randrange(stakes.least, stakes.most + 1, rules.smallest_chip)

    if isinstance(choice, OfferChoice):
        if rng.random() < 0.5:
            return choice.default
        return Answer(choice.spot, choice.offer, True, within(choice.stake), choice.bettor)
    if isinstance(choice, FollowChoice):
        answer = rng.choice(list(choice.options))
        return Follow(choice.spot, choice.bettor, answer, within(choice.options[answer]))
    (action,) = rng.choices(list(choice.options), [_EAGERNESS.get(a, 1) for a in choice.options])
    return Act(choice.spot, action, within(choice.options[action]))


def states_of(rng, round, bets=(), answer=answer_to):
    """Every state from this one to the end, taking what is due in a random order."""
    states, bets = [round], list(bets)
    while not round.is_over:
        assert len(states) < MOST_MOVES
        move = rng.choice(round.due)
        if BetsOpen() in round.due:
            possible = [bet for bet in bets if bet.bettor == OWNER or round.has_bet(bet.spot)]
            move = bets.pop(bets.index(rng.choice(possible))) if bets else CLOSE_BETS
        elif isinstance(move, Choice):
            move = answer(rng, round.rules, move)
        round = dealer.apply(round, move)
        states.append(round)
    return states


def random_round(rng, **fixed):
    rules = random_rules(rng, **fixed)
    bets = random_bets(rng, rules, rng.choice([1, 1, 2, 3, 7]))
    return states_of(rng, dealer.start(rules, Shoe(random_cards(rng))), bets)


def chips_held(log):
    """What the players have had back, less what they have put down, by the log alone."""
    held = 0
    for move in log:
        match move:
            case Bet():
                held -= move.amount + sum(move.side_bets.values())
            case Act() | Answer() | Follow():
                held -= move.amount or 0
            case _ if hasattr(move, "net"):
                held += move.stake + move.net
    return held


def net_of(round):
    return sum(bettor.net for spot in round.spots for bettor in spot.bettors)
