"""A class table at one moment, for the dealer's screen and the instructor's."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext as _

from tables.blackjack.steps import Announce
from tables.lib.storage import reading
from tables.live.snapshot import display_names
from tables.live.state import TableState
from tables.wording.sentences import list_text
from trainer.course.practice.timing import milliseconds_between
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.duties import CHECK_BETS
from trainer.seat.stored_moves import total_called_aside

from .following import dealing_at
from .models import ClassTable, Stint


@dataclass(frozen=True)
class Standing:
    """`stint` is that of whoever holds the shoe. `everyone` has the players' names, by user."""

    state: TableState
    stint: Stint | None
    dealing: Dealing
    everyone: dict[int, str]

    @classmethod
    def read(cls, class_table: ClassTable) -> Self:
        with reading():
            state = TableState.read(class_table.pk)
            dealer_id = state.table.dealer_id
            stint = class_table.stints.filter(user_id=dealer_id).first() if dealer_id else None
            seated = (seat.user_id for seat in state.seats.values())
            behind = (backer.user_id for backer in state.backers)
            everyone = display_names({*seated, *behind, *state.bettors.values()})
        dealing = dealing_at(
            state, stint if state.is_dealt_by_hand else None, Mode(class_table.mode)
        )
        return cls(state, stint, dealing, everyone)

    @cached_property
    def names(self) -> dict[int, str]:
        """Of whoever plays each spot."""
        seated = {spot: seat.user_id for spot, seat in self.state.seats.items()}
        return {spot: self.everyone[user] for spot, user in (seated | self.state.owners).items()}

    @property
    def sequence(self) -> int:
        return self.stint.sequence if self.stint else 0

    @property
    def milliseconds_left(self) -> int | None:
        """Until the automatic dealer takes over, if the table is waiting for its dealer."""
        deadline = self.state.table.deadline
        if deadline is None or not self.state.awaits_dealer:
            return None
        return milliseconds_between(timezone.now(), deadline)

    @property
    def news(self) -> str:
        """What someone at a real table would see for themselves."""
        state, round = self.state, self.dealing.position.round
        if not state.is_dealt_by_hand:
            is_finishing = state.table.dealer_id is not None
            return _("The automatic dealer is finishing this round.") if is_finishing else ""
        if waited_for := [state.bettors[choice.spot, choice.bettor] for choice in round.choices]:
            return _("Waiting for %(name)s.") % {"name": self._listed(waited_for)}
        if spot := self._spot_called_too_soon():
            return _("%(name)s is next. Call their total again.") % {"name": self.names[spot]}
        if state.played is None and state.table.is_taken_over:
            return _("The automatic dealer took over the round.")
        if not state.seats and not state.owners:
            return _("Nobody has sat down yet.")
        awaited = [seat.user_id for seat in state.seats.values() if not seat.is_resting]
        awaited += [each.user_id for each in state.backers if each.spot in state.owners]
        to_bet = [user for user in awaited if user not in state.ready]
        if state.are_bets_open and to_bet:
            return _("Yet to bet: %(names)s") % {"names": self._listed(to_bet)}
        return _("Everyone has bet.") if state.are_bets_open and state.owners else ""

    @property
    def is_check_cancelled(self) -> bool:
        position = self.dealing.position
        return position.is_check_cancelled and CHECK_BETS in position.duties

    def _spot_called_too_soon(self) -> int | None:
        """A real player is asked only on a total that is called in their turn."""
        stint, played = self.stint, self.state.played
        if not (stint and played and stint.round_id == played.stored.pk):
            return None
        called = {total_called_aside(made) for made in stint.moves}
        for duty in self.dealing.position.duties:
            step = duty.step
            if isinstance(step, Announce) and step.spot in self.names and duty.name in called:
                hand = self.dealing.position.round.spot(step.spot).hands[step.hand]
                return None if hand.announced or hand.is_split else step.spot
        return None

    def _listed(self, user_ids: Iterable[int]) -> str:
        return list_text([self.everyone[user] for user in dict.fromkeys(user_ids)])
