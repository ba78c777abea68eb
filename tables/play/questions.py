"""What a player is asked, and the buttons that answer it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tables.blackjack.cards import Card
from tables.blackjack.money import Amount
from tables.blackjack.moves import (
    Act,
    Action,
    Answer,
    Choice,
    Follow,
    FollowChoice,
    Following,
    Offer,
    OfferChoice,
    StakeRange,
)
from tables.blackjack.options import affordable
from tables.live.public_round import ShownRound
from tables.wording.names import ACTIONS, FOLLOWINGS, card_text, total_text

KEYS: dict[str, str] = {
    Action.HIT: "H",
    Action.STAND: "S",
    Action.DOUBLE: "D",
    Action.SPLIT: "P",
    Action.SURRENDER: "U",
    Following.MATCH: "Y",
    Following.DECLINE: "N",
    Following.FIRST: "1",
    Following.SECOND: "2",
}


@dataclass(frozen=True, slots=True)
class Button:
    move: str
    label: str
    key: str
    stake: Amount | None = None


@dataclass(frozen=True, slots=True)
class ForLess:
    move: str
    label: str
    stake: StakeRange


@dataclass(slots=True)
class Question:
    spot: int
    cards: tuple[Card, ...]
    buttons: tuple[Button, ...] = ()
    for_less: ForLess | None = None


def move_name(move: Act | Answer | Follow) -> str:
    """As a button sends it, and as `forms.ChoiceForm` reads it."""
    if isinstance(move, Act):
        return move.action
    if isinstance(move, Follow):
        return move.answer
    return move.offer if move.accept else f"no_{move.offer}"


def question_of(dealt: ShownRound, choice: Choice, balance: Amount) -> tuple[str, Question]:
    """With its prompt."""
    spot = next(spot for spot in dealt.view.spots if spot.number == choice.spot)
    hand = spot.hands[0 if isinstance(choice, OfferChoice) else choice.hand]
    question = Question(spot.number, hand.cards)

    def offer(move: str, label: str, key: str, stake: StakeRange | None, for_less: str) -> None:
        """A button for the full stake and a field for less, each if the balance allows."""
        covered = affordable(dealt.house.rules, stake, balance) if stake else None
        if stake is None or (covered and covered.most == stake.most):
            question.buttons += (Button(move, label, key, stake.most if stake else None),)
        if stake and covered and covered.least < stake.most:
            question.for_less = ForLess(move, for_less, covered)

    if isinstance(choice, OfferChoice):
        prompt, accept, decline = offer_words(choice.offer)
        offer(choice.offer, accept, "Y", choice.stake, _("Insure for less"))
        question.buttons += (Button(move_name(choice.default), decline, "N"),)
    elif isinstance(choice, FollowChoice):
        labels = {answer: str(FOLLOWINGS[answer]) for answer in choice.options}
        if choice.action is Action.SPLIT:
            question.cards += spot.hands[choice.hand + 1].cards
            for answer, card in zip(
                (Following.FIRST, Following.SECOND), question.cards, strict=True
            ):
                labels[answer] += f" {card_text(card)}"
        for answer, stake in choice.options.items():
            offer(answer, labels[answer], KEYS[answer], stake, _("Match for less"))
        can_match = any(button.move == Following.MATCH for button in question.buttons)
        prompt = _follow_prompt(choice.action, can_match)
    else:
        prompt = _("Your turn. You have %(total)s.") % {"total": total_text(hand.total)}
        for_less = pgettext("a button", "Double for less")
        for action, stake in choice.options.items():
            offer(action, str(ACTIONS[action]), KEYS[action], stake, for_less)
    if len(dealt.places_of(dealt.bettors[spot.number, choice.bettor])) > 1:
        prompt = _("Spot %(number)s: %(prompt)s") % {"number": spot.number, "prompt": prompt}
    return prompt, question


def _follow_prompt(action: Action, can_match: bool) -> str:
    if action is Action.SPLIT:
        if can_match:
            return _("The owner splits. Match, or pick a hand?")
        return _("The owner splits. You have too few chips to match, so pick a hand.")
    if can_match:
        return _("The owner doubles. Match your bet?")
    return _("The owner doubles. You have too few chips to match in full.")


def offer_words(offer: Offer) -> tuple[str, str, str]:
    match offer:
        case Offer.EARLY_SURRENDER:
            prompt = _("Surrender half your bet before the dealer checks for blackjack?")
            return prompt, _("Surrender"), _("Play on")
        case Offer.EVEN_MONEY:
            prompt = _("Take even money now, whatever the dealer has?")
            return prompt, _("Take even money"), pgettext("a button", "No even money")
        case Offer.INSURANCE:
            prompt = _("Insure against a dealer blackjack?")
            return prompt, _("Insure"), pgettext("a button", "No insurance")
