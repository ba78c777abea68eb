"""Check a player's move against what is due, and make it."""

from dataclasses import replace

from .errors import IllegalError, Problem, quoted
from .money import Amount, format_amount
from .moves import (
    OWNER,
    Act,
    Action,
    ActionChoice,
    Answer,
    Bet,
    Follow,
    FollowChoice,
    Following,
    Offer,
    OfferChoice,
    PlayerMove,
    StakeRange,
    Withdraw,
)
from .options import check_stake
from .reading import at
from .round import Bettor, Hand, HandStake, Round, Spot, Stage
from .rules import Rules
from .side_bets.bets import as_written


def make_move(round: Round, move: PlayerMove) -> tuple[Round, PlayerMove]:
    """The changed round, and the move as the log keeps it: with any stake spelled out."""
    match move:
        case Bet():
            return _bet(round, move), move
        case Withdraw():
            return _withdraw(round, move), move
        case Answer():
            return _answer(round, move)
        case Act():
            return _act(round, move)
        case Follow():
            return _follow(round, move)


def _bettors_at(round: Round, number: int) -> dict[int, Bettor]:
    if round.stage is not Stage.BETTING:
        raise IllegalError(Problem.BETS_CLOSED)
    if number not in round.rules.spot_numbers:
        raise IllegalError(Problem.NO_SUCH_SPOT, spot=number)
    bettors = round.spot(number).bettors if round.has_bet(number) else ()
    return {bettor.number: bettor for bettor in bettors}


def _with_bettors(round: Round, number: int, by_number: dict[int, Bettor]) -> Round:
    spots = [spot for spot in round.spots if spot.number != number]
    if bettors := tuple(by_number[each] for each in sorted(by_number)):
        stakes = tuple(HandStake(bettor.number, bettor.bet) for bettor in bettors)
        spots.append(Spot(number, bettors, (Hand(stakes=stakes),)))
    return round._replace(spots=tuple(sorted(spots, key=lambda spot: spot.number)))


def _bet(round: Round, bet: Bet) -> Round:
    rules, bettors = round.rules, _bettors_at(round, bet.spot)
    if bet.bettor not in range(rules.bettors_per_spot):
        raise IllegalError(Problem.TOO_MANY_BETTORS, highest=rules.bettors_per_spot)
    if bet.bettor in bettors:
        raise IllegalError(Problem.ALREADY_BET, spot=bet.spot)
    if bet.bettor != OWNER and not bettors:
        raise IllegalError(Problem.NOBODY_TO_BACK, spot=bet.spot)
    with at("bet"):
        check_stake(rules, bet.amount, rules.min_bet, rules.max_bet)
    for name, stake in bet.side_bets.items():
        if name not in rules.side_bets:
            raise IllegalError(Problem.NO_SUCH_SIDE_BET, name=quoted(as_written(str(name))))
        with at("side_bets", as_written(name)):
            check_stake(rules, stake, None, None)
    side_bets = {name: bet.side_bets[name] for name in rules.side_bets if name in bet.side_bets}
    bettors[bet.bettor] = Bettor(bet.bettor, bet.amount, side_bets)
    return _with_bettors(round, bet.spot, bettors)


def _withdraw(round: Round, move: Withdraw) -> Round:
    bettors = _bettors_at(round, move.spot)
    if bettors.pop(move.bettor, None) is None:
        raise IllegalError(Problem.NO_BET, spot=move.spot)
    if move.bettor == OWNER and bettors:
        raise IllegalError(Problem.STILL_BACKED, spot=move.spot)
    return _with_bettors(round, move.spot, bettors)


def _stake(rules: Rules, amount: Amount | None, allowed: StakeRange | None) -> Amount | None:
    if allowed is None:
        if amount is not None:
            raise IllegalError(Problem.TAKES_NO_AMOUNT)
        return None
    if amount is None:
        return allowed.most
    if allowed.least == allowed.most != amount:
        raise IllegalError(Problem.EXACT_STAKE, amount=format_amount(allowed.most))
    check_stake(rules, amount, allowed.least, allowed.most)
    return amount


