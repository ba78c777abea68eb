"""Check a player's move against what is due, and make it."""

from .errors import IllegalError, Problem, quoted
from .money import Amount, format_amount
from .moves import (
    Act,
    Action,
    ActionChoice,
    Answer,
    Bet,
    Offer,
    OfferChoice,
    PlayerMove,
    StakeRange,
    Withdraw,
)
from .options import check_stake
from .reading import at
from .round import Hand, Round, Spot, Stage
from .rules import SPOTS, Rules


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


def _other_spots(round: Round, number: int) -> tuple[Spot, ...]:
    if round.stage is not Stage.BETTING:
        raise IllegalError(Problem.BETS_CLOSED)
    if number not in SPOTS:
        raise IllegalError(Problem.NO_SUCH_SPOT, spot=number)
    return tuple(spot for spot in round.spots if spot.number != number)


def _bet(round: Round, bet: Bet) -> Round:
    rules, others = round.rules, _other_spots(round, bet.spot)
    if round.has_bet(bet.spot):
        raise IllegalError(Problem.ALREADY_BET, spot=bet.spot)
    with at("bet"):
        check_stake(rules, bet.amount, rules.min_bet, rules.max_bet)
    for name, stake in bet.side_bets.items():
        if name not in rules.side_bets:
            raise IllegalError(Problem.NO_SUCH_SIDE_BET, name=quoted(str(name)))
        with at("side_bets", name):
            check_stake(rules, stake, None, None)
    side_bets = {name: bet.side_bets[name] for name in rules.side_bets if name in bet.side_bets}
    spot = Spot(bet.spot, bet.amount, (Hand(bet.amount),), side_bets)
    return round._replace(spots=tuple(sorted((*others, spot), key=lambda spot: spot.number)))


def _withdraw(round: Round, move: Withdraw) -> Round:
    others = _other_spots(round, move.spot)
    if not round.has_bet(move.spot):
        raise IllegalError(Problem.NO_BET, spot=move.spot)
    return round._replace(spots=others)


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
    offers = {(due.spot, due.offer): due for due in round.due if isinstance(due, OfferChoice)}
    choice = offers.get((answer.spot, answer.offer))
    if choice is None:
        raise IllegalError(Problem.NOT_OFFERED, offer=answer.offer)
    stake = _stake(round.rules, answer.amount, choice.stake if answer.accept else None)
    spot = round.spot(answer.spot)
    spot = spot._replace(answered=spot.answered | {choice.offer})
    if stake is not None:
        spot = spot._replace(insurance=stake)
    elif answer.accept and choice.offer is Offer.EVEN_MONEY:
        spot = spot.with_hand(0, spot.hands[0]._replace(took_even_money=True))
    elif answer.accept:
        spot = spot.with_hand(0, spot.hands[0]._replace(surrendered=True))
    return round.with_spot(spot), Answer(answer.spot, choice.offer, answer.accept, stake)


def _act(round: Round, act: Act) -> tuple[Round, Act]:
    choice = round.due[0]
    if not (isinstance(choice, ActionChoice) and choice.spot == act.spot):
        raise IllegalError(Problem.OUT_OF_TURN, spot=act.spot)
    if act.action not in choice.options:
        allowed = ", ".join(choice.options)
        raise IllegalError(Problem.ACTION_NOT_ALLOWED, action=act.action, actions=allowed)
    stake = _stake(round.rules, act.amount, choice.options[act.action])
    spot = round.spot(act.spot)
    hands = _hands_after(spot.hands[choice.hand], act.action, stake or 0)
    return round.with_spot(spot.with_hand(choice.hand, *hands)), Act(act.spot, act.action, stake)


def _hands_after(hand: Hand, action: Action, added: Amount) -> tuple[Hand, ...]:
    match action:
        case Action.HIT:
            return (hand._replace(awaits_card=True),)
        case Action.STAND:
            return (hand._replace(stood=True),)
        case Action.DOUBLE:
            return (hand._replace(stake=hand.stake + added, doubled=True, awaits_card=True),)
        case Action.SPLIT:
            return tuple(
                Hand(hand.stake, (card,), is_split=True, awaits_card=True) for card in hand.cards
            )
        case Action.SURRENDER:
            return (hand._replace(surrendered=True),)
