"""Which actions may this hand take?"""

from collections.abc import Iterator
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import BEST_TOTAL, RANKS, TENS, parse_cards
from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.procedure import announcement
from tables.blackjack.scripting import SpotScript
from tables.wording.names import ACTIONS, total_text
from tables.wording.premiums import drawn_for
from tables.wording.rules import house_lines
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.drills.answers import Option, SomeOf
from trainer.drills.exhibits.basic import Cards, Exhibit, Grid, Listed, Printed, Row
from trainer.drills.exhibits.rule_notes import some_busts_wait
from trainer.drills.exhibits.sketches import model_cards
from trainer.drills.ranks import (
    NO_ACES,
    blackjack,
    first_that,
    is_sensible,
    shuffled,
    total_of_ranks,
)
from trainer.drills.rounds import deal_alone, read_round, write_round
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from . import showdowns
from .results import premiums_line
from .showdowns import player_on
from .turns import Turn, turns_of, why, why_not_asked

NOT_ASKED = "none"
_SPLIT_RULES = ("split", "double_after_split", "hit_split_aces", "resplit_aces")


def _first_two(random: Random) -> str:
    """Often near the totals that may double, hard or soft."""
    pools = random.choice((("2345", "567"), ("345", "567"), ("A", "23456789"), (TENS, "23456789")))
    return "".join(random.sample([random.choice(pool) for pool in pools], 2))


def _around_11(random: Random) -> SpotScript:
    """Some are just over it, or soft, and so may stand."""
    hands = ("23", "35", "45", "64", "65", "83", "92", "234", "236", "75", "T2", "A3", "246")
    return SpotScript([shuffled(random.choice(hands), random)])


def _after_hits(house: House, random: Random) -> SpotScript | None:
    """Three or four cards, mostly with a total that may double."""
    totals = house.rules.double_totals or range(9, 13)
    size, is_any = random.choice((3, 3, 4)), random.random() < 0.25
    ranks = first_that(
        lambda ranks: (
            is_sensible(ranks)
            and (total := total_of_ranks(ranks).best) < BEST_TOTAL
            and (is_any or total in totals)
        ),
        lambda: "".join(random.choices("A2222333445678", k=size)),
    )
    return SpotScript([ranks]) if ranks else None


def _premium(house: House, random: Random) -> SpotScript | None:
    name = random.choice(list(house.rules.payable_premiums))
    if PREMIUMS[name].is_for_length and random.random() < 0.6:
        return SpotScript([random.choice(("A46", "3A7", "A55", "A28", "A235", "2A44"))])
    return showdowns.premium_shape(name, random)


def _splits(house: House, kind: str, random: Random) -> SpotScript:
    """The spot's first hand is split again until the spot has the hands wanted."""
    rank = "A" if kind == "split_aces" else random.choice("2346789")
    may_resplit = kind == "pair_again" or (rank == "A" and house.rules.resplit_aces)
    splits = random.randint(1, house.rules.max_split_hands - 1) if may_resplit else 1
    is_pair = kind == "pair_again" or (rank == "A" and random.random() < 0.5)
    second = rank if is_pair else random.choice(RANKS.replace(rank, ""))
    return SpotScript([rank + second, *rank * splits])


def _spot(house: House, kind: str, random: Random) -> SpotScript | None:
    match kind:
        case "two_cards" | "ace_up":
            ranks = _first_two(random)
            return SpotScript([ranks]) if ranks[0] != ranks[1] else None
        case "pair":
            return SpotScript([random.choice("A23455678899") * 2])
        case "tens":
            return SpotScript(["".join(random.choices(TENS, k=2))])
        case "after_a_hit":
            ranks = "".join(random.choices("A22334456789K", k=3))
            is_live = total_of_ranks(ranks).best < BEST_TOTAL
            return SpotScript([ranks]) if is_live and is_sensible(ranks) else None
        case "must_hit":
            return _around_11(random) if house.rules.must_hit_11 else None
        case "late_double":
            return _after_hits(house, random) if house.rules.double_cards != 2 else None
        case "finished":
            natural, doubled = SpotScript([blackjack(random)]), showdowns.doubled(house, random)
            drawn = (player_on(totals, random) for totals in ([BEST_TOTAL], showdowns.BUST[:2]))
            return random.choice((natural, doubled, *drawn))
        case "premium":
            return _premium(house, random) if house.rules.premiums else None
    return _splits(house, kind, random) if house.rules.max_split_hands > 1 else None


