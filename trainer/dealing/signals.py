"""A player's hand signals as an exhibit, which tells the gesture and never its meaning."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from tables.blackjack.house.house_rules import House
from tables.blackjack.moves import Action
from tables.wording.sentences import labelled


class Gesture(StrEnum):
    TAP = auto()
    WAVE = auto()
    ONE_FINGER = auto()
    TWO_FINGERS = auto()
    LINE = auto()
    CHIPS_ONLY = auto()
    STILL = auto()


GESTURES = {
    Action.HIT: Gesture.TAP,
    Action.STAND: Gesture.WAVE,
    Action.DOUBLE: Gesture.ONE_FINGER,
    Action.SPLIT: Gesture.TWO_FINGERS,
    Action.SURRENDER: Gesture.LINE,
}
DESCRIPTIONS: dict[Gesture, StrOrPromise] = {
    Gesture.TAP: gettext_lazy("A finger taps the felt"),
    Gesture.WAVE: gettext_lazy("A flat hand waves from side to side"),
    Gesture.ONE_FINGER: gettext_lazy("Chips beside the bet, and one finger"),
    Gesture.TWO_FINGERS: gettext_lazy("Chips beside the bet, and two fingers"),
    Gesture.LINE: gettext_lazy("A finger draws a line behind the bet"),
    Gesture.CHIPS_ONLY: gettext_lazy("Chips beside the bet, and no fingers"),
    Gesture.STILL: gettext_lazy("The player's hands do not move"),
}
SAYINGS: dict[Action, StrOrPromise] = {
    Action.HIT: pgettext_lazy("a player says", "Hit me"),
    Action.STAND: pgettext_lazy("a player says", "I'll stay"),
    Action.DOUBLE: pgettext_lazy("a player says", "Double it"),
    Action.SPLIT: pgettext_lazy("a player says", "Split them"),
    Action.SURRENDER: pgettext_lazy("a player says", "I surrender"),
}


@dataclass(frozen=True)
class Signal:
    """Drawn from the player's side, --signal-size wide. `words` are what the player says."""

    template: ClassVar[str] = "signal"
    gesture: Gesture
    words: str = ""
    label: str = ""
    caption: str = ""

    @property
    def description(self) -> str:
        return str(DESCRIPTIONS[self.gesture])

    @property
    def adds_chips(self) -> bool:
        return self.gesture in {Gesture.ONE_FINGER, Gesture.TWO_FINGERS, Gesture.CHIPS_ONLY}

    @property
    def quotation(self) -> str:
        return _("“%(words)s”") % {"words": self.words} if self.words else ""

    def text(self, house: House) -> str:
        caption = f"({self.caption})" if self.caption not in {"", self.description} else ""
        parts = filter(None, (self.quotation, self.description, caption))
        return labelled(self.label, " ".join(parts))


def is_spoken(house: House, action: Action) -> bool:
    return action is Action.SURRENDER and house.procedure.surrender_signal == "spoken"


def signal_for(house: House, action: Action) -> Signal:
    """How a player asks for an action at this house."""
    if is_spoken(house, action):
        return Signal(Gesture.STILL, str(SAYINGS[action]))
    return Signal(GESTURES[action])


def actions_in_use(house: House) -> list[Action]:
    unused = {
        Action.SPLIT: house.rules.max_split_hands == 1,
        Action.SURRENDER: house.rules.surrender == "none",
    }
    return [action for action in Action if not unused.get(action)]


def action_meant(house: House, gesture: Gesture, said: Action | None) -> Action | None:
    """None where the dealer must wait for a proper signal."""
    if said and is_spoken(house, said):
        return said
    signalled = (action for action in actions_in_use(house) if GESTURES[action] is gesture)
    return next((action for action in signalled if not is_spoken(house, action)), None)
