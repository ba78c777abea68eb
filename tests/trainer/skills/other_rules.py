"""Houses that differ in one setting, and the same question put under both."""

from collections import defaultdict, deque
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import cycle

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, parse_cards
from tables.blackjack.errors import BlackjackError
from tables.blackjack.house import conduct
from tables.blackjack.house.house_rules import CALLS, House
from tables.blackjack.house.irregularities import IN_SETS
from tables.blackjack.money import parse_amount
from tables.blackjack.moves import (
    Act,
    Action,
    Answer,
    Bet,
    Choice,
    Follow,
    FollowChoice,
    OfferChoice,
)
from tables.blackjack.premiums import PREMIUMS
from tables.blackjack.shoe import Shoe
from tables.blackjack.side_bets.bets import SIDE_BETS
from tables.blackjack.steps import CLOSE_BETS, Deal
from tests.setting_values import CHOICES, PROCEDURE_CHOICES
from tests.trainer.houses import chip_set
from tests.trainer.replies import sent_for
from trainer.drills.answers import Money, UnreadableError
from trainer.drills.exhibits.basic import Listed, Printed
from trainer.drills.exhibits.pay_tables import PayTable
from trainer.drills.rounds import read_round, write_round
from trainer.drills.skills.cards.turns import turns_of
from trainer.drills.skills.procedure.stopped_rounds import dealers_step, states_from
from trainer.drills.skills.procedure.wrong_steps import gist

SPARE_CARDS = [card for card in DECK if card.rank in "23456789"]


def _at_other_odds(bet):
    if "lines" not in bet:
        return dict.fromkeys(bet, "7:3")
    return bet | {"lines": [line | {"pays": "7:3"} for line in bet["lines"]]}


def _other_values(written):
    least, most = Decimal(written["min_bet"]), Decimal(written["max_bet"])
    smallest, side_bets = Decimal(written["smallest_chip"]), written["side_bets"]
    chips = [chip["value"] for chip in written["chips"]]
    return {
        **{name: [not value] for name, value in written.items() if isinstance(value, bool)},
        **CHOICES,
        **dict.fromkeys(PREMIUMS, (None, "7:3")),
        "decks": [4],
        "blackjack_pays": ["7:5"],
        "max_split_hands": [1, 2, 4],
        "spots": [2, 7],
        "bettors_per_spot": [1, 2],
        "double_on": [*CHOICES["double_on"], [8, 12]],
        "shuffler": ["shoe", "continuous"],
        "min_bet": [str(2 * least)],
        "max_bet": [str(2 * most)],
        "bet_step": [str(least)],
        "side_bets": [
            {name: {bet.lines[-1].name: "7:3"} for name, bet in SIDE_BETS.items()},
            {name: _at_other_odds(bet) for name, bet in side_bets.items()},
        ],
        "side_bet_limits": [{bet: {"min": str(least), "max": str(2 * most)} for bet in side_bets}],
        "chips": [chip_set(*chips, 20 * smallest, 10_000 * smallest)],
        "burn": [0, 3],
        "penetration": [50],
        "currency": ["€"],
        "bet_seconds": [9],
        "turn_seconds": [9],
        "calls": [{call: f"Call {number}" for number, call in enumerate(CALLS)}],
    }


def _changes(written):
    for name, values in _other_values(written).items():
        for value in values:
            yield name, {name: value}
    # The chips must have the smallest.
    finer = Decimal(written["smallest_chip"]) / 10
    chips = [*chip_set(finer), *written["chips"]]
    yield "smallest_chip", {"smallest_chip": str(finer), "chips": chips}
    procedure = {
        **PROCEDURE_CHOICES,
        "burn_at_relief": [False, True],
        "checklists": [{"closing": [{"en": "Count"}, {"en": "Sign"}, {"en": "Lock"}]}],
        "remedies": [{str(fault): str(remedies[-2]) for fault, remedies in IN_SETS.items()}],
        "floor_calls": [dict.fromkeys(map(str, conduct.FloorCall), "approval")],
    }
    for name, values in procedure.items():
        for value in values:
            yield f"procedure.{name}", {"procedure": written["procedure"] | {name: value}}


@cache
def variations_of(house):
    """The other houses, by the setting in which they differ."""
    written, found = house.to_mapping(), defaultdict(list)
    for name, change in _changes(written):
        if name == "side_bets":
            limits = written["side_bet_limits"].items()
            change["side_bet_limits"] = {bet: own for bet, own in limits if bet in change[name]}
        if (other := House.from_mapping(written | change)) != house:
            found[name].append(other)
    return found


