"""The round that each kind of question on betting behind is asked about."""

from collections.abc import Sequence
from random import Random

from tables.blackjack.cards import BEST_TOTAL, TENS, total_of
from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, may_need_rounding
from tables.blackjack.moves import Choice, Offer, OfferChoice, PlayerMove
from tables.blackjack.round import Round
from tables.blackjack.scripting import Decide, SpotScript
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import Wager
from trainer.dealing.bets import Shape, choose_bet, try_bet
from trainer.dealing.notation import Stack
from trainer.dealing.players import SENSIBLE, Player
from trainer.drills import ranks

from .backed_spot import BackedSpot
from .backer_mistakes import paid_as_one, share_in

OF_A_BLACKJACK = ("blackjack", "even_money", "rounded")
OFFERED = {"insurance": Offer.INSURANCE, "even_money": Offer.EVEN_MONEY}
_MOST_CARDS = 3
_BETS_TRIED = 4
_BACKERS = SENSIBLE._replace(matches=0.45, for_less=0.4).taking_offers(0.6)


def is_allowed(house: House, kind: str) -> bool:
    rules = house.rules
    if kind in OFFERED:
        return makes_offer(house, OFFERED[kind])
    return {
        "surrender": rules.surrender != "none",
        "split": rules.max_split_hands > 1,
        "split_doubled": rules.max_split_hands > 1 and rules.double_after_split,
        "dealer_22": rules.dealer_22 == "push",
        "dealer_blackjack": not rules.always_peeks,
        "rounded": may_need_rounding(rules, house.bet_step, rules.blackjack_pays),
    }.get(kind, True)


def low_bet(house: House, shapes: Sequence[Shape], random: Random) -> Stack:
    """Three of them must fit a phone."""
    odds = house.rules.blackjack_pays
    tried = [try_bet(house, shapes, random, odds) for _ in range(_BETS_TRIED)]
    bets = [bet for bet in tried if bet] or [choose_bet(house, odds, random)]
    return min(bets, key=lambda bet: sum(pile.chips for pile in bet))


def deal_for(house: House, kind: str, bets: Sequence[Stack], random: Random) -> BackedSpot | None:
    own, dealer = _hands(house, kind, random)
    backed = BackedSpot.deal(house, own, dealer, bets, _deciding(house, kind, random), random)
    return backed if backed and _fits(kind, backed) else None


def _hands(house: House, kind: str, random: Random) -> tuple[SpotScript, str]:
    """The spot's, and the dealer's."""
    dealer = ranks.standing_on(random.choice((17, 18, 18, 19)), random)
    pair, standing = random.choice("789"), SpotScript([random.choice(TENS) + random.choice("9K")])
    if kind in OF_A_BLACKJACK:
        is_ace_up = kind == "even_money"
        return SpotScript([ranks.blackjack(random)]), "A8" if is_ace_up else "9" + dealer[0]
    if kind == "win":
        return standing, dealer
    if kind == "insurance":
        return standing, "A" + random.choice(TENS)
    if kind == "surrender":
        return SpotScript([random.choice(TENS) + random.choice("56")], surrenders=True), "98"
    hands = [ranks.split_hand(pair, "T", random) for _hand in range(2)]
    doubled = SpotScript([ranks.doubling_hand(house, random)], doubled=0)
    if kind == "dealer_blackjack":
        return random.choice((doubled, *[SpotScript(hands)] * 2)), ranks.blackjack(random)
    if kind == "dealer_22":
        # Some are 23, or every answer would be the stake.
        return random.choice((standing, doubled)), random.choice(("6T6", "48T", "5T7", "6T7"))
    if kind == "split":
        return SpotScript(hands), dealer
    if kind == "split_doubled":
        place = random.randrange(2)
        hands[place] = ranks.split_double(house, pair, random)
        return SpotScript(hands, doubled=place), dealer
    return doubled, random.choice((dealer, ranks.busting_from("6", random)))


def _deciding(house: House, kind: str, random: Random) -> Decide:
    """Only the offer that the question is about is ever taken."""
    backer = Player(house, random, _BACKERS, actions=())

    def decide(round: Round, choice: Choice) -> PlayerMove:
        is_other_offer = isinstance(choice, OfferChoice) and choice.offer is not OFFERED.get(kind)
        return choice.default if is_other_offer else backer.decide(round, choice)

    return decide


def _fits(kind: str, backed: BackedSpot) -> bool:
    """A hand of 21 could be a premium, which has its own skill. A pushing 22 has its kind."""
    hands, outcomes = backed.spot.hands, {stake.outcome for stake in backed.spot.hands[0].stakes}
    is_pushed = dealer_pushes(backed.round.rules, total_of(backed.round.dealer))
    if (is_pushed and kind != "dealer_22") or any(
        len(hand.cards) > _MOST_CARDS or (hand.total.best == BEST_TOTAL and not hand.is_blackjack)
        for hand in hands
    ):
        return False
    match kind:
        case "even_money":
            return len(outcomes) > 1
        case "insurance":
            return len(backed.settlements(Wager.INSURANCE, None)) > 1
        case "rounded":
            everybody = backed.settlements(Wager.HAND, None)
            return paid_as_one(backed) != share_in(everybody, Share.WINNINGS)
        case "split":
            return hands[0].outcome != hands[1].outcome
    return backed.round.dealer_has_blackjack == (kind == "dealer_blackjack")
