"""The order of the initial deal, and of take and pay."""

from collections.abc import Iterator, Sequence
from random import Random

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.cards import DECK, RANKS
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.moves import OWNER, Action
from tables.blackjack.procedure import opening_deal
from tables.blackjack.round import Round, Stage
from tables.blackjack.steps import DEALER, Settlement, Take
from tables.felt.felt import Felt, ShownHand, ShownSpot, Stake
from tables.wording.rules import dealer_22_line, hole_card_line
from tables.wording.sentences import labelled
from tables.wording.settlements import pay_order_line, why_it_ends_so
from tables.wording.story import hand_name, spot_name
from trainer.dealing.bets import place_bets, place_with_backers
from trainer.dealing.mistakes import Mistake
from trainer.dealing.notation import Json
from trainer.dealing.players import SENSIBLE, Player
from trainer.drills.answers import InOrder, Option
from trainer.drills.exhibits.basic import Exhibit, Listed, Printed
from trainer.drills.exhibits.layout import Layout, layout_of
from trainer.drills.rounds import deal_to, read_round, states_of, write_round
from trainer.drills.skill import Explanation, Group, Kind, Posed, Question, Skill

from .mistakes import StepMistake

# As many spots as lie in one row on a phone.
PLACES = 4


def _deal_order(house: House, bets: Sequence[str | None]) -> list[str]:
    spots = (number for number, bet in enumerate(bets, 1) if bet)
    return [str(deal.spot) for deal in opening_deal(house.rules, spots)]


def _bets_layout(house: House, bets: Sequence[str | None], captions: Sequence[str] = ()) -> Layout:
    spots = []
    for number, bet in enumerate(bets, 1):
        stacks = (house.chips.stack(parse_amount(bet)),) if bet else ()
        caption = _("No bet") if not bet else captions[number - 1] if captions else ""
        spots.append(ShownSpot(number, (ShownHand(stakes=(Stake(stacks),)),), note=caption))
    return Layout(Felt(spots=tuple(spots)))


def _deal_working(house: House, bets: Sequence[str | None]) -> list[Exhibit]:
    order = _deal_order(house, bets)
    turns = [
        " · ".join(str(turn) for turn, place in enumerate(order, 1) if place == str(number))
        for number in range(len(bets) + 1)
    ]
    layout = _bets_layout(house, bets, turns[1:])
    own = ShownHand.of([DECK[7], None][: order.count(str(DEALER))])._replace(note=turns[DEALER])
    second = (
        _("Then a second card to each spot, and your hole card, face down.")
        if house.rules.has_hole_card
        else _("Then a second card to each spot. You take no second card until they have played.")
    )
    first = _("From your left, deal one card to each spot that has a bet, then one to yourself.")
    return [f"{first}\n{second}", Layout(layout.felt._replace(dealer=own))]


def _settling(house: House, round: Round) -> tuple[Round | None, list[Settlement]]:
    """The table when the dealer's hand is finished, and the settlements that follow."""
    states = [state for state in states_of(house, round) if state.stage is Stage.SETTLING]
    steps = [due for state in states for due in state.due if isinstance(due, Settlement)]
    return states[0] if states else None, steps


def _stored(house: House, given: Json) -> tuple[Round, list[Settlement]]:
    state, steps = _settling(house, read_round(house, given["round"]))
    assert state is not None
    return state, steps


def _value(step: Settlement) -> str:
    return _stake_value(step.spot, step.hand, step.bettor)


def _stake_value(spot: int, hand: int, bettor: int) -> str:
    return f"{spot}.{hand}" + (f".{bettor}" if bettor != OWNER else "")


def _whose(spot: int, bettor: int) -> str:
    is_owner = bettor == OWNER
    return _("Spot %(number)s, owner") % {"number": spot} if is_owner else spot_name(spot, bettor)


def _hands(state: Round) -> dict[str, str]:
    """Each stake by name. A spot with backers is never split here."""
    return {
        _stake_value(spot.number, index, stake.bettor): (
            _whose(spot.number, stake.bettor) if spot.backers else hand_name(spot, index)
        )
        for spot in state.spots
        for index, hand in enumerate(spot.hands)
        for stake in hand.stakes
    }