def _decision(choice, waiting):
    """The next that was made before. Failing that, the player declines or stands."""
    made = waiting[0] if waiting else None
    if isinstance(choice, OfferChoice):
        is_open = isinstance(made, Answer) and made.offer is choice.offer
        return waiting.popleft() if is_open else choice.default
    if isinstance(choice, FollowChoice):
        is_open = isinstance(made, Follow) and made.answer in choice.options
        return waiting.popleft() if is_open else choice.default
    is_open = isinstance(made, Act) and made.action in choice.options
    return waiting.popleft() if is_open else choice.default


def dealt_again(round, house):
    """Each spot and the dealer get the same cards, and the players decide alike where they can.

    With it come the decisions that these rules gave them no chance to make.
    """
    cards, decisions, spare = defaultdict(deque), defaultdict(deque), cycle(SPARE_CARDS)
    for move in round.log:
        if isinstance(move, Deal):
            cards[move.spot].append(move.card)
        elif isinstance(move, Act | Follow) or (isinstance(move, Answer) and move.accept):
            decisions[move.spot, move.bettor].append(move)
    state = house.start(Shoe(DECK))
    for move in round.log[: round.log.index(CLOSE_BETS) + 1]:
        state = dealer.apply(state, move)
    while not state.is_over:
        due = state.due[0]
        if isinstance(due, Deal):
            card = cards[due.spot].popleft() if cards[due.spot] else next(spare)
            state = state._replace(shoe=Shoe((card, *DECK)))
        if isinstance(due, Choice):
            due = _decision(due, decisions[due.spot, due.bettor])
        state = dealer.apply(state, due)
    left = [move for moves in decisions.values() for move in moves]
    return state, [move for move in left if getattr(move, "action", None) is not Action.STAND]


def _felt(skill, house, kind, given):
    """The cards and chips that a question shows, without what it says of the rules."""
    exhibits = skill.pose(house, kind, given).exhibits
    things = (each for each in exhibits if not isinstance(each, Printed | PayTable | Listed | str))
    return [thing.text(house).replace(" face down", "") for thing in things]


def _has_another_step(house, round, other, again):
    """At any point of the round, for as long as both houses have dealt it alike."""
    for shoe in ("used", "new", "relief"):
        states = states_from(house, round, shoe), states_from(other, again, shoe)
        for ours, theirs in zip(*states, strict=False):
            if list(map(_gist, ours.log[-1:])) != list(map(_gist, theirs.log[-1:])):
                break
            steps = dealers_step(ours), dealers_step(theirs)
            if all(steps) and gist(steps[0]) != gist(steps[1]):
                return True
    return False


def _gist(move):
    return move if isinstance(move, Bet | Act | Answer | Follow) else gist(move)


def _differs(skill, house, other, kind, given, given_again):
    ours, theirs = skill.explain(house, kind, given), skill.explain(other, kind, given_again)
    if ours.result != theirs.result:
        plain = replace(other, currency=house.currency)
        return "round" not in given or _felt(skill, house, kind, given) == _felt(
            skill, plain, kind, given_again
        )
    if "round" in given:
        return False
    forms = [skill.pose(each, kind, given).form for each in (house, other)]
    # The key of a call is what is said.
    if (
        skill.name == "calls"
        and given["call"] == "dealer_pushes"
        and other.rules.dealer_22 == "bust"
    ):
        return True
    if skill.name == "calls":
        return forms[0].words(ours.result) != forms[1].words(ours.result)
    if isinstance(forms[0], Money):
        try:
            return forms[1].read(sent_for(forms[0], ours.result)).value != ours.result
        except UnreadableError:
            return True
    return False


def has_another_key(skill, house, question, other):
    """False also where the other house cannot come to the same cards and stakes."""
    kind, given = question.kind, question.given
    if any(bet and parse_amount(bet) not in other.bets for bet in given.get("bets", ())):
        return False
    if skill.name == "betting-behind" and other.rules.bettors_per_spot == 1:
        return True
    if len(given.get("bets", ())) > other.rules.spots:
        return False
    if (skill.name, kind) == ("betting-behind", "side_bet"):
        bet = other.rules.side_bets.get(given["side_bet"])
        if not (bet and bet.winning_line(parse_cards(given["cards"]))):
            # Where it is offered, it now loses.
            return bool(bet)
    if "round" not in given:
        is_offered = skill.name != "side-bets" or given["side_bet"] in other.rules.side_bets
        return is_offered and _differs(skill, house, other, kind, given, given)
    round = read_round(house, given["round"])
    try:
        again, unmade = dealt_again(round, other)
        given_again = given | {"round": write_round(again)}
        again = read_round(other, given_again["round"])
    except BlackjackError:
        return False
    if skill.name == "next-step":
        return _has_another_step(house, round, other, again)
    if skill.name == "hand-actions":
        turns = zip(turns_of(house, round), turns_of(other, again), strict=False)
        return any(
            _differs(skill, house, other, kind, given | {"turn": n}, given_again | {"turn": n})
            for n, _turns in enumerate(turns)
        )
    return not unmade and _differs(skill, house, other, kind, given, given_again)
