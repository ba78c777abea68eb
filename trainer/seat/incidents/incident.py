"""What an incident is, and the part of its remedy that all irregularities share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tables.blackjack import dealer, settling
from tables.blackjack.house import mending
from tables.blackjack.house.house_rules import House
from tables.blackjack.house.irregularities import Irregularity, Remedy, remedy_in
from tables.blackjack.moves import OWNER
from tables.blackjack.round import Move as Logged
from tables.blackjack.round import Round
from tables.blackjack.steps import Void, VoidReason
from tables.wording.irregularities import REMEDIES
from trainer.dealing.mistakes import Drill, MistakeClass
from trainer.dealing.notation import Stack
from trainer.dealing.step_words import StepWords

from ..duties import Duty
from ..move_words import instruction_for
from ..moves import FLOOR, Move, Verb, call
from ..places import Place, place_settled_by
from ..plan import Planted

# Where a house leaves the remedy to the floor, the floor rules as this set does.
_THE_FLOORS_SET = "japan"


class Moment(NamedTuple):
    """A point in a clean round: what comes next, and the chips that the players bet."""

    house: House
    round: Round
    upcoming: Logged
    stakes: Mapping[Place, Stack]

    @property
    def at(self) -> int:
        return len(self.round.log)


class Incident(ABC):
    name: str
    title: StrOrPromise
    # What there was to notice.
    why: StrOrPromise
    # What practises noticing it.
    drill: Drill
    mistake_class = MistakeClass.PROTECTION
    # Whether the player's real decision waits until it has been dealt with.
    holds_the_player = False

    @abstractmethod
    def plant(self, moment: Moment, random: Random) -> Planted | None:
        """The incident as it could begin at this moment, if it could."""

    @abstractmethod
    def duties(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        """What the dealer must do, in order."""

    def bars(self, planted: Planted, duty: Duty) -> bool:
        """Whether this ordinary duty must wait. Until one must, the dealer has time to notice."""
        return True

    def is_overlooked_by(self, planted: Planted, move: Move) -> bool:
        """Whether this move, though never due, is what a dealer who has not noticed would make."""
        return False

    def mended(self, house: House, round: Round, planted: Planted) -> Round:
        return round

    def drill_for(self, missed: Duty) -> Drill:
        return self.drill

    def ruling(self, house: House) -> StrOrPromise:
        """What the floor says when called."""
        return _("Go ahead.")

    def duty(
        self,
        house: House,
        *moves: Move,
        mistake_class: MistakeClass | None = None,
        why: StrOrPromise = "",
    ) -> Duty:
        def words() -> StepWords:
            reason = str(why) or self.reason(house, moves[0])
            return StepWords(instruction_for(house, moves[0]), "", reason)

        return Duty(moves, mistake_class or self.mistake_class, words, incident=self.name)

    def why_at(self, house: House) -> StrOrPromise:
        return self.why

    def reason(self, house: House, move: Move) -> str:
        return str(self.why_at(house))


class Irregular(Incident):
    """An incident that the house's procedure has a remedy for."""

    irregularity: Irregularity

    def remedy(self, house: House) -> Remedy:
        remedy = house.procedure.remedy_for(self.irregularity)
        is_open = remedy is Remedy.CALL_FLOOR
        return remedy_in(_THE_FLOORS_SET, self.irregularity) if is_open else remedy

    @abstractmethod
    def putting_right(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        """The duties of any remedy that voids nothing."""

    def duties(self, house: House, round: Round, planted: Planted) -> Iterator[Duty]:
        if house.procedure.calls_floor_for(self.irregularity):
            yield self.duty(house, call(FLOOR), mistake_class=MistakeClass.CALL)
        if self.remedy(house) is Remedy.VOID_ROUND:
            yield self.duty(house, call("void"))
        elif spot := self._spot_to_void(house, round, planted):
            for refund in settling.refunds(round.spot(spot)):
                yield self.duty(house, Move(Verb.GIVE_BACK, place_settled_by(refund)))
        else:
            yield from self.putting_right(house, round, planted)

    def mended(self, house: House, round: Round, planted: Planted) -> Round:
        if self.remedy(house) is Remedy.VOID_ROUND:
            return dealer.apply(round, Void(VoidReason.CALLED_OFF))
        spot = self._spot_to_void(house, round, planted)
        return mending.void_spot(round, spot) if spot else round

    def may_befall(self, house: House, bettor: int) -> bool:
        """A hand is never void for what a backer does."""
        return bettor == OWNER or self.remedy(house) is not Remedy.VOID_HAND

    def _spot_to_void(self, house: House, round: Round, planted: Planted) -> int | None:
        spot = planted.spot
        return spot if self.remedy(house) is Remedy.VOID_HAND and round.has_bet(spot) else None

    def ruling(self, house: House) -> StrOrPromise:
        return REMEDIES[self.remedy(house)]

    def reason(self, house: House, move: Move) -> str:
        if move == call(FLOOR):
            then = str(_("At this house the dealer calls the floor before mending that."))
        else:
            then = _("The remedy: %(remedy)s") % {"remedy": self.ruling(house)}
        return f"{self.why_at(house)} {then}"