def _deal_mistakes(key: list[str], answer: list[str]) -> Iterator[Mistake]:
    own = str(DEALER)
    spots = [place for place in answer if place != own]
    if not set(spots) <= set(key):
        yield Mistake("dealt_to_empty_spot", _("A spot with no bet gets no cards."))
    if answer[0] == own:
        yield Mistake("dealer_first", _("The players get their first cards before you do."))
    if spots[:1] == [max(key)] != key[:1]:
        yield Mistake("dealt_from_the_right", _("The deal starts on your left."))
    if answer[0] == answer[1]:
        yield Mistake("two_cards_at_once", _("Each spot gets one card at a time."))
    if answer.count(own) > key.count(own) == 1:
        yield Mistake("no_hole_card", _("This house deals no hole card."))


def _settling_mistakes(steps: list[Settlement], answer: list[str]) -> Iterator[Mistake]:
    key = [_value(step) for step in steps]
    from_the_right = sorted(steps, key=lambda step: (-step.spot, -step.hand, step.bettor))
    in_turn = [_value(step) for step in from_the_right]
    losers = [_value(step) for step in steps if isinstance(step, Take)]
    if not set(answer) <= set(key):
        yield Mistake("settled_twice", _("One of those hands has already been settled."))
    backed = [step for step in steps if step.bettor != OWNER and set(answer) == set(key)]
    if any(
        answer.index(_value(s)) < answer.index(_stake_value(s.spot, s.hand, OWNER)) for s in backed
    ):
        yield StepMistake.BACKER_BEFORE_OWNER.mistake
    if answer == in_turn:
        yield Mistake("losers_not_first", _("This house takes all the losers first."))
    if answer == in_turn[::-1]:
        yield Mistake("settled_from_the_left", _("Take and pay starts on your right."))
    if answer == sorted(in_turn, key=lambda value: value not in losers):
        yield Mistake("losers_first", _("This house settles each hand in turn, win or lose."))
    if (
        not backed
        and sorted(answer) == sorted(key)
        and [v[0] for v in answer] == [v[0] for v in key]
    ):
        yield Mistake("split_hands_swapped", _("The hands of a split are in the wrong order."))