def _answer(round: Round, answer: Answer) -> tuple[Round, Answer]:
    asked = (due for due in round.due if isinstance(due, OfferChoice))
    offers = {(due.spot, due.bettor, due.offer): due for due in asked}
    choice = offers.get((answer.spot, answer.bettor, answer.offer))
    if choice is None:
        raise IllegalError(Problem.NOT_OFFERED, offer=answer.offer)
    stake = _stake(round.rules, answer.amount, choice.stake if answer.accept else None)
    spot = round.spot(answer.spot)
    hand, bettor = spot.hands[0], spot.bettor(answer.bettor)
    bettor = bettor._replace(answered=bettor.answered | {choice.offer})
    if stake is not None:
        bettor = bettor._replace(insurance=stake)
    elif answer.accept and choice.offer is Offer.EVEN_MONEY:
        hand = hand.with_stake(hand.stake_of(answer.bettor)._replace(took_even_money=True))
    elif answer.accept:
        hand = hand._replace(surrendered=True)
    round = round.with_spot(spot.with_bettor(bettor).with_hand(0, hand))
    return round, replace(answer, offer=choice.offer, amount=stake)


def _act(round: Round, act: Act) -> tuple[Round, Act]:
    choice = round.due[0]
    if not (isinstance(choice, ActionChoice) and choice.spot == act.spot):
        raise IllegalError(Problem.OUT_OF_TURN, spot=act.spot)
    if act.action not in choice.options:
        allowed = ", ".join(choice.options)
        raise IllegalError(Problem.ACTION_NOT_ALLOWED, action=act.action, actions=allowed)
    stake = _stake(round.rules, act.amount, choice.options[act.action])
    spot = round.spot(act.spot)
    if act.action is Action.SPLIT:
        spot = spot._replace(split_from=spot.first_two)
    hands = _hands_after(spot.hands[choice.hand], act.action, stake or 0)
    return round.with_spot(spot.with_hand(choice.hand, *hands)), Act(act.spot, act.action, stake)


def _hands_after(hand: Hand, action: Action, added: Amount) -> tuple[Hand, ...]:
    match action:
        case Action.HIT:
            return (hand._replace(awaits_card=True),)
        case Action.STAND:
            return (hand._replace(stood=True),)
        case Action.DOUBLE:
            raised = _raised(hand, OWNER, added)
            return (raised._replace(doubled=True, awaits_card=True, to_ask=hand.backers),)
        case Action.SPLIT:
            first, second = (Hand((card,), is_split=True, awaits_card=True) for card in hand.cards)
            first = first._replace(stakes=hand.stakes, to_ask=hand.backers)
            return first, second.with_stake(HandStake(OWNER, added, is_opening=False))
        case Action.SURRENDER:
            return (hand._replace(surrendered=True),)


def _raised(hand: Hand, bettor: int, added: Amount) -> Hand:
    stake = hand.stake_of(bettor)
    return hand.with_stake(stake._replace(amount=stake.amount + added))


def _follow(round: Round, move: Follow) -> tuple[Round, Follow]:
    asked = {(due.spot, due.bettor): due for due in round.due if isinstance(due, FollowChoice)}
    choice = asked.get((move.spot, move.bettor))
    if choice is None:
        raise IllegalError(Problem.BACKER_NOT_ASKED)
    if move.answer not in choice.options:
        allowed = ", ".join(choice.options)
        raise IllegalError(Problem.ANSWER_NOT_ALLOWED, answer=move.answer, answers=allowed)
    added = _stake(round.rules, move.amount, choice.options[move.answer])
    spot, bettor = round.spot(move.spot), move.bettor
    hand = spot.hands[choice.hand]
    hand = hand._replace(to_ask=tuple(each for each in hand.to_ask if each != bettor))
    if choice.action is Action.DOUBLE:
        hand = _raised(hand, bettor, added or 0)
    elif move.answer != Following.FIRST:
        stake = HandStake(bettor, added, is_opening=False) if added else hand.stake_of(bettor)
        spot = spot.with_hand(choice.hand + 1, spot.hands[choice.hand + 1].with_stake(stake))
        hand = hand if added else hand.without_stake_of(bettor)
    return round.with_spot(spot.with_hand(choice.hand, hand)), replace(move, amount=added)
