"""Rounds dealt so as to reach one part of the procedure, and the points at which to stop them."""

from collections.abc import Iterator, Sequence
from random import Random

from tables.blackjack import dealer
from tables.blackjack.cards import RANKS, TENS
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import ActionChoice, OfferChoice
from tables.blackjack.round import Due, Round, Stage
from tables.blackjack.shoe import Shoe
from tables.blackjack.steps import CLOSE_BETS, DEALER, Reveal, Settlement
from trainer.dealing.bets import place_bets
from trainer.dealing.drill_kinds import PARTS
from trainer.dealing.players import Player
from trainer.drills.rounds import deal_to, states_of

_BLACKJACK = ("A", TENS)


def round_for(house: House, part: str, random: Random) -> Round | None:
    spots = 2 if part == "splits" else random.randint(2, 3)
    chosen, pair = random.randint(1, spots), (random.choice("A88236779"),) * 2
    wanted: dict[int, Sequence[str]] = {}
    side_bet = None
    match part:
        case "side_bets":
            side_bet = random.choice(list(house.rules.side_bets))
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
    return deal_to(Player(house, random), place_bets(house, spots, random, side_bet), wanted)


def states_from(house: House, round: Round, shoe: str) -> Iterator[Round]:
    """The round before each move. A "new" shoe awaits its burn; a "last" one is past its cut."""
    if shoe == "new":
        return iter([house.start(Shoe(round.shoe.cards, to_burn=house.burn))])
    states = states_of(house, round, cut=0 if shoe == "last" else None)
    return (state for state in states if not state.is_over)


def dealers_step(state: Round) -> Due | None:
    """What to ask for here, unless the round waits for several players or the step is unseen."""
    if state.stage is Stage.BETTING:
        return CLOSE_BETS if len(state.spots) > 1 else None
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
    if isinstance(due, Reveal) and state.dealer_has_blackjack:
        return ["offers"]
    if isinstance(due, Settlement) and state.stage is Stage.SETTLING:
        if not isinstance(last, Settlement):
            parts.append("dealer")
        if state.spot(due.spot).hands[due.hand].is_blackjack:
            parts.append("blackjacks")
    return parts