class DealingOrder(Skill):
    name = "dealing-order"
    group = Group.PROCEDURE
    place = 20
    depends_on = ("hole_card", "procedure.pay_order")
    title = gettext_lazy("Dealing and paying in order")
    kinds = (
        Kind("deal", 1, gettext_lazy("The initial deal")),
        Kind("settle", 1, gettext_lazy("Take and pay")),
        Kind("deal_gaps", 2, gettext_lazy("The deal with empty spots")),
        Kind("settle_gaps", 2, gettext_lazy("Take and pay with hands already settled")),
        Kind("settle_splits", 3, gettext_lazy("Take and pay with a split")),
        Kind("settle_backers", 3, gettext_lazy("Take and pay with backers")),
    )
    target_milliseconds = 9000

    def lesson(self, house: House) -> Iterator[Exhibit]:
        least = format_amount(house.limits.least)
        yield _("You are the dealer, and spot 1 is on your left. The numbers show the order.")
        yield from _deal_working(
            house,
            [least, None, least, least]
            if house.rules.spots >= PLACES
            else [least] * house.rules.spots,
        )
        yield _(
            "Take and pay runs the other way, from the highest spot down. Pass over hands "
            "that are already settled. In a split, the last hand is nearest your right."
        )
        if house.rules.bettors_per_spot > 1:
            yield _("Each bettor on a spot is settled apart, the owner first.")
        yield Printed(pay_order_line(house))

    def ask(self, house: House, kind: str, random: Random) -> Question | None:
        if kind == "settle_backers":
            return self._ask_with_backers(house, kind, random)
        if kind.startswith("settle"):
            return self._ask_to_settle(house, kind, random)
        places = min(PLACES, house.rules.spots)
        most = places - (kind == "deal_gaps")
        if not most:
            return None
        count = random.randint(min(2, most), most)
        bets: list[str | None] = [format_amount(b.amount) for b in place_bets(house, count, random)]
        if kind == "deal_gaps":
            bets = random.sample([*bets, *[None] * (places - count)], places)
        return Question(kind, {"bets": bets}, _deal_order(house, bets))

    def _ask_to_settle(self, house: House, kind: str, random: Random) -> Question | None:
        splits = kind == "settle_splits"
        if splits and house.rules.max_split_hands == 1:
            return None
        count = 4 if kind == "settle_gaps" else 3 if splits else random.randint(3, 4)
        count = min(count, house.rules.spots)
        wanted = dict.fromkeys(range(1, count + 1), ("9TJQK", "789TJQK"))
        if kind != "settle":
            special = ("88", "88") if splits else random.choice((("A", "TK"), ("TK", "456")))
            wanted |= {random.randint(1, count): ("TK", RANKS), random.randint(1, count): special}
        actions = (Action.HIT, Action.STAND, *[Action.SPLIT] * splits)
        player = Player(house, random, SENSIBLE.taking_offers(0), actions)
        round = deal_to(player, place_bets(house, count, random), wanted)
        if round is None:
            return None
        state, steps = _settling(house, round)
        if state is None or len(steps) < 2 or len(hands := _hands(state)) > PLACES:
            return None
        if not splits and (len(steps) == len(hands)) != (kind == "settle"):
            return None
        if splits and len({step.spot for step in steps}) == len(steps):
            return None
        return Question(kind, {"round": write_round(round)}, [_value(step) for step in steps])

    def _ask_with_backers(self, house: House, kind: str, random: Random) -> Question | None:
        if house.rules.bettors_per_spot == 1:
            return None
        count = min(2, house.rules.spots)
        # One backer, since no rule sets an order among several.
        bets = place_with_backers(house, count, random.randint(1, count), random)[: count + 1]
        wanted = dict.fromkeys(range(1, count + 1), ("9TJQK", "789TJQK"))
        round = deal_to(Player(house, random, SENSIBLE.taking_offers(0), ()), bets, wanted)
        steps = _settling(house, round)[1] if round else []
        if round is None or len(steps) < len(bets):
            return None
        return Question(kind, {"round": write_round(round)}, [_value(step) for step in steps])

    def pose(self, house: House, kind: str, given: Json) -> Posed:
        if "bets" in given:
            bets = given["bets"]
            options = [Option(str(n), spot_name(n)) for n in range(1, len(bets) + 1)]
            options.append(Option(str(DEALER), _("Dealer")))
            return Posed(
                _("Deal the round. Where does each card go, in order?"),
                [Printed(hole_card_line(house.rules)), _bets_layout(house, bets)],
                InOrder(options, len(_deal_order(house, bets))),
            )
        state, steps = _stored(house, given)
        return Posed(
            _("Your hand is finished. In what order do you settle the stakes?")
            if kind == "settle_backers"
            else _("Your hand is finished. In what order do you settle the hands?"),
            [Printed(pay_order_line(house), dealer_22_line(house.rules)), layout_of(house, state)],
            InOrder([Option(*hand) for hand in _hands(state).items()], len(steps)),
        )

    def explain(self, house: House, kind: str, given: Json) -> Explanation:
        if "bets" in given:
            bets = given["bets"]
            return Explanation(_deal_working(house, bets), _deal_order(house, bets))
        state, steps = _stored(house, given)
        told = [labelled(_hands(state)[_value(s)], why_it_ends_so(state, s)) for s in steps]
        working: list[Exhibit] = [Printed(pay_order_line(house)), Listed(told, is_numbered=True)]
        if kind == "settle_backers":
            working.append(_("Each bettor on a spot is settled apart, the owner first."))
        return Explanation(working, [_value(step) for step in steps])

    def diagnose(self, house: House, question: Question, answer: Json) -> Mistake | None:
        if "bets" in question.given:
            return next(_deal_mistakes(question.key, answer), None)
        return next(_settling_mistakes(_stored(house, question.given)[1], answer), None)
