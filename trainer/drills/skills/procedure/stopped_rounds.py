"""Rounds dealt so as to reach one part of the procedure, and the points at which to stop them."""

from collections.abc import Iterator, Sequence
from random import Random

from tables.blackjack import dealer
from tables.blackjack.cards import RANKS, TENS
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import ActionChoice, OfferChoice
from tables.blackjack.round import Due, Round, Stage
from tables.blackjack.scripting import Script, SpotScript
from tables.blackjack.shoe import Shoe
from tables.blackjack.side_bets.bets import SideBet
from tables.blackjack.side_bets.deals import paying_lines, some_deal
from tables.blackjack.steps import CLOSE_BETS, DEALER, Reveal, Settlement, Wager
from trainer.dealing.bets import place_bets, place_with_backers
from trainer.dealing.drill_kinds import PARTS
from trainer.dealing.players import Player
from trainer.drills.ranks import doubling_two
from trainer.drills.rounds import deal_exactly, deal_scripted, deal_to, states_of

# On a phone, with all that lies on them.
_SPOTS_THAT_FIT = {
    "splits": 2,
    "waiting_bust": 2,
    "waiting_side_bets": 1,
    "backers": 1,
    "backers_asked": 1,
}
_BLACKJACK = ("A", TENS)


def round_for(house: House, part: str, random: Random) -> Round | None:
    rules = house.rules
    spots = min(_SPOTS_THAT_FIT.get(part) or random.randint(2, 3), rules.spots)
    chosen, pair = random.randint(1, spots), (random.choice("A88236779"),) * 2
    wanted: dict[int, Sequence[str]] = {}
    side_bet = None
    match part:
        case "side_bets" | "waiting_side_bets":
            bets = [bet for bet in rules.side_bets.values() if part == "side_bets" or bet.can_wait]
            bet = random.choice(bets)
            if bet.is_house_built:
                return _with_a_line(house, bet, spots, chosen, random)
            side_bet = bet.name
            wanted = {chosen: pair, DEALER: (RANKS + pair[0] * 6, RANKS)}
        case "offers":
            wanted = {
                DEALER: ("AAAAAATK", RANKS),
                chosen: random.choice((_BLACKJACK, ("T", "567"))),
            }
        case "blackjacks":
            wanted = {chosen: _BLACKJACK}
        case "splits":
            wanted = {DEALER: ("23456789", RANKS), chosen: random.choice((pair, pair, ("56", "5")))}
        case "dealer":
            wanted = {DEALER: ("AA" + RANKS, "66A" + RANKS)}
        case "backers" | "backers_asked":
            hand = random.choice(
                (pair, tuple(doubling_two(house, random)), _BLACKJACK, (TENS, RANKS))
            )
            placed = place_with_backers(house, spots, chosen, random)
            # After a split, a phone has room for the stakes of one backer.
            placed = placed[: spots + 1] if hand[0] == hand[1] else placed
            return deal_to(Player(house, random), placed, {DEALER: ("234567", RANKS), chosen: hand})
        case "no_peek":
            wanted = {DEALER: ("A" + TENS, RANKS)}
        case "sure_blackjacks":
            wanted = {DEALER: ("AATK", RANKS), chosen: _BLACKJACK}
        case "even_money_ten":
            wanted = {DEALER: (TENS, RANKS), chosen: _BLACKJACK}
        case "waiting_bust":
            return _with_a_raised_bust(house, spots, random)
        case "dealer_22":
            hands = [
                SpotScript([random.choice(TENS) + random.choice("789K")]) for _ in range(spots)
            ]
            script = Script.of(random.choice(("2KT", "4J8", "6K6", "958")), *hands)
            return deal_scripted(house, script, random, place_bets(house, spots, random))
    return deal_to(Player(house, random), place_bets(house, spots, random, side_bet), wanted)


def _with_a_line(
    house: House, bet: SideBet, spots: int, chosen: int, random: Random
) -> Round | None:
    """Cards left to chance would hardly ever make a line that names them."""
    lines, placed = paying_lines(bet, house.rules), place_bets(house, spots, random, bet.name)
    if not lines or random.random() < 0.25:
        return deal_to(Player(house, random), placed, {})
    cards = some_deal(bet, random.choice(lines), house.rules, random)
    return deal_exactly(Player(house, random), placed, chosen, cards)


def _with_a_raised_bust(house: House, spots: int, random: Random) -> Round | None:
    doubled = SpotScript([doubling_two(house, random, ("T2", "93")) + "K"], doubled=0)
    split = SpotScript(random.sample(["8" + random.choice("567") + "Q", "8T"], 2))
    hands = [random.choice((doubled, split, split)), SpotScript(["J9"])][:spots]
    script = Script.of(random.choice("A" + TENS) + random.choice("A789"), *hands)
    return deal_scripted(house, script, random, place_bets(house, spots, random))


def states_from(house: House, round: Round, shoe: str) -> Iterator[Round]:
    """The round before each move. A "new" shoe awaits its burn; a "last" one is past its cut.

    At a "relief" the shoe is in play, and a new dealer has come to it.
    """
    is_continuous = house.shuffler == "continuous"
    cards = Shoe(round.shoe.cards, is_continuous=is_continuous)
    if shoe == "new":
        burn = 0 if is_continuous else house.burn
        return iter([house.start(cards._replace(burn=burn, to_burn=burn))])
    if shoe == "relief":
        return iter(
            [house.start(cards.for_a_new_dealer() if house.procedure.burn_at_relief else cards)]
        )
    states = states_of(house, round, cut=0 if shoe == "last" else None)
    return (state for state in states if not state.is_over)


def dealers_step(state: Round) -> Due | None:
    """What to ask for here, unless the round waits for several players or the step is unseen."""
    if state.stage is Stage.BETTING:
        return CLOSE_BETS if len(state.spots) >= min(2, state.rules.spots) else None
    due = state.due[0]
    return None if dealer.is_silent(due) or isinstance(due, OfferChoice) else due


def parts_of(state: Round, due: Due) -> list[str]:
    """Where one part ends the next begins, and knowing that it has ended belongs to both."""
    parts = [PARTS[state.stage]]
    last = state.log[-1] if state.log else None
    if state.stage is Stage.PLAYERS:
        numbers = {getattr(step, "spot", DEALER) for step in (due, last)} - {DEALER}
        hands = [hand for number in numbers for hand in state.spot(number).hands]
        if any(hand.is_split or hand.doubled for hand in hands):
            return ["splits"]
        is_waiting = any(s.hands[0].is_open and s.hands[0].is_blackjack for s in state.spots)
        if is_waiting and not isinstance(due, ActionChoice) and state.stage_began == len(state.log):
            parts.append("blackjacks")
    if isinstance(due, Reveal) and state.peek_finds_blackjack:
        return ["offers"]
    if isinstance(due, Settlement) and state.stage is Stage.SETTLING:
        if not isinstance(last, Settlement):
            parts.append("dealer")
        if due.wager is Wager.HAND and state.spot(due.spot).hands[due.hand].is_blackjack:
            parts.append("blackjacks")
    return parts