def _turn(house: House, given: Json) -> Turn:
    return list(turns_of(house, read_round(house, given["round"])))[int(given["turn"])]


def _key(turn: Turn) -> list[str]:
    return [*turn.actions] or [NOT_ASKED]


def _rules_for(house: House, turn: Turn) -> list[str]:
    """Chosen by what is on the felt, and never by the answer."""
    lines, hand = house_lines(house), turn.hand
    keys = ["must_hit_11", "double_on", "double_cards", "split", "surrender"]
    if hand.is_split:
        keys += _SPLIT_RULES[1:] if hand.is_split_ace else _SPLIT_RULES[1:2]
    shown = [lines[key] for key in keys if key in lines]
    if house.rules.premiums and (hand.is_split or len(hand.cards) > 2):
        shown.append(premiums_line(house))
        if hand.is_split and "premiums_on" in lines:
            shown.append(lines["premiums_on"])
    return shown


def _on_the_felt(turn: Turn) -> Row:
    dealer = [turn.round.up_card, *([None] if turn.round.hole_card_down else [])]
    hand, hands = turn.hand, len(turn.spot.hands)
    split = _("split into %(count)s hands") % {"count": hands} if hand.is_split else ""
    return Row([Cards(dealer, _("Dealer")), Cards(hand.cards, _("Player"), split, hand.doubled)])


