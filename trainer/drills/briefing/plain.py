"""Plain choices, for what no skill asks. Their words are the settings' own."""

from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_lowercase

from django.utils.translation import gettext as _

from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import format_amount
from tables.blackjack.moves import Offer
from tables.blackjack.round import Round
from tables.blackjack.steps import OpenOffer
from tables.houserules.settings.block import Path
from tables.lib.amounts import read_typed_amount
from tables.wording.steps import wording_of
from trainer.dealing.currency import money
from trainer.dealing.notation import Json

from ..answers import OneOf, Option, SomeOf
from ..exhibits.basic import Cards, Exhibit, Listed, Printed, Row
from ..rounds import read_round
from ..skill import Explanation, Posed, Question, Skill
from .choices import choices_for
from .drawn import Draw, Drawn
from .topics import lines_by_setting
from .versions import Versions

SETTING, OFFER, CHIPS = "setting", "offer", "chips"
YES, NO = "yes", "no"
CHIP_CHANGES = ("added", "removed", "recoloured")


class OfABriefing(Skill):
    """It is in no course: its questions are drawn for two versions, and `house` is the newer."""

    def __init__(self, before: House) -> None:
        self.before = before

    def lesson(self, house: House) -> Iterator[Exhibit]:
        return iter(())

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        return None


class SettingNow(OfABriefing):
    """`order` lists the answers as they are offered: 0 is the right one, and 1 any old one."""

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        choices = choices_for(self.before, house, tuple(given["path"]))
        letters = zip(ascii_lowercase, given["order"], strict=False)
        options = [Option(letter, choices.answers[index]) for letter, index in letters]
        return Posed(choices.prompt, [Printed(choices.label)], OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        choices = choices_for(self.before, house, tuple(given["path"]))
        right = Printed(choices.label, choices.answers[0])
        return Explanation([right], _letter_of(0, given["order"]))


def _letter_of(index: int, order: Sequence[int]) -> str:
    return ascii_lowercase[order.index(index)]


def setting_now(versions: Versions, path: Path = ()) -> Draw:
    """On the change's own setting, or on a `path` within it."""
    path = path or versions.path

    def draw(random: Random) -> Drawn:
        choices = choices_for(versions.before, versions.after, path)
        order = random.sample(range(len(choices.answers)), len(choices.answers))
        figures = [*map(read_typed_amount, choices.answers)]
        if None not in figures:
            order.sort(key=lambda index: figures[index] or 0)
        key, was = _letter_of(0, order), _letter_of(1, order) if choices.has_old else None
        given = {"path": list(path), "order": order}
        return Drawn(SETTING, SETTING, given, key, was, None, path, path)

    return draw


class OfferMade(OfABriefing):
    def pose(self, house: House, kind: str, given: Json) -> Posed:
        round = read_round(house, given["round"])
        dealer = [round.up_card, *[None] * house.rules.has_hole_card]
        hands = Row([Cards(dealer, _("Dealer")), Cards(round.spot(1).first_two, _("Player"))])
        prompt = (
            _("The deal is done. Do you offer this player insurance?")
            if given["offer"] == Offer.INSURANCE
            else _("The deal is done. Do you offer this player even money?")
        )
        return Posed(prompt, [hands], OneOf([Option(YES, _("Yes")), Option(NO, _("No"))]))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        round, offer = read_round(house, given["round"]), Offer(given["offer"])
        if OpenOffer(offer) in round.log:
            return Explanation([wording_of(OpenOffer(offer), house.rules).reason(round)], YES)
        return Explanation([_why_not_offered(house, round, offer)], NO)


def _why_not_offered(house: House, round: Round, offer: Offer) -> str:
    if offer is Offer.INSURANCE and house.rules.insurance:
        return _("Insurance is offered only against an ace.")
    if offer is Offer.INSURANCE:
        return _("This house offers no insurance.")
    if not makes_offer(house, offer):
        return _("This house offers no even money.")
    if not round.spot(1).hands[0].is_blackjack:
        return _("Even money is offered only to a blackjack.")
    return _("This house offers no even money against that up card.")


def chips_changed(before: House, after: House, how: str) -> list[str]:
    old, new = dict(before.chips.chips), dict(after.chips.chips)
    values = {
        "added": new.keys() - old.keys(),
        "removed": old.keys() - new.keys(),
        "recoloured": {value for value in old.keys() & new.keys() if old[value] != new[value]},
    }[how]
    return [format_amount(value) for value in sorted(values)]


class ChipsChanged(OfABriefing):
    """Its kinds are the CHIP_CHANGES."""

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        values = sorted({*self.before.chips.values, *house.chips.values})
        options = [Option(format_amount(value), money(house, value)) for value in values]
        prompt = {
            "added": _("Choose every chip that is new to the table."),
            "removed": _("Choose every chip that is no longer used."),
            "recoloured": _("Choose every chip that has a new colour."),
        }[kind]
        return Posed(prompt, [], SomeOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        lines = lines_by_setting(self.before, house)[CHIPS,]
        return Explanation([Listed(lines)], chips_changed(self.before, house, kind))


def chip_question(versions: Versions, how: str) -> Draw:
    key = chips_changed(versions.before, versions.after, how)
    return lambda random: Drawn(CHIPS, how, {}, key, None, None, how, how)


def options_of(posed: Posed) -> Sequence[Option]:
    return posed.form.options if isinstance(posed.form, OneOf) else ()
