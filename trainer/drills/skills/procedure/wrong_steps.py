"""Steps that a learner might make at a point in a round, and that no house would call right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tables.blackjack import dealer, settling
from tables.blackjack.cards import BEST_TOTAL, Card, Total, is_two_card_21
from tables.blackjack.moves import ActionChoice, FollowChoice, Offer
from tables.blackjack.procedure import announcement, dealers_announcement, may_collect_early
from tables.blackjack.round import Due, Hand, Round, Spot, Stage
from tables.blackjack.steps import (
    CLOSE_BETS,
    DEALER,
    Announce,
    Burn,
    Call,
    Collect,
    Deal,
    OpenOffer,
    Outcome,
    Pay,
    Peek,
    Phrase,
    Return,
    Reveal,
    Settlement,
    Shuffle,
    Take,
    Wager,
)

from .foreign_steps import OWN_RULES, Wrong, paying, taking
from .mistakes import StepMistake

NO_BLACKJACK = Call(Phrase.NO_BLACKJACK)


def gist(due: Due) -> str:
    """Steps have the same gist if they have the same instruction."""
    fields = ("spot", "hand", "wager", "face_down", "phrase", "offer", "total")
    words = [type(due).__name__, *(getattr(due, name) for name in fields if hasattr(due, name))]
    if isinstance(due, Pay) and due.wager is Wager.HAND:
        words.append(due.odds.ratio)
    if isinstance(due, Take) and (due.amount < due.stake or due.outcome is Outcome.SURRENDER):
        words.append("part")
    words += [
        f"{name} {value}" for name in ("bettor", "pushes") if (value := getattr(due, name, 0))
    ]
    return " ".join(map(str, words))


def wrong_steps(round: Round) -> dict[str, tuple[Due, StepMistake]]:
    """By gist. They are for wording only: the amounts in them mean nothing."""
    found: dict[str, tuple[Due, StepMistake]] = {}
    dues = list(due_or_nearly(round))
    spared = set(map(gist, dues))
    foreign = (slip for rule in OWN_RULES.values() for slip in rule.slips(round, dues))
    for step, mistake in (*foreign, *_tempting(round)):
        if gist(step) not in spared:
            found.setdefault(gist(step), (step, mistake))
    return found


def slips_under(rule: str, round: Round) -> list[str]:
    """The gists of the wrong steps here that one of OWN_RULES makes wrong."""
    dues = list(due_or_nearly(round))
    gists = (gist(step) for step, _mistake in OWN_RULES[rule].slips(round, dues))
    return [each for each in gists if each not in map(gist, dues)]


def _needless_burn(round: Round) -> tuple[Due, StepMistake]:
    has_other_rule = round.shoe.is_continuous or round.procedure.burn_at_relief
    return Burn(), StepMistake.NO_CAUSE_TO_BURN if has_other_rule else StepMistake.NEEDLESS_BURN


def due_or_nearly(round: Round) -> Iterator[Due]:
    """A dealer speaks and acts in one breath, so what follows an announcement is not wrong."""
    yield from round.due
    first = round.due[0] if round.due else None
    if isinstance(first, Announce) or (isinstance(first, Call) and first == NO_BLACKJACK):
        yield from due_or_nearly(dealer.apply(round, first))


def _tempting(round: Round) -> Wrong:
    if round.stage <= Stage.DEALING:
        return _before_the_cards_are_out(round)
    if round.stage < Stage.PLAYERS:
        return _before_play(round)
    if round.stage is Stage.PLAYERS:
        return _during_play(round)
    return _after_play(round) if round.stage < Stage.CLEARING else _while_clearing(round)


def _miscounted(true: Announce, cards: Sequence[Card]) -> Wrong:
    """One point out, or else announcing the hand in play would always be the answer."""
    total = true.total
    by = -1 if total.best >= BEST_TOTAL or (total.best % 2 and total.hard > 4) else 1
    if len(cards) > 1 and total.best + by <= BEST_TOTAL:
        call = Total(true.call.hard + by, true.call.best + by)
        yield Announce(true.spot, true.hand, call), StepMistake.WRONG_TOTAL


def _open_hands(round: Round) -> list[tuple[Spot, int, Hand]]:
    hands = ((spot, *held) for spot in round.spots for held in enumerate(spot.hands))
    return [(spot, index, hand) for spot, index, hand in hands if hand.is_open]


def _before_the_cards_are_out(round: Round) -> Wrong:
    is_dealing = round.stage is Stage.DEALING
    mistake = StepMistake.DEALT_OUT_OF_ORDER if is_dealing else StepMistake.BETS_NOT_CLOSED
    if not is_dealing:
        yield _needless_burn(round)
        yield CLOSE_BETS, StepMistake.BETS_NOT_OPENED
    if round.stage is Stage.OPENING and not round.shoe.to_burn:
        yield Shuffle(), StepMistake.SHUFFLE_NOT_DUE
    for number in [spot.number for spot in round.spots] or [1]:
        yield Deal(number), mistake
    is_hole_card = Deal(DEALER, face_down=True) in round.due
    yield Deal(DEALER), StepMistake.HOLE_CARD_SHOWN if is_hole_card else mistake
    if round.dealer:
        has_one = round.rules.has_hole_card
        yield Deal(DEALER, face_down=True), mistake if has_one else StepMistake.NO_HOLE_CARD


def _with_the_hole_card(round: Round) -> Wrong:
    is_fresh = round.stage < Stage.PLAYERS or round.stage_began == len(round.log)
    if round.hole_card_down:
        yield Reveal(), StepMistake.HOLE_CARD_SHOWN
    else:
        yield Deal(DEALER), StepMistake.DEALER_TOO_EARLY
    if not is_fresh:
        return
    if not round.hole_card_down:
        yield Deal(DEALER, face_down=True), StepMistake.NO_HOLE_CARD
    elif round.is_unchecked:
        yield Peek(), StepMistake.UNCHECKED_CARD_PEEKED
    elif not round.ace_or_ten_up:
        yield Peek(), StepMistake.NEEDLESS_PEEK
    elif round.stage < Stage.PEEK:
        yield Peek(), StepMistake.EARLY_PEEK
    if round.rules.insurance and not round.up_card.is_ace:
        yield OpenOffer(Offer.INSURANCE), StepMistake.INSURANCE_WITHOUT_ACE
    elif round.rules.insurance and round.stage is Stage.SIDE_BETS:
        yield OpenOffer(Offer.INSURANCE), StepMistake.SIDE_BETS_LEFT


def _before_play(round: Round) -> Wrong:
    yield from _with_the_hole_card(round)
    for due in round.due:
        if isinstance(due, Settlement):
            yield from _settled_otherwise(round, due)
    playing = [spot.number for spot, _, hand in _open_hands(round) if not hand.is_blackjack]
    for number in playing[:1]:
        # While an offer is open, waiting for a player is right.
        if not round.choices:
            yield ActionChoice(number, 0, {}), StepMistake.PLAY_TOO_EARLY
        yield Deal(number), StepMistake.PLAY_TOO_EARLY
    is_undecided = round.ace_or_ten_up and Peek() not in round.log
    for spot in round.spots:
        for bet in spot.owner.side_bets:
            if not settling.side_bet_waits(round, spot, bet):
                yield settling.side_bet(round, spot, bet), StepMistake.SETTLED_OUT_OF_ORDER
        if is_undecided and spot.owner.insurance:
            yield taking(spot.number, wager=Wager.INSURANCE), StepMistake.SETTLED_EARLY
        if is_undecided and spot.hands[0].outcome is None and spot.hands[0].is_blackjack:
            is_sure = round.rules.blackjack_always_wins
            mistake = StepMistake.SETTLED_OUT_OF_ORDER if is_sure else StepMistake.SETTLED_EARLY
            yield settling.blackjack(round, spot), mistake


def _during_play(round: Round) -> Wrong:
    yield from _with_the_hole_card(round)
    due = round.due[0]
    if isinstance(due, Settlement):
        yield from _settled_otherwise(round, due)
    if isinstance(due, FollowChoice):
        yield Collect(due.spot), StepMistake.COLLECTED_EARLY
        yield taking(due.spot, due.hand, bettor=due.bettor), StepMistake.SETTLED_EARLY
        return
    assert isinstance(due, Settlement | Deal | Announce | ActionChoice)
    hands = _open_hands(round)
    now = [(spot.number, index) for spot, index, _ in hands].index((due.spot, due.hand))
    for place, (spot, index, hand) in enumerate(hands):
        asked, dealt = ActionChoice(spot.number, index, {}), Deal(spot.number, index)
        if place == now:
            yield from _miscounted(announcement(round, spot, index), hand.cards)
        if place == now + 1:
            yield dealt, StepMistake.OUT_OF_TURN
            if len(hand.cards) == 2 and not hand.is_blackjack:
                yield announcement(round, spot, index), StepMistake.OUT_OF_TURN
        elif place == now and isinstance(due, Deal):
            yield (
                asked,
                StepMistake.SPLIT_CARD_OWED if len(hand.cards) == 1 else StepMistake.SIGNAL_MISSED,
            )
        elif place == now and gist(asked) in map(gist, due_or_nearly(round)):
            yield dealt, StepMistake.NO_SIGNAL
            yield taking(spot.number, index), StepMistake.SETTLED_EARLY
        elif place in (now - 1, now):
            yield asked, StepMistake.HAND_FINISHED
            yield dealt, StepMistake.HAND_FINISHED
        if place <= now and hand.outcome is None and hand.is_split and is_two_card_21(hand.cards):
            odds = round.rules.blackjack_pays
            yield replace(paying(spot.number, index), odds=odds), StepMistake.SPLIT_21_AS_BLACKJACK
        if hand.is_blackjack and hand.outcome is None:
            yield settling.blackjack(round, spot), StepMistake.SETTLED_EARLY
        if hand.surrendered and hand.outcome is None:
            yield settling.surrender(round, spot), StepMistake.SETTLED_EARLY


def _after_play(round: Round) -> Wrong:
    hands, due = _open_hands(round), round.due[0]
    is_over = not any(isinstance(step, Deal | Reveal) for step in due_or_nearly(round))
    if is_over and isinstance(due, Announce):
        yield from _tempting(dealer.apply(round, due))
        return
    if not round.hole_card_down and not isinstance(round.log[-1], Settlement):
        yield from _miscounted(dealers_announcement(round), round.dealer)
    yield Deal(DEALER), StepMistake.CARD_TOO_MANY if is_over else StepMistake.DEALER_TOO_EARLY
    if isinstance(due, Settlement):
        yield from _settled_otherwise(round, due)
        # Houses differ on whether insurance or the hands come first.
        for spot, index, hand in hands if due.wager is Wager.HAND else ():
            step = settling.against_dealer(round, spot, index, hand.open_stakes[0].bettor)
            yield step, StepMistake.SETTLED_OUT_OF_ORDER
    else:
        for spot, index, _ in hands[-1:]:
            yield ActionChoice(spot.number, index, {}), StepMistake.HAND_FINISHED
            yield paying(spot.number, index), StepMistake.SETTLED_EARLY
            yield taking(spot.number, index), StepMistake.SETTLED_EARLY
    yield Collect(DEALER), StepMistake.COLLECTED_EARLY


def _settled_otherwise(round: Round, due: Settlement) -> Wrong:
    stake = (due.spot, due.hand, due.wager, due.bettor)
    if not isinstance(due, Pay):
        yield (
            paying(*stake),
            StepMistake.PAID_A_PUSH if isinstance(due, Return) else StepMistake.WRONG_RESULT,
        )
    yield (
        taking(*stake),
        StepMistake.TOOK_TOO_MUCH if isinstance(due, Take) else StepMistake.WRONG_RESULT,
    )
    if due.wager is not Wager.HAND:
        return
    if round.stage is Stage.SETTLING:
        left = Return(due.spot, Wager.HAND, due.hand, 0, Outcome.PUSH, bettor=due.bettor)
        yield left, StepMistake.WRONG_RESULT
    if isinstance(due, Pay):
        yield paying(*stake), StepMistake.WRONG_ODDS
        hand = round.spot(due.spot).hands[due.hand]
        if is_two_card_21(hand.cards):
            mistake = StepMistake.SPLIT_21_AS_BLACKJACK if hand.is_split else StepMistake.WRONG_ODDS
            yield replace(paying(*stake), odds=round.rules.blackjack_pays), mistake


def _while_clearing(round: Round) -> Wrong:
    waiting = [
        spot.number
        for spot in round.spots
        if not any(may_collect_early(round, spot, index) for index in range(len(spot.hands)))
    ]
    for place in (*waiting, DEALER):
        if Collect(place) not in round.log:
            yield Collect(place), StepMistake.COLLECTED_EARLY
    is_continuous = round.shoe.is_continuous
    yield Shuffle(), StepMistake.SHUFFLED_BY_HAND if is_continuous else StepMistake.SHUFFLE_NOT_DUE
    yield Call(Phrase.PLACE_YOUR_BETS), StepMistake.ROUND_NOT_OVER
    yield _needless_burn(round)
