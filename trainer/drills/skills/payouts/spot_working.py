"""The working for a spot that may have doubled or split, and the mistakes that it invites."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.cards import is_two_card_21, total_of
from tables.blackjack.house.cage import by_colour
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Result, Share, share_of, stake_of, won_at, work_out
from tables.blackjack.money import EVENS, Amount
from tables.blackjack.settling import dealer_pushes
from tables.blackjack.steps import Outcome, Pay
from tables.wording.names import OUTCOMES, odds_text
from tables.wording.sentences import labelled
from trainer.dealing.currency import money
from trainer.dealing.mistakes import Mistake, WrongAmount
from trainer.dealing.notation import Stack
from trainer.dealing.rounding import rounding_in
from trainer.drills.exhibits.basic import Cell, Exhibit, Grid, count_grid
from trainer.drills.exhibits.rule_notes import dealer_text, paid_on_22
from trainer.drills.skill import Explanation

from .payout_working import ending_in_chips, paying
from .spot import PlayedSpot
from .wrong_amounts import miscounts, stake_mistake, winning_mistakes


def chips_on(spot: PlayedSpot, place: int) -> Stack:
    return by_colour(spot.bet + spot.double) if spot.hands[place].doubled else spot.bet


def work_spot(house: House, spot: PlayedSpot, share: Share) -> Explanation:
    first, *others = spot.settlements
    if isinstance(first, Pay) and not others:
        return paying(house, chips_on(spot, 0), first.odds, share)
    counted, heading = (spot.bet, spot.bet_name) if others else (chips_on(spot, 0), _("Stake"))
    steps: list[Exhibit] = [count_grid(house, counted, heading)]
    for settled in spot.settlements:
        if isinstance(settled, Pay):
            working = work_out(house.rules, chips_on(spot, settled.hand), settled.odds)
            steps += rounding_in(house, working)
    steps.append(_hand_by_hand(house, spot, share))
    return ending_in_chips(house, steps, spot.stakes(share), share)


def _hand_by_hand(house: House, spot: PlayedSpot, share: Share) -> Grid:
    rows: list[Sequence[Cell]] = []
    for hand, settled, result in zip(spot.hands, spot.settlements, spot.results, strict=True):
        outcome = str(OUTCOMES[settled.outcome])
        if isinstance(settled, Pay):
            outcome += f" · {odds_text(settled.odds)}"
        elif settled.outcome is Outcome.PUSH and spot.round.dealer_has_blackjack:
            outcome = _("Stake goes back")
        name = labelled(spot.hand_name(settled.hand), str(hand.total.best))
        rows.append((name, outcome, money(house, result.stake), money(house, result.share(share))))
    heading = {
        Share.WINNINGS: _("Winnings"),
        Share.RETURNED: _("Goes back"),
        Share.TAKEN: _("House takes"),
    }[share]
    total = (_("Total"), "", "", money(house, share_of(spot.results, share)))
    headings = (_("Hand"), pgettext("of a hand", "Result"), _("Stake"), heading)
    return Grid(headings, rows, total if rows[1:] else ())


def _pushes_on_22(spot: PlayedSpot) -> bool:
    return dealer_pushes(spot.round.rules, total_of(spot.round.dealer))


def result_text(spot: PlayedSpot) -> str:
    """For a spot of one hand."""
    words = {"total": spot.hands[0].total.best}
    if _pushes_on_22(spot):
        return dealer_text(spot.round)
    if spot.outcomes == [Outcome.PUSH]:
        return _("The player and the dealer both have %(total)s: a push.") % words
    sentence = _("The player wins with %(total)s.") % words
    return f"{dealer_text(spot.round)}\n{sentence}"


def with_instead(spot: PlayedSpot, share: Share, place: int, result: Result) -> Amount:
    results = spot.results
    results[place] = result
    return share_of(results, share)


def spot_mistakes(house: House, spot: PlayedSpot, share: Share) -> Iterator[WrongAmount]:
    first, *others = spot.settlements
    if isinstance(first, Pay) and not others and not spot.double:
        yield from winning_mistakes(house, spot.bet, first.odds, share)
    elif share is not Share.TAKEN:
        yield from _whole_spot_mistakes(house, spot, share)
    everywhere: dict[Mistake, list[Result]] = {}
    for place in range(len(spot.hands)):
        for result, mistake in _misjudged(house, spot, place):
            yield with_instead(spot, share, place, result), mistake
            everywhere.setdefault(mistake, spot.results)[place] = result
    yield from ((share_of(results, share), mistake) for mistake, results in everywhere.items())


def _whole_spot_mistakes(house: House, spot: PlayedSpot, share: Share) -> Iterator[WrongAmount]:
    won = share_of(spot.results, Share.WINNINGS)
    if won:
        yield stake_mistake(house, share, won, share_of(spot.results, Share.RETURNED) - won)
    if spot.double not in ((), spot.bet):
        return

    def answer_for(bet: Amount) -> Amount:
        stakes = (2 * bet if hand.doubled else bet for hand in spot.hands)
        results = (
            won_at(house.rules, stake, settled.odds)
            if isinstance(settled, Pay)
            else Result(stake, -stake if settled.net else 0)
            for stake, settled in zip(stakes, spot.settlements, strict=True)
        )
        return share_of(results, share)

    yield from miscounts(house, spot.bet, answer_for)


def _misjudged(house: House, spot: PlayedSpot, place: int) -> Iterator[tuple[Result, Mistake]]:
    rules, hand, settled = house.rules, spot.hands[place], spot.settlements[place]
    stake, bet = settled.stake, stake_of(spot.bet)
    if spot.round.dealer_has_blackjack and not hand.is_blackjack:
        return
    if isinstance(settled, Pay) and hand.doubled:
        text = _("You paid only the original bet. The double wins as well.")
        only_the_bet = Result(stake, won_at(rules, bet, settled.odds).net)
        yield only_the_bet, Mistake("half_of_double_paid", text)
        text = _("That would be a full double. This one is for less, so count both stacks.")
        yield won_at(rules, 2 * bet, settled.odds), Mistake("full_double_paid", text)
    if settled.outcome is Outcome.WIN and hand.is_split and is_two_card_21(hand.cards):
        text = _("A split 21 is not a blackjack. It wins 1:1.")
        yield won_at(rules, stake, rules.blackjack_pays), Mistake("split_21_as_blackjack", text)
    if settled.outcome is Outcome.PUSH:
        text = _("You paid a push. Its stake goes back, and wins nothing.")
        paid = paid_on_22() if _pushes_on_22(spot) else Mistake("push_paid", text)
        yield won_at(rules, stake, EVENS), paid
        text = _("You took a push. Its stake goes back to the player.")
        yield Result(stake, -stake), Mistake("push_taken", text)
    if settled.outcome is Outcome.BUST and total_of(spot.round.dealer).is_bust:
        text = _("You paid a bust. It has lost already, even if the dealer busts too.")
        yield won_at(rules, stake, EVENS), Mistake("bust_paid", text)
    elif settled.outcome in (Outcome.LOSE, Outcome.BUST):
        text = _("You paid a hand that lost.")
        yield won_at(rules, stake, EVENS), Mistake("loser_paid", text)
    if settled.outcome in (Outcome.LOSE, Outcome.BUST):
        text = _("You gave back the stake of a hand that lost.")
        yield Result(stake, 0), Mistake("loser_returned", text)
