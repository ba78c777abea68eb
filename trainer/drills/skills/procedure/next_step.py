"""A real round, stopped at a step. What does the dealer do next?"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from string import ascii_lowercase

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import parse_cards
from tables.blackjack.formats.step_names import read_step, write_step
from tables.blackjack.house.features import makes_offer
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Offer
from tables.blackjack.round import Due, Round, Stage
from tables.wording import rules as lines
from tables.wording.names import WAGERS
from tables.wording.sentences import list_text
from tables.wording.settlements import pay_order_line
from tables.wording.side_bets import line_name
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.dealing.step_words import gloss, instruction, last_events, words_for
from trainer.drills.answers import OneOf, Option
from trainer.drills.exhibits.basic import Exhibit, Listed, Printed
from trainer.drills.exhibits.layout import layout_of, layout_of_cards
from trainer.drills.exhibits.rule_lines import hand_rules
from trainer.drills.rounds import read_round, write_round
from trainer.drills.skill import PREMIUM_SETTINGS, Explanation, Group, Kind, Posed, Question, Skill

from .mistakes import StepMistake
from .stopped_rounds import dealers_step, parts_of, round_for, states_from
from .wrong_steps import gist, wrong_steps

WRONG_OPTIONS = 3


def _state(house: House, given: Json) -> Round:
    states = states_from(house, read_round(house, given["round"]), given["shoe"])
    return next(islice(states, given["moves"], None))


def _options(given: Json) -> dict[str, Due]:
    """Letters stand for the steps, so that a value says nothing about its step."""
    return dict(zip(ascii_lowercase, map(read_step, given["options"]), strict=False))


def _deciding_rules(house: House, state: Round) -> list[str]:
    rules = house.rules
    said = hand_rules(house)
    hands = [hand for spot in state.spots for hand in spot.hands if hand.is_open]
    if state.stage in (Stage.OPENING, Stage.BETTING, Stage.CLEARING):
        return []
    if state.stage is Stage.SIDE_BETS:
        name = next(name for spot in state.spots for name in spot.owner.side_bets)
        paying = list_text(
            line_name(rules.side_bets[name], line.name) for line in rules.side_bets[name].lines
        )
        return [_("%(name)s wins on: %(lines)s") % {"name": WAGERS[name], "lines": paying}]
    is_offering = Stage.DEALING < state.stage <= Stage.PEEK
    is_playing = state.stage is Stage.PLAYERS
    is_ending = state.stage >= Stage.DEALER
    has_split_ace = any(hand.is_split_ace for hand in hands)
    shows_blackjack = not state.hole_card_down and state.dealer_has_blackjack
    wanted = {
        "dealer_hits_soft_17": is_ending,
        "hole_card": not is_ending or len(state.dealer) == 1 or shows_blackjack,
        "blackjack_pays": any(hand.is_blackjack for hand in hands),
        "insurance": is_offering and not rules.insurance,
        "even_money": is_offering and any(hand.is_blackjack for hand in hands),
        "surrender": (is_offering and rules.surrender == "early" and rules.ever_peeks)
        or any(hand.surrendered for hand in hands),
        "hit_split_aces": is_playing and has_split_ace,
        "resplit_aces": is_playing and has_split_ace,
        **dict.fromkeys(
            (*rules.premiums, "premiums_on"), is_playing and any(len(h.cards) > 2 for h in hands)
        ),
    }
    shown = [said[key] for key, is_wanted in wanted.items() if is_wanted and key in said]
    return [*shown, pay_order_line(house)] if is_ending else shown


def _situation(house: House, state: Round) -> list[str]:
    if state.shoe.to_burn:
        return [_("The cards have just been shuffled, cut and put in the shoe.")]
    if not state.log:
        return [_("The last round has been cleared away. The cut card has not come out.")]
    if state.stage is Stage.BETTING:
        return [_("The shoe is in play, and everyone has finished betting.")]
    cut = [_("The cut card came out during this round.")] if state.shoe.cut_card_is_out else []
    return [*cut, *last_events(house, state, 2 - len(cut))]


class NextStep(Skill):
    name = "next-step"
    group = Group.PROCEDURE
    place = 10
    depends_on = (
        "dealer_hits_soft_17",
        "hole_card",
        "blackjack_takes",
        "blackjack_pays",
        "insurance",
        "even_money",
        "surrender",
        "surrender_against_ace",
        "max_split_hands",
        "resplit_aces",
        "hit_split_aces",
        *PREMIUM_SETTINGS,
        "side_bets",
        "burn",
        "procedure.pay_order",
    )
    title = gettext_lazy("What comes next")
    kinds = (
        Kind("dealing", 1, gettext_lazy("Opening and dealing")),
        Kind("turns", 1, gettext_lazy("The players' turns")),
        Kind("dealer", 1, gettext_lazy("The dealer's hand")),
        Kind("blackjacks", 2, gettext_lazy("Players' blackjacks")),
        Kind("settling", 2, gettext_lazy("Settling the hands")),
        Kind("clearing", 2, gettext_lazy("Clearing the table")),
        Kind("side_bets", 3, gettext_lazy("Settling side bets")),
        Kind("offers", 3, gettext_lazy("Offers and the check for blackjack")),
        Kind("splits", 3, gettext_lazy("Splits and doubles")),
    )
    target_milliseconds = 8000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        rules = house.rules
        peeks = rules.ever_peeks
        has_offers = any(makes_offer(house, offer) for offer in Offer)
        steps = {
            _("Open the bets, then close them. A new shoe gets its burn first."): house.burn > 0,
            _("Open the bets, then close them."): house.burn == 0,
            _("Deal two cards to each spot, one at a time from your left."): True,
            _("Settle the side bets, from your right."): rules.side_bets,
            _("Make any offers that your up card calls for, and close them."): has_offers,
            _("With an ace or a ten up, check for blackjack before anyone plays a hand."): peeks,
            _("Announce each blackjack, and pay it as soon as you cannot have one."): True,
            _(
                "Take the hands in turn from your left: announce the total, wait for a signal, "
                "and take a bust at once. The cards of a hand that is settled may go at once too."
            ): True,
            _("Finish one split hand before the next gets a card."): rules.max_split_hands > 1,
            _("Play your own hand, and announce each total."): True,
            _("Settle the hands that are left, from your right."): True,
            _("Collect the cards from your right, then shuffle if the cut card is out."): True,
        }
        hands = map(parse_cards, ("TS 6H", "9D 9C", "4H 7S"))
        up = parse_cards("8D")
        yield _("Every round runs in the same order. You are the dealer: spot 1 is on your left.")
        yield layout_of_cards([*up, None] if peeks else up, *hands)
        yield Listed([step for step, applies in steps.items() if applies], is_numbered=True)
        yield Printed(lines.hole_card_line(rules), pay_order_line(house))

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if kind == "side_bets" and not house.rules.side_bets:
            return None
        round = round_for(house, kind, random)
        if round is None:
            return None
        shoes = {"dealing": ["used"] * 9 + ["new"] * bool(house.burn), "clearing": ["used", "last"]}
        shoe = random.choice(shoes.get(kind, ["used"]))
        # By type of step first, or the commonest steps would crowd out the rest.
        stops: dict[type, list[tuple[Round, Due]]] = {}
        for state in states_from(house, round, shoe):
            if (due := dealers_step(state)) and kind in parts_of(state, due):
                stops.setdefault(type(due), []).append((state, due))
        if not stops:
            return None
        weights = [len(found) ** 0.5 for found in stops.values()]
        state, due = random.choice(random.choices(list(stops.values()), weights)[0])
        wrong = list(wrong_steps(state).values())
        if len(wrong) < 2:
            return None
        options = [(due, None), *random.sample(wrong, min(WRONG_OPTIONS, len(wrong)))]
        random.shuffle(options)
        given = {
            "round": write_round(round),
            "shoe": shoe,
            "moves": len(state.log),
            "options": [write_step(step) for step, _mistake in options],
            "slips": [each.mistake.code if each else "" for _step, each in options],
        }
        return Question(kind, given, ascii_lowercase[options.index((due, None))])

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        state = _state(house, given)
        shown: list[Exhibit] = []
        if rules := _deciding_rules(house, state):
            shown.append(Printed(rules[0], " · ".join(rules[1:])))
        if state.spots:
            shown.append(layout_of(house, state))
        shown.append("\n".join(_situation(house, state)))
        options = [
            Option(value, instruction(house, state, step), gloss(house, step))
            for value, step in _options(given).items()
        ]
        return Posed(_("You are dealing. What do you do next?"), shown, OneOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        state = _state(house, given)
        values = {gist(step): value for value, step in _options(given).items()}
        due = next(step for step in state.due if gist(step) in values)
        return Explanation([words_for(house, state, due).reason], values[gist(due)])

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        code = question.given["slips"][ascii_lowercase.index(answer)]
        known = StepMistake.__members__.get(code.upper())
        return known.mistake if known else None
