"""What a dealer comes to who is used to one bettor on a spot."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from tables.blackjack.cards import total_of
from tables.blackjack.house.working import Exact, Result, Share, share_of, stake_of, won_at
from tables.blackjack.money import EVENS, Amount
from tables.blackjack.moves import OWNER
from tables.blackjack.payouts import surrender_refund
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import Outcome, Pay, Settlement, Wager
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.drills.exhibits.layout import bettor_name
from trainer.drills.exhibits.rule_notes import paid_on_22

from .backed_spot import BackedSpot
from .wrong_amounts import stake_mistake, winning_mistakes


def share_in(steps: Sequence[Settlement], share: Share) -> Amount:
    return share_of((Result(step.stake, step.net) for step in steps), share)


def paid_as_one(backed: BackedSpot) -> Amount:
    """For one hand that wins: its stakes pushed together, and rounded once."""
    steps = backed.settlements(Wager.HAND, None)
    return _settled_like(backed, steps[OWNER], sum(step.stake for step in steps)).net


def backer_mistakes(backed: BackedSpot, wager: Wager, share: Share) -> Iterator[WrongAmount]:
    """Where one amount fits several mistakes, the first here is the likeliest."""
    found: dict[Amount | Exact, Mistake] = {}
    if backed.asked is None:
        particular = _for_the_whole_spot(backed, share)
    elif share is Share.TAKEN:
        particular = _against_a_blackjack(backed, backed.asked)
    else:
        found.update(_against_a_bust(backed, share))
        particular = _for_one_bettor(backed, backed.asked, wager, share)
    for amount, mistake in (*particular, *_for_other_bettors(backed, wager, share)):
        found.setdefault(amount, mistake)
    yield from found.items()
    yield from (each for each in _for_any_stake(backed, wager, share) if each[0] not in found)


def _settled_like(backed: BackedSpot, step: Settlement, stake: Amount) -> Result:
    rules = backed.round.rules
    if isinstance(step, Pay):
        return won_at(rules, stake, step.odds)
    if step.outcome is Outcome.SURRENDER:
        return Result(stake, surrender_refund(rules, stake) - stake)
    return Result(stake, -stake if step.net else 0)


def _with_stakes(backed: BackedSpot, stakes: Sequence[Amount], share: Share) -> Amount:
    """Of a bettor who had these stakes on the hands."""
    steps = zip(backed.settlements(Wager.HAND, OWNER), stakes, strict=True)
    return share_of((_settled_like(backed, step, stake) for step, stake in steps), share)


def settled_as_one() -> Mistake:
    text = _("You settled the stakes as one. Each bettor’s is settled apart.")
    return Mistake("stakes_paid_as_one", text)


def another_bettors(bettor: int) -> Mistake:
    text = _("That is the amount for another bettor: %(who)s.")
    return Mistake("another_bettors_stake", text % {"who": bettor_name(bettor)})


def _declined_double() -> Mistake:
    text = _("You settled a double that the backer did not put up. Only their own chips play.")
    return Mistake("declined_double_paid", text)


def _matched_double() -> Mistake:
    text = _("You left out the chips that the backer added to the double.")
    return Mistake("backers_double_missed", text)


def _for_the_whole_spot(backed: BackedSpot, share: Share) -> Iterator[WrongAmount]:
    text = _("You paid the stakes as one. Work out and round each bettor’s apart, then add.")
    yield paid_as_one(backed), Mistake("stakes_paid_as_one", text)
    if backed.spot.hands[0].doubled:
        bets = sum(map(stake_of, backed.bets))
        yield _with_stakes(backed, [2 * bets], share), _declined_double()
        yield _with_stakes(backed, [bets + backed.spot.bet], share), _matched_double()
    text = _("That is the owner’s alone. The backers’ stakes win too.")
    yield share_in(backed.settlements(Wager.HAND, OWNER), share), Mistake("backers_unpaid", text)


def _against_a_blackjack(backed: BackedSpot, bettor: int) -> Iterator[WrongAmount]:
    staked = sum(step.stake for step in backed.settlements(Wager.HAND, bettor))
    text = _("You took all of this backer’s stakes. Here a blackjack takes less.")
    yield staked, Mistake("took_every_stake", text)
    text = _("You took only the opening bet. This backer loses more than that.")
    yield backed.spot.bettor(bettor).bet, Mistake("took_original_only", text)


def _against_a_bust(backed: BackedSpot, share: Share) -> Iterator[WrongAmount]:
    rules, dealer = backed.round.rules, total_of(backed.round.dealer)
    steps = backed.settlements(Wager.HAND, backed.asked)
    if dealer_pushes(rules, dealer):
        yield share_of((won_at(rules, step.stake, EVENS) for step in steps), share), paid_on_22()
    elif dealer.is_bust and rules.dealer_22 == "push" and share is Share.RETURNED:
        text = _("You pushed a hand that wins. Only a dealer’s 22 pushes, and this is more.")
        yield sum(step.stake for step in steps), Mistake("pushed_on_a_bust", text)


def _for_one_bettor(
    backed: BackedSpot, bettor: int, wager: Wager, share: Share
) -> Iterator[WrongAmount]:
    hands, bet = backed.spot.hands, backed.spot.bettor(bettor).bet
    steps = backed.settlements(wager, bettor)
    if wager is Wager.INSURANCE:
        return
    if any(stake.took_even_money for stake in hands[0].stakes):
        rules = backed.round.rules
        other = rules.blackjack_pays if steps[0].outcome is Outcome.EVEN_MONEY else EVENS
        text = _("That goes by another bettor’s answer. Each takes or declines even money alone.")
        yield won_at(rules, bet, other).share(share), Mistake("even_money_of_another", text)
    stakes = [sum(step.stake for step in steps if step.hand == at) for at in range(len(hands))]
    for place, hand in enumerate(hands):
        if hand.doubled and stakes[place]:
            for stake, mistake in ((2 * bet, _declined_double()), (bet, _matched_double())):
                changed = [*stakes[:place], stake, *stakes[place + 1 :]]
                yield _with_stakes(backed, changed, share), mistake
    if len(hands) == 1:
        return
    if all(stakes):
        text = _("This backer matched the split, and so has a stake on both hands.")
        yield _with_stakes(backed, [stakes[0], 0], share), Mistake("backers_split_missed", text)
        return
    text = _("This backer did not match the split, and so has a stake on one hand only.")
    both = [stake or bet for stake in stakes]
    yield _with_stakes(backed, both, share), Mistake("unmatched_split_paid", text)
    text = _("That is the other hand. This backer’s stake went with the one that they chose.")
    other_hand = [0 if stake else bet for stake in stakes]
    yield _with_stakes(backed, other_hand, share), Mistake("backers_other_hand", text)


def _for_other_bettors(backed: BackedSpot, wager: Wager, share: Share) -> Iterator[WrongAmount]:
    if backed.asked is None:
        return
    yield share_in(backed.settlements(wager, None), share), settled_as_one()
    for other in backed.bettors:
        if other != backed.asked and (steps := backed.settlements(wager, other)):
            yield share_in(steps, share), another_bettors(other)


def _for_any_stake(backed: BackedSpot, wager: Wager, share: Share) -> Iterator[WrongAmount]:
    house, steps = backed.house, backed.settlements(wager, backed.asked)
    first, won = steps[0], share_in(steps, Share.WINNINGS)
    is_as_placed = wager is Wager.HAND and first.stake == stake_of(backed.bets[first.bettor])
    if isinstance(first, Pay) and len(steps) == 1 and is_as_placed:
        yield from winning_mistakes(house, backed.bets[first.bettor], first.odds, share)
    elif won:
        yield stake_mistake(house, share, won, share_in(steps, Share.RETURNED) - won)