class HandActions(Skill):
    name = "hand-actions"
    group = Group.CARDS
    place = 50
    depends_on = (
        "must_hit_11",
        "double_on",
        "double_cards",
        "double_after_split",
        "split_by",
        "max_split_hands",
        "resplit_aces",
        "hit_split_aces",
        "surrender",
        "surrender_against_ace",
        *(name for name, premium in PREMIUMS.items() if premium.is_for_length),
        "twenty_one",
        "premiums_on",
    )
    title = gettext_lazy("What a hand may do")
    kinds = (
        Kind("two_cards", 1, gettext_lazy("The first two cards")),
        Kind("pair", 1, gettext_lazy("A pair")),
        Kind("after_a_hit", 1, gettext_lazy("After a hit")),
        Kind("tens", 2, gettext_lazy("Two cards that count 10")),
        Kind("ace_up", 2, gettext_lazy("Against an ace")),
        Kind("finished", 2, gettext_lazy("A hand that is not asked")),
        Kind("premium", 2, gettext_lazy("With premium hands")),
        Kind("must_hit", 2, gettext_lazy("A hand that may not stand")),
        Kind("late_double", 2, gettext_lazy("A double after a hit")),
        Kind("after_split", 3, gettext_lazy("After a split")),
        Kind("split_aces", 3, gettext_lazy("Split aces")),
        Kind("pair_again", 3, gettext_lazy("Another pair after a split")),
    )
    target_milliseconds = 6000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        lines = house_lines(house)
        yield _("In its turn a hand may hit, which takes a card, or stand, which takes none.")
        if house.rules.must_hit_11:
            yield _(
                "At this house a hand of 11 or less may not stand. A soft hand goes by its "
                "higher total."
            )
        if "double_cards" in lines:
            yield _(
                "To double is to add a stake and get one more card, laid sideways. Here a hand "
                "may do so after a hit."
            )
            yield Printed(lines["double_cards"])
        else:
            yield _("To double is to add a stake to two cards and get one more, laid sideways.")
        yield Cards(model_cards(house), caption=lines["double_on"], is_doubled=True)
        if house.rules.max_split_hands > 1:
            yield _("To split is to add an equal stake and play a pair as two hands.")
            yield Row([Cards(parse_cards("8D 3C")), Cards(parse_cards("8S"))])
            yield Listed([lines[key] for key in _SPLIT_RULES if key in lines])
        if house.rules.surrender != "none":
            yield _("To surrender is to give up half the bet, as a spot's very first action.")
            timing = (
                _("It holds even against a dealer blackjack.")
                if house.rules.surrender == "early"
                else _("A dealer blackjack still takes the whole bet.")
            )
            yield Printed(lines["surrender"], timing)
        not_asked = [
            _("A blackjack takes no action."),
            _("A hand of 21 stands without being asked."),
            _("A doubled hand gets one card and no more."),
            _("A hand over 21 is bust, and takes no more cards.")
            if some_busts_wait(house.rules)
            else _("A bust hand is taken at once."),
        ]
        if house.rules.max_split_hands > 1 and not house.rules.hit_split_aces:
            not_asked.append(
                _("A split ace gets one card, and is asked only if it may be split again.")
            )
        if house.rules.premiums:
            not_asked.append(_("A premium hand is paid at once."))
        yield _("Some hands are not asked at all:")
        yield Listed(not_asked)
        # Where every 21 is a premium, none is left to draw for another.
        if (premium := drawn_for(house.rules)) and not house.rules.twenty_one:
            words = _("One exception: a soft 21 that can still make %(premium)s may hit or stand.")
            yield words % {"premium": premium}

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        spot = _spot(house, kind, random)
        up_card = "A" if kind == "ace_up" else random.choice(NO_ACES)
        round = deal_alone(house, spot, random, up_card) if spot else None
        if spot is None or round is None:
            return None
        # The total is called once before any action, and once after each split or card.
        place = len(spot.hands[1:]) + len(spot.hands[0][2:])
        turn = list(turns_of(house, round))[place]
        if kind == "finished" and turn.actions:
            return None
        return Question(kind, {"round": write_round(round), "turn": place}, _key(turn))

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        turn = _turn(house, given)
        options = [Option(action, str(ACTIONS[action])) for action in Action]
        options.append(Option(NOT_ASKED, _("Not asked")))
        shown = [_on_the_felt(turn), Listed(_rules_for(house, turn))]
        return Posed(_("Choose everything that this hand may do now."), shown, SomeOf(options))

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        turn = _turn(house, given)
        hand, allowed = turn.hand, turn.actions
        call = announcement(*turn).call
        picture = Cards(hand.cards, caption=total_text(call), is_doubled=hand.doubled)
        if not allowed:
            return Explanation([picture, why_not_asked(turn)], _key(turn))
        rows = [
            (str(ACTIONS[action]), "✓" if action in allowed else "✗", why(house, turn, action))
            for action in Action
        ]
        working = Grid(("", _("Allowed"), _("Why")), rows, is_figures=False)
        return Explanation([picture, working], _key(turn))

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        turn = _turn(house, question.given)
        allowed = turn.actions
        if not allowed:
            return Mistake("asked_a_finished_hand", why_not_asked(turn))
        if NOT_ASKED in answer:
            return Mistake("hand_skipped", _("This hand still has a choice, so it must be asked."))
        extra = [action for action in Action if action in answer and action not in allowed]
        action = (extra or [action for action in allowed if action not in answer])[0]
        words = (
            _("%(action)s is not allowed here. %(rule)s.")
            if extra
            else _("You left out %(action)s. %(rule)s.")
        )
        text = words % {"action": ACTIONS[action], "rule": why(house, turn, action)}
        return Mistake(f"{action}_{'allowed' if extra else 'left_out'}", text)
