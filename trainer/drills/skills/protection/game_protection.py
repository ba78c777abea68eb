"""Watch a round. Was a bet changed, over-insured or mispaid, or was the round clean?"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.house.chips import Pile
from tables.blackjack.house.house_rules import House
from tables.blackjack.round import Round
from tables.wording.rules import house_lines
from tables.wording.sentences import labelled
from tables.wording.story import spot_name
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Chips, Exhibit, Listed, Printed, Row
from trainer.drills.exhibits.rule_lines import blackjack_printed
from trainer.drills.exhibits.rule_notes import dealer_22_note, dealer_22_printed
from trainer.drills.skill import ROUNDING_SETTINGS, Explanation, Group, Kind, Posed, Question, Skill

from . import tampering, working
from .filmed_round import FilmedRound, Seen, Tampering
from .filming import film_of

CLEAN = "clean"
CLEAN_SHARE = 1 / 3


class Setup(NamedTuple):
    spots: int
    colours: int
    looks_away: bool = False


TABLES = {
    "plain_change": Setup(2, 1),
    "wrong_result": Setup(2, 1),
    "small_change": Setup(3, 2),
    "wrong_amount": Setup(3, 2),
    "insurance": Setup(3, 1),
    "late_change": Setup(4, 2, looks_away=True),
    "close_result": Setup(4, 2, looks_away=True),
    "blackjack": Setup(4, 2, looks_away=True),
    "close_insurance": Setup(3, 2, looks_away=True),
}


def _spoiled(house: House, kind: str, round: Round, spot: int, seen: Seen) -> Iterator[Seen]:
    if kind.endswith("change"):
        return tampering.changed_bets(round, spot, seen, is_plain=kind == "plain_change")
    if kind.endswith("result"):
        return tampering.wrong_results(round, spot, seen, is_close=kind == "close_result")
    if kind.endswith("insurance"):
        return tampering.over_insurances(house, seen, is_plain=kind == "insurance")
    if kind == "blackjack":
        return tampering.wrong_blackjacks(house, round, spot, seen)
    return tampering.wrong_amounts(round, spot, seen)


def _value(spot: int, fault: Tampering) -> str:
    return f"{spot}-{fault}"


def _options(filmed: FilmedRound) -> list[Option]:
    names = {
        Tampering.CHANGED: _("bet changed"),
        Tampering.MISPAID: _("mispaid"),
        Tampering.OVER_INSURED: _("over-insured"),
    }
    options = [
        Option(_value(number, fault), labelled(spot_name(number), name))
        for number, seen in enumerate(filmed.spots, 1)
        for fault, name in names.items()
        if fault is not Tampering.OVER_INSURED or seen.insurance
    ]
    options.sort(key=lambda option: option.value.endswith(Tampering.OVER_INSURED))
    return [*options, Option(CLEAN, _("Nothing wrong"))]


class GameProtection(Skill):
    name = "game-protection"
    group = Group.PROTECTION
    place = 10
    depends_on = (
        "blackjack_pays",
        "dealer_22",
        "insurance_limit",
        *ROUNDING_SETTINGS,
    )
    title = gettext_lazy("Watch the table")
    kinds = (
        Kind("plain_change", 1, gettext_lazy("A bet capped or pinched")),
        Kind("wrong_result", 1, gettext_lazy("A hand settled the wrong way")),
        Kind("small_change", 2, gettext_lazy("A bet changed by one chip")),
        Kind("wrong_amount", 2, gettext_lazy("A payout out by one chip")),
        Kind("insurance", 2, gettext_lazy("Too much insurance")),
        Kind("late_change", 3, gettext_lazy("A bet changed once the result is known")),
        Kind("close_result", 3, gettext_lazy("A push or a one-point result mispaid")),
        Kind("blackjack", 3, gettext_lazy("A blackjack mispaid")),
        Kind("close_insurance", 3, gettext_lazy("Insurance one chip over")),
    )
    # The longest films run for about 23 seconds.
    target_milliseconds = 30_000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        values = house.chips.values
        chip = next((value for value in values if value >= house.limits.least), values[-1])
        bets = ((_("As placed"), 3), (_("Capped"), 4), (_("Pinched"), 2))
        insurance_check = (
            _("Check that no insurance is more than its bet.")
            if house.rules.insurance_limit == "full"
            else _("Check that no insurance is more than half its bet.")
        )
        checks = {
            _("When bets close, count each one by colour. Mind the end spots most of all."): True,
            _("Count a bet again whenever a hand has been near it, or you have looked away."): True,
            insurance_check: house.rules.insurance,
            _("Total each hand yourself. A winner is paid, a loser taken and a push left."): True,
            dealer_22_note(): house.rules.dealer_22 == "push",
            _("Check each payout: a win matches the bet, and a blackjack gets its odds."): True,
        }
        yield _(
            "Once bets are closed, nobody may touch them. Adding chips to a good hand is "
            "capping, and taking chips off a bad one is pinching."
        )
        yield Row([Chips([Pile(chip, chips)], label) for label, chips in bets])
        yield Listed([check for check, applies in checks.items() if applies], is_numbered=True)
        yield blackjack_printed(house)
        yield _(
            "You will watch rounds in which at most one thing goes wrong. About one in "
            "three is clean, and a false alarm is a miss. You can pause, step and replay, "
            "but the clock runs on."
        )

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        table, insures = TABLES[kind], kind.endswith("insurance")
        if insures and not house.rules.insurance:
            return None
        count = min(table.spots, house.rules.spots)
        bets = [tampering.small_bet(house, table.colours, random) for _ in range(count)]
        round = tampering.round_to_watch(
            house, bets, random, insures=insures, has_blackjack=kind == "blackjack"
        )
        if round is None:
            return None
        spots = [tampering.seen_clean(house, round, *bet) for bet in enumerate(bets, 1)]
        # Nine options at most, so that each has a digit key.
        if sum(bool(seen.insurance) for seen in spots) > 2:
            return None
        ways = [
            (number, way)
            for number, seen in enumerate(spots, 1)
            for way in _spoiled(house, kind, round, number, seen)
        ]
        if not ways:
            return None
        # Decided last, so that a clean round is one that could as well have been spoiled.
        key = CLEAN
        if random.random() >= CLEAN_SHARE:
            number, way = random.choice(ways)
            fault = Tampering.OVER_INSURED if insures else Tampering.MISPAID
            key = _value(number, Tampering.CHANGED if kind.endswith("change") else fault)
            spots[number - 1] = way
        return Question(kind, FilmedRound(round, tuple(spots), table.looks_away).write(), key)

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        filmed = FilmedRound.read(house, given)
        shown: list[Exhibit] = [*dealer_22_printed(house), film_of(house, filmed)]
        limit = house_lines(house).get("insurance_limit")
        if limit and any(seen.insurance for seen in filmed.spots):
            shown.insert(0, Printed(limit))
        if any(spot.hands[0].is_blackjack for spot in filmed.round.spots):
            shown.insert(0, blackjack_printed(house))
        return Posed(_("What goes wrong first, if anything?"), shown, OneOf(_options(filmed)))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        filmed = FilmedRound.read(house, given)
        found = next(filmed.faults(), None)
        if found is None:
            return Explanation(working.clean_round(house, filmed), CLEAN)
        spot, fault = found
        if fault is Tampering.MISPAID:
            steps = working.mispay(house, filmed, spot)
        elif fault is Tampering.CHANGED:
            steps = working.changed_bet(house, spot, filmed.spots[spot - 1])
        else:
            steps = working.over_insurance(house, spot, filmed.spots[spot - 1])
        return Explanation(steps, _value(spot, fault))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if question.key == CLEAN:
            return Mistake("false_alarm", _("That is a false alarm: the round was clean."))
        spot, _dash, fault = question.key.partition("-")
        if answer == CLEAN:
            missed: dict[str, str] = {
                Tampering.CHANGED: _("A changed bet got past you."),
                Tampering.OVER_INSURED: _("Too much insurance got past you."),
                Tampering.MISPAID: _("A mispay got past you."),
            }
            return Mistake(f"missed_{fault}", missed[fault])
        if answer.partition("-")[0] == spot:
            return Mistake(
                "wrong_fault", _("That is the right spot, but not what went wrong first.")
            )
        return Mistake("wrong_spot", _("Nothing was wrong on that spot."))
