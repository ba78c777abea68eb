"""Playing a draft through the engine, as far as its picks go."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from tables.blackjack import dealer
from tables.blackjack.cards import DECK, Card, parse_cards
from tables.blackjack.errors import BlackjackError, MalformedError, Problem, quoted
from tables.blackjack.house.house_rules import House
from tables.blackjack.money import Amount, format_amount
from tables.blackjack.moves import (
    OWNER,
    Act,
    Action,
    ActionChoice,
    Answer,
    Bet,
    Choice,
    Follow,
    FollowChoice,
    Following,
    OfferChoice,
    PlayerMove,
    StakeRange,
)
from tables.blackjack.round import Move, Round
from tables.blackjack.shoe import Shoe
from tables.blackjack.side_bets.bets import as_written
from tables.blackjack.steps import CLOSE_BETS, Deal
from tables.lib.amounts import read_typed_amount
from trainer.dealing.players import Player

from .draft import CARD, NO, PLAY, YES, Address, Bettor, Draft


class Ask(NamedTuple):
    """A card or a decision that is due in this round."""

    address: Address
    due: Deal | Choice
    round: Round

    @property
    def options(self) -> dict[str, StakeRange | None]:
        """A decision's words, each with the stake that it adds."""
        match self.due:
            case Deal():
                return {}
            case OfferChoice(stake=stake):
                return {YES: stake, NO: None}
        return {str(word): stake for word, stake in self.due.options.items()}

    @property
    def cards_left(self) -> list[Card]:
        dealt = Counter(move.card for move in self.round.log if isinstance(move, Deal))
        return [card for card in DECK for _ in range(self.round.rules.decks - dealt[card])]

    def answered(self, word: str) -> Round:
        """Raises ValueError, which is a BlackjackError if the engine can say why."""
        if not isinstance(self.due, Deal):
            return dealer.apply(self.round, _move_for(self.due, word))
        [card] = parse_cards(word)
        if card not in self.cards_left:
            raise ValueError("no such card is left")
        # With a second card, so that the shoe never runs out.
        return dealer.apply(self.round._replace(shoe=Shoe((card, card))), self.due)

    def at_random(self, house: House, random: Random) -> str:
        if isinstance(self.due, Deal):
            return str(random.choice(self.cards_left))
        return _word_for(Player(house, random).decide(self.round, self.due))


class Pick(NamedTuple):
    """`move` is as the round's log has it."""

    ask: Ask
    word: str
    move: Move


@dataclass
class Played:
    """It stops at what is `asked`, at `refused` bets by spot and bettor, or at the round's end."""

    round: Round
    picks: list[Pick] = field(default_factory=list)
    asked: Ask | None = None
    refused: dict[tuple[int, int], BlackjackError] = field(default_factory=dict)


def play(house: House, draft: Draft, filling: Random | None = None) -> Played:
    """It writes in the draft each pick that it takes from its `shoe`, or makes by `filling`."""
    played = _with_bets(house, draft)
    if played.refused or not played.round.spots:
        return played
    round, counts = dealer.apply(played.round, CLOSE_BETS), Counter[Address]()
    while not round.is_over:
        step = dealer.next_step(round)
        if step and not isinstance(step, Deal):
            round = dealer.apply(round, step)
            continue
        due = step if isinstance(step, Deal) else round.choices[0]
        ask = Ask(_address_of(due, counts), due, round)
        spot, bettor, name = ask.address
        picks = draft.picks_at(spot, bettor)
        if step and name not in picks and draft.shoe:
            picks[name] = draft.shoe.pop(0)
        after = _if_allowed(ask, picks.get(name, ""))
        if after is None and filling:
            picks[name] = ask.at_random(house, filling)
            after = ask.answered(picks[name])
        if after is None:
            played.asked = ask
            break
        played.picks.append(Pick(ask, picks[name], after.log[-1]))
        round = after
    played.round = round
    return played


def as_played(draft: Draft, played: Played) -> Draft:
    """With only the picks that were asked for. Refused bets leave all of them yet to be tried."""
    if played.refused:
        return draft
    kept = draft.bets_only()
    for pick in played.picks:
        spot, bettor, name = pick.ask.address
        kept.picks_at(spot, bettor)[name] = _following_the_bet(pick)
    return kept


def _following_the_bet(pick: Pick) -> str:
    """A full stake goes without its amount, so that it stays full if the bet is changed."""
    name, _space, typed = pick.word.partition(" ")
    stake = pick.ask.options.get(name)
    return name if stake and read_typed_amount(typed) == stake.most else pick.word


def _word_for(move: PlayerMove) -> str:
    assert isinstance(move, Act | Answer | Follow)
    if isinstance(move, Answer):
        word = YES if move.accept else NO
    else:
        word = move.action if isinstance(move, Act) else move.answer
    return f"{word} {format_amount(move.amount)}" if move.amount else str(word)


def _if_allowed(ask: Ask, word: str) -> Round | None:
    with suppress(ValueError):
        return ask.answered(word)
    return None


def _address_of(due: Deal | Choice, counts: Counter[Address]) -> Address:
    if isinstance(due, OfferChoice):
        return Address(due.spot, due.bettor, str(due.offer))
    whose = (OWNER, CARD) if isinstance(due, Deal) else (due.bettor, PLAY)
    kind = Address(due.spot, *whose)
    counts[kind] += 1
    return kind._replace(name=f"{kind.name}-{counts[kind] - 1}")


def _move_for(choice: Choice, word: str) -> PlayerMove:
    name, _space, typed = word.partition(" ")
    amount = _amount(typed) if typed else None
    match choice:
        case ActionChoice():
            return Act(choice.spot, Action(name), amount)
        case FollowChoice():
            return Follow(choice.spot, choice.bettor, Following(name), amount)
    accept = bool([NO, YES].index(name))
    return Answer(choice.spot, choice.offer, accept, amount, choice.bettor)


def _amount(typed: str) -> Amount:
    if (amount := read_typed_amount(typed)) is None:
        raise MalformedError(Problem.NOT_AN_AMOUNT, value=quoted(typed))
    return amount


def _with_bets(house: House, draft: Draft) -> Played:
    played = Played(dealer.play(house.start(Shoe(DECK))))
    for spot, bettors in enumerate(draft.spots, 1):
        for number, bettor in enumerate(bettors):
            if (spot, OWNER) in played.refused:
                break
            try:
                bet = _bet_of(house, spot, number, bettor)
                house.check_bet(bet)
                played.round = dealer.apply(played.round, bet)
            except BlackjackError as error:
                played.refused[spot, number] = error
    return played


def _bet_of(house: House, spot: int, number: int, bettor: Bettor) -> Bet:
    """Without any side bet that is left blank, or that the house no longer has."""
    typed = {name: bettor.side_bets.get(as_written(name), "") for name in house.rules.side_bets}
    stakes = {name: _amount(stake) for name, stake in typed.items() if stake.strip()}
    return Bet(spot, _amount(bettor.bet), {n: s for n, s in stakes.items() if s}, number)
