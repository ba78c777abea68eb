"""What went wrong in a filmed round, or why nothing did."""

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import stake_of
from tables.blackjack.payouts import most_insurance
from tables.blackjack.steps import Pay
from tables.wording.names import OUTCOMES, WAGERS, odds_text
from tables.wording.sentences import labelled
from tables.wording.settlements import why_it_ends_so
from tables.wording.story import spot_name
from trainer.dealing.currency import money
from trainer.dealing.notation import Stack
from trainer.dealing.rounding import rounding_of
from trainer.drills.exhibits.basic import Cards, Chips, Exhibit, Grid, Row
from trainer.drills.exhibits.layout import settled_word

from .filmed_round import FilmedRound, Seen, due_on
from .tampering import seen_clean


def _counted(house: House, piles: Stack, label: str) -> Chips:
    return Chips(piles, label, money(house, stake_of(piles)))


def _rounding(house: House, filmed: FilmedRound, spot: int) -> list[Exhibit]:
    said = rounding_of(house, due_on(filmed.round, spot))
    return [labelled(spot_name(spot), sentence) for sentence in said]


def changed_bet(house: House, spot: int, seen: Seen) -> list[Exhibit]:
    change = stake_of(seen.later) - stake_of(seen.bet)
    words = (
        _("Spot %(spot)s was capped: the bet grew by %(amount)s after bets were closed.")
        if change > 0
        else _("Spot %(spot)s was pinched: the bet shrank by %(amount)s after bets were closed.")
    )
    bets = [_counted(house, seen.bet, _("As placed")), _counted(house, seen.later, _("As settled"))]
    return [words % {"spot": spot, "amount": money(house, abs(change))}, Row(bets)]


def over_insurance(house: House, spot: int, seen: Seen) -> list[Exhibit]:
    most = money(house, most_insurance(house.rules, stake_of(seen.bet)))
    words = _("Insurance is for half the bet at most, so spot %(spot)s could stake only %(most)s.")
    if house.rules.insurance_limit == "full":
        words = _(
            "Insurance is for the whole bet at most, so spot %(spot)s could stake only %(most)s."
        )
    stakes = ((seen.bet, WAGERS["hand"]), (seen.insurance, WAGERS["insurance"]))
    return [
        words % {"spot": spot, "most": most},
        Row([_counted(house, piles, str(name)) for piles, name in stakes]),
    ]


def mispay(house: House, filmed: FilmedRound, spot: int) -> list[Exhibit]:
    round, seen = filmed.round, filmed.spots[spot - 1]
    due, right = due_on(round, spot), seen_clean(house, round, spot, seen.bet)
    chips = [_counted(house, seen.bet, str(WAGERS["hand"]))]
    chips += [_counted(house, seen.paid, settled_word(Pay))] if seen.paid else []
    chips += [_counted(house, right.paid, _("Right payout"))] if right.paid else []
    if isinstance(due, Pay) and seen.paid:
        words = _("Spot %(spot)s wins %(owed)s at %(odds)s, but was paid %(paid)s.") % {
            "spot": spot,
            "owed": money(house, due.amount),
            "odds": odds_text(due.odds),
            "paid": money(house, stake_of(seen.paid)),
        }
        return [words, *_rounding(house, filmed, spot), Row(chips)]
    done = {
        "pay": _("But the dealer paid spot %(spot)s."),
        "take": _("But the dealer took the bet on spot %(spot)s."),
        "push": _("But the dealer left spot %(spot)s as a push."),
    }
    hands = [
        Cards(round.spot(spot).hands[0].cards, spot_name(spot)),
        Cards(round.dealer, _("Dealer")),
    ]
    words = f"{why_it_ends_so(round, due)}\n{done[seen.settled] % {'spot': spot}}"
    return [Row(hands), words, Row(chips)]


def clean_round(house: House, filmed: FilmedRound) -> list[Exhibit]:
    rows = []
    for number, seen in enumerate(filmed.spots, 1):
        outcome = OUTCOMES[due_on(filmed.round, number).outcome]
        paid = money(house, stake_of(seen.paid)) if seen.paid else "–"
        rows.append([spot_name(number), money(house, stake_of(seen.bet)), str(outcome), paid])
    working: list[Exhibit] = [
        _("Every bet stayed as it was placed, and every hand was settled correctly."),
        Grid(["", str(WAGERS["hand"]), _("Result"), settled_word(Pay)], rows),
    ]
    for number, seen in enumerate(filmed.spots, 1):
        working += _rounding(house, filmed, number)
        if seen.insurance:
            words = _("Spot %(spot)s insured for %(amount)s, which is no more than half its bet.")
            if house.rules.insurance_limit == "full":
                words = _("Spot %(spot)s insured for %(amount)s, which is no more than its bet.")
            amount = money(house, stake_of(seen.insurance))
            working.append(words % {"spot": number, "amount": amount})
    return working
