"""Several bettors on one spot: whose stake is whose, and what each of them gets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tables.blackjack.cards import parse_cards
from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.working import Share, stake_of, won_at
from tables.blackjack.money import INSURANCE_ODDS, format_amount
from tables.blackjack.moves import OWNER
from tables.blackjack.steps import Outcome, Pay, Wager
from tables.wording.names import OUTCOMES, odds_text
from tables.wording.rules import hole_card_line
from tables.wording.sentences import labelled, list_text
from trainer.dealing.bets import MIXED, ONE_COLOUR, Shape
from trainer.dealing.currency import money
from trainer.dealing.method_words import method_line
from trainer.dealing.mistakes import WrongAmount
from trainer.dealing.notation import Json
from trainer.dealing.rounding import rounding_of
from trainer.drills.exhibits.basic import Bettors, Cards, Chips, Exhibit, Grid, Listed, Printed
from trainer.drills.exhibits.layout import bettor_name
from trainer.drills.exhibits.rule_lines import blackjack_printed, odds_line, surrender_printed
from trainer.drills.exhibits.rule_notes import dealer_22_note, dealer_22_printed, dealer_text
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Kind, Posed, Question

from .backed_rounds import OF_A_BLACKJACK, OFFERED, deal_for, is_allowed, low_bet
from .backed_side_bet import BackedSideBet
from .backed_spot import BackedSpot
from .backer_mistakes import backer_mistakes, share_in
from .backer_rules import blackjack_rules, double_rule, offers_rule, split_rule, surrender_rule
from .method import Counted, method_lesson
from .payout_skill import PayoutSkill, question_for
from .payout_working import ending_in_chips, payments, winning

_FOR_ALL = ("rounded", "whole_spot")
_RETURNED = ("surrender", "split", "split_doubled", "dealer_22")
_SIDE_BET = "side_bet"


def _wager(kind: str) -> Wager:
    return Wager.INSURANCE if kind == "insurance" else Wager.HAND


def _printed(house: House, kind: str) -> list[Printed]:
    if kind in OF_A_BLACKJACK:
        return [blackjack_printed(house)]
    return {
        "surrender": [surrender_printed(house)],
        "insurance": [Printed(odds_line(_("Insurance"), INSURANCE_ODDS))],
        "dealer_22": dealer_22_printed(house),
        "dealer_blackjack": [Printed(hole_card_line(house.rules))],
    }.get(kind, [])


def _rules_behind(house: House, kind: str, backed: BackedSpot) -> Iterator[str]:
    hands = backed.spot.hands
    yield surrender_rule() if kind == "surrender" else dealer_text(backed.round)
    if kind == "dealer_22":
        yield dealer_22_note()
    if kind in OFFERED:
        yield offers_rule()
    if len(hands) > 1:
        yield split_rule()
    if any(hand.doubled for hand in hands):
        yield double_rule(house)
    if kind == "dealer_blackjack":
        yield from blackjack_rules(house)


def _stake_by_stake(backed: BackedSpot, wager: Wager, share: Share) -> Iterator[Exhibit]:
    house, steps, rows = backed.house, backed.settlements(wager, backed.asked), []
    for step in steps:
        who, outcome = bettor_name(step.bettor), str(OUTCOMES[step.outcome])
        if isinstance(step, Pay):
            outcome += f" · {odds_text(step.odds)}"
        elif step.outcome is Outcome.PUSH and backed.round.dealer_has_blackjack:
            outcome = _("Stake goes back")
        name = list_text([who, *[backed.hand_name(step.hand)] * (len(backed.spot.hands) > 1)])
        rows.append(
            (name, outcome, money(house, step.stake), money(house, share_in([step], share)))
        )
        yield from (labelled(who, sentence) for sentence in rounding_of(house, step))
    heading = {
        Share.WINNINGS: _("Winnings"),
        Share.RETURNED: _("Goes back"),
        Share.TAKEN: _("House takes"),
    }[share]
    total = (_("Total"), "", "", money(house, share_in(steps, share))) if rows[1:] else ()
    yield Grid(("", pgettext("of a hand", "Result"), _("Stake"), heading), rows, total)


class BettingBehind(PayoutSkill):
    name = "betting-behind"
    place = 55
    depends_on = (
        "bettors_per_spot",
        "blackjack_pays",
        "blackjack_takes",
        "dealer_22",
        "side_bets",
        *ROUNDING_SETTINGS,
    )
    title = gettext_lazy("Paying bets behind")
    kinds = (
        Kind("win", 1, gettext_lazy("One bettor’s win")),
        Kind("blackjack", 1, gettext_lazy("One bettor’s blackjack")),
        Kind("double", 2, gettext_lazy("A double, matched or declined")),
        Kind("surrender", 2, gettext_lazy("The owner surrenders")),
        Kind("insurance", 2, gettext_lazy("Each bettor’s insurance")),
        Kind("even_money", 2, gettext_lazy("Even money for some")),
        Kind(_SIDE_BET, 2, gettext_lazy("A backer’s own side bet")),
        Kind("dealer_22", 3, gettext_lazy("Backers and a dealer’s 22")),
        Kind("split", 3, gettext_lazy("A split, matched or not")),
        Kind("split_doubled", 3, gettext_lazy("A split with a double")),
        Kind("whole_spot", 3, gettext_lazy("Every stake on a double")),
        Kind("rounded", 3, gettext_lazy("Stakes that are rounded apart")),
        Kind("dealer_blackjack", 3, gettext_lazy("Against a dealer blackjack")),
    )
    target_milliseconds = 14000

    def applies_to(self, house: House) -> bool:
        return house.rules.bettors_per_spot > 1

    def share(self, kind: str) -> Share:
        if kind == "dealer_blackjack":
            return Share.TAKEN
        return Share.RETURNED if kind in _RETURNED else Share.WINNINGS

    def lesson(self, house: House) -> Iterator[Exhibit]:
        rules, random = house.rules, Random(0)
        bets = [low_bet(house, ONE_COLOUR, random) for _ in range(rules.bettors_per_spot)]
        wins = [won_at(rules, stake_of(bet), rules.blackjack_pays).net for bet in bets]
        yield _(
            "The first player to bet on a spot is its owner, and alone plays the hand. Others "
            "may bet behind, as backers. Never push their stakes together: pay and round each "
            "apart, the owner’s first."
        )
        yield blackjack_printed(house)
        yield Cards(parse_cards("AS KH"))
        yield Bettors(
            [
                Chips(bet, bettor_name(number), _("Pay %(amount)s") % {"amount": money(house, won)})
                for number, (bet, won) in enumerate(zip(bets, wins, strict=True))
            ]
        )
        has_own_wagers = rules.side_bets or any(makes_offer(house, o) for o in OFFERED.values())
        points = {
            _("Each backer answers a split or a double before the next card is dealt."): True,
            split_rule(): is_allowed(house, "split"),
            double_rule(house): True,
            surrender_rule(): is_allowed(house, "surrender"),
            offers_rule(): has_own_wagers,
            dealer_22_note(): is_allowed(house, "dealer_22"),
        }
        yield Listed([point for point, applies in points.items() if applies])
        if not rules.always_peeks:
            yield from blackjack_rules(house)
        yield from method_lesson(house)

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if not is_allowed(house, kind):
            return None
        if kind == _SIDE_BET:
            side = BackedSideBet.draw(house, random)
            return question_for(kind, side.write(), side.won_by(side.asked)) if side else None
        usual = ONE_COLOUR if self.level_of(kind) == 1 else (*ONE_COLOUR, *MIXED)
        shapes = (Shape.ROUNDED,) if kind == "rounded" else usual
        count = max(random.randint(2, house.rules.bettors_per_spot) for _ in range(2))
        bets = [low_bet(house, shapes, random) for _ in range(count)]
        # With equal bets, reading the wrong one would go unnoticed.
        if len(set(map(stake_of, bets))) < min(count, len(house.bets[:count])):
            return None
        backed = deal_for(house, kind, bets, random)
        if backed is None:
            return None
        first = OWNER if self.level_of(kind) == 1 or kind in OFFERED else OWNER + 1
        backed = replace(backed, asked=None if kind in _FOR_ALL else random.randrange(first, count))
        key = share_in(backed.settlements(_wager(kind), backed.asked), self.share(kind))
        return question_for(kind, backed.write(), key)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        if kind == _SIDE_BET:
            side = BackedSideBet.read(house, given)
            return Posed(side.prompt(), side.shown(), self.form(house, kind))
        backed = BackedSpot.read(house, given)
        if backed.asked is None:
            prompt = _("Pay every bettor. What are the winnings in all, without the stakes?")
        elif kind == "insurance":
            prompt = _("%(who)s: what are the winnings on their insurance, without the stake?")
        else:
            prompt = {
                Share.WINNINGS: _("%(who)s: what are their winnings, without the stake?"),
                Share.RETURNED: _("%(who)s: what is the total returned to them, stakes included?"),
                Share.TAKEN: _("%(who)s: how much of their stakes does the house take in all?"),
            }[self.share(kind)]
        prompt %= {"who": bettor_name(backed.asked or OWNER)}
        return Posed(prompt, [*_printed(house, kind), *backed.shown()], self.form(house, kind))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        if kind == _SIDE_BET:
            return BackedSideBet.read(house, given).working()
        backed, share, wager = BackedSpot.read(house, given), self.share(kind), _wager(kind)
        steps = [*_rules_behind(house, kind, backed), *_stake_by_stake(backed, wager, share)]
        stakes = backed.stakes(wager, share)
        if backed.asked is not None:
            return ending_in_chips(house, steps, stakes, share)
        # The chips for several bettors are never one stack.
        steps += payments(house, [stake for stake in stakes if stake.wins])
        return Explanation(steps, format_amount(sum(stake.amount for stake in stakes)))

    def method(self, house: House, kind: str) -> str:
        if kind == _SIDE_BET:
            return method_line(house, may_be_long_odds=True)
        return super().method(house, kind)

    def stakes(self, house: House, kind: str, given: Json) -> Sequence[Counted]:
        if kind == _SIDE_BET:
            side = BackedSideBet.read(house, given)
            return [winning(house, side.stakes[side.asked], side.odds)]
        return BackedSpot.read(house, given).stakes(_wager(kind), self.share(kind))

    def wrong_amounts(self, house: House, kind: str, given: Json) -> Iterator[WrongAmount]:
        if kind == _SIDE_BET:
            return BackedSideBet.read(house, given).mistakes()
        return backer_mistakes(BackedSpot.read(house, given), _wager(kind), self.share(kind))
