"""One change to a table, under its lock, and all that the dealer then does automatically."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils import timezone

from tables.blackjack.money import Amount
from tables.blackjack.moves import OWNER, Bet, Withdraw
from tables.blackjack.shuffle import SEED_BYTES, seed_hash
from tables.blackjack.steps import CLOSE_BETS
from tables.lib.storage import writing
from tables.models import Round, RoundResult, Shoe, Table
from tables.wallets import ledger

from . import automatic_steps, replays, timed_out
from .clock.deadlines import next_deadline, when_shown
from .inputs import AUTOMATIC_FORMAT, BY_CLOCK, BY_DEALER, STEPWISE_FORMAT, Decision, Input, Maker
from .places import backing, seating, unseated
from .places.unseated import Unseated
from .played import Played
from .postings import orders_for, wallets_of
from .signals import Ending, dealing_ended
from .snapshot import Snapshot
from .sockets import broadcast
from .state import TableState


@dataclass
class Game(TableState):
    now: datetime = field(default_factory=timezone.now)
    snapshot: Snapshot = field(init=False)

    def __post_init__(self) -> None:
        self._before = self.played
        self._table_before = _columns_of(self.table) | {"unseated": dict(self.table.unseated)}
        self._posted = len(self.played.round.log) if self.played else 0
        self._was_taken_over = self.table.is_taken_over

    def record(self, move: Decision, by: Maker) -> None:
        """Put a decision to the engine. The first bet starts a round."""
        self.played = self.round_in_play().then(Input(move, self.now, by))

    def round_in_play(self) -> Played:
        self.played = self.played or self._start_round()
        return self.played

    def take_back(self, user_id: int, spot: int, by: Maker) -> None:
        """Their bet on or behind the spot, if any. Bets behind an owner's go back to waiting."""
        if (place := self.places_of(user_id).get(spot)) and place.waiting:
            backing.set_waiting(place, None, is_own_move=True)
        if self.played is None or (bettor := self.played.bettor_at(spot, user_id)) is None:
            return
        behind = self.played.round.spot(spot).backers if bettor == OWNER else ()
        for backer in behind:
            backer_id = self.bettors[spot, backer.number]
            self.record(Withdraw(spot, backer.number), BY_DEALER)
            bet = Bet(spot, backer.bet, backer.side_bets)
            backing.set_waiting(self.places_of(backer_id)[spot], bet)
            unseated.note(self.table, backer_id, Unseated.OWNER_TOOK_BACK, spot)
        self.record(Withdraw(spot, bettor), by)

    def give_up(self, user_id: int, spot: int, by: Maker) -> None:
        """Their spot, or their place behind it. An undealt bet goes back."""
        if self.is_betting:
            self.take_back(user_id, spot, by)
        if place := self.places_of(user_id).get(spot):
            self.release(place)
        else:
            self.unseat(spot)

    def name_dealer(self, user_id: int | None, why: Ending = Ending.RELIEVED) -> None:
        """They give up their spots. Once the bets are closed, the round is not theirs to finish."""
        table, was_timing_dealer = self.table, self.awaits_dealer
        # Before the bets are closed, a pass from one person to the next is an ordinary change.
        is_ordinary = self.is_betting and user_id is not None and why is Ending.RELIEVED
        if self.is_dealt_by_hand and not is_ordinary:
            self._end_dealing(why)
        if self.played and self.played.is_stepwise:
            table.is_taken_over = self._was_taken_over = not self.is_betting
        if user_id != table.dealer_id and self.house.procedure.burn_at_relief:
            table.is_relief_due = True
        table.dealer_id, table.next_dealer_id = user_id, None
        if was_timing_dealer or self.awaits_dealer:
            table.deadline = None
        if user_id is not None:
            for spot in (*self.spots_of(user_id), *self.places_of(user_id)):
                self.give_up(user_id, spot, BY_DEALER)

    def _end_dealing(self, ending: Ending) -> None:
        if self.played and self.owners:
            dealing_ended.send(
                Game,
                table_id=self.table.pk,
                user_id=self.table.dealer_id,
                round_id=self.played.stored.pk,
                ending=ending,
            )

    def decide_for_the_late(self) -> None:
        """Time has run out: close the bets, answer for those being asked, or relieve the dealer."""
        if self.played is None:
            return
        if self.awaits_dealer:
            self.table.is_taken_over = True
        if self.is_betting:
            self.record(CLOSE_BETS, BY_CLOCK)
        else:
            for choice in self.played.round.choices:
                self.record(choice.default, BY_CLOCK)
                what = timed_out.TimedOut.of(self.played.stored.pk, choice.default)
                timed_out.note(self.table, self.bettors[choice.spot, choice.bettor], what)

    def decide_automatically(self) -> None:
        while self._make_automatic_decision():
            pass

    def carry_on(self) -> None:
        """Deal as far as the players allow, then save."""
        if self.table.is_taken_over and not self._was_taken_over:
            # Other than by a change of dealer, only the clock takes a round over.
            self._end_dealing(Ending.STALLED)
        self._pass_the_shoe_when_free()
        backing.release_the_ownerless(self)
        self.decide_automatically()
        self._store_round()
        if self.played is None:
            self._pass_the_shoe_when_free()
            backing.release_the_ownerless(self)
            self._follow_the_house()
        self.table.deadline = next_deadline(self, self._before, self.now)
        self.table.version += 1
        columns = _columns_of(self.table).items()
        changes = {name: new for name, new in columns if new != self._table_before[name]}
        Table.objects.filter(pk=self.table.pk).update(**changes)

    def _pass_the_shoe_when_free(self) -> None:
        """Bets that the automatic dealer opened are its own to deal.

        So are a person's, where the next dealer must start with a burn.
        """
        played = self.played
        is_handed_on = played and played.is_stepwise and not self.house.procedure.burn_at_relief
        is_free = played is None or (played.is_betting and (is_handed_on or not self.owners))
        if is_free and self.table.next_dealer_id is not None:
            self.name_dealer(self.table.next_dealer_id)

    def _start_round(self) -> Played:
        table = self.table
        assert table.shoe is not None
        table.is_taken_over = False
        table.round = Round.objects.create(
            table=table,
            rules=table.rules,
            shoe=table.shoe,
            position=table.shoe.position,
            has_new_dealer=self.burns_for_a_new_dealer,
            format=STEPWISE_FORMAT if table.dealer_id else AUTOMATIC_FORMAT,
            started_at=self.now,
        )
        table.is_relief_due = False
        return Played.start(table.round)

    def _make_automatic_decision(self) -> bool:
        """Make one decision that waits for nobody, if there is one."""
        played = self.played
        if played is None:
            return False
        if orders := list(orders_for(played, self._posted)):
            waiting = (ledger.player_wallet(each.user_id) for each in self.backers if each.waiting)
            ledger.post(orders, lock_too={*wallets_of(played), *waiting})
        self._posted = len(played.round.log)
        if waited := backing.next_to_go_down(self):
            self.record(*waited)
            return True
        move = automatic_steps.next_decision(self, played)
        if move is not None:
            self.record(move, BY_DEALER)
        return move is not None

    def _store_round(self) -> None:
        played, table = self.played, self.table
        if played is None or played is self._before:
            return
        stored = played.stored
        new_inputs = list(played.inputs.values())[len(stored.inputs) :]
        stored.inputs = [*stored.inputs, *(made.to_json() for made in new_inputs)]
        stored.status = played.status
        stored.ended_at = self.now if played.round.is_over else None
        Round.objects.filter(pk=stored.pk).update(
            inputs=stored.inputs, status=stored.status, ended_at=stored.ended_at
        )
        replays.keep(played)
        if played.round.dealer:
            table.former_rules = None
        if played.round.is_over:
            self._clear_away(played)

    def _clear_away(self, played: Played) -> None:
        table = self.table
        assert table.shoe is not None
        table.shoe.position = played.round.shoe.position
        table.shoe.save(update_fields=["position"])
        if played.round.shoe.cut_card_is_out:
            self._retire_shoe()
        if self.is_dealt_by_hand:
            self._end_dealing(Ending.FINISHED)
        if played.round.spots:
            table.last_round = played.stored
            table.shown_at = when_shown(played, self.now)
            RoundResult.objects.bulk_create(result_rows(played.stored, played.results))
            seating.after_round(self, played)
            backing.after_round(self, played)
        table.round = self.played = None
        table.window += 1

    def _follow_the_house(self) -> None:
        """Between rounds: take up new rules, close, or bring a new shoe."""
        table = self.table
        if self.has_newer_rules:
            self._retire_shoe()
            table.former_rules = table.former_rules or table.rules
            table.rules = table.next_rules
            table.window += 1
            backing.fit_the_rules(self)
            seating.fit_the_rules(self)
            backing.release_the_ownerless(self)
        table.spot_count = self.house.rules.spots
        if not table.is_open:
            self._retire_shoe()
            self.unseat(*self.seats)
            self.release(*self.backers)
            self.name_dealer(None)
        elif table.shoe is None:
            seed = secrets.token_hex(SEED_BYTES)
            table.shoe = Shoe.objects.create(
                table=table,
                rules=table.rules,
                seed=seed,
                seed_hash=seed_hash(bytes.fromhex(seed)),
                shuffled_at=self.now,
            )

    def _retire_shoe(self) -> None:
        if shoe := self.table.shoe:
            shoe.retired_at = self.now
            shoe.save(update_fields=["retired_at"])
            self.table.shoe = None


def result_rows(stored: Round, results: Mapping[int, tuple[Amount, Amount]]) -> list[RoundResult]:
    """From each player's stakes and net, with the balance that the round has left them."""
    balances = ledger.balances_of(results)
    return [
        RoundResult(round=stored, user_id=user, staked=staked, net=net, balance=balances[user])
        for user, (staked, net) in results.items()
    ]


def _columns_of(table: Table) -> dict[str, Any]:
    return {column.attname: getattr(table, column.attname) for column in Table._meta.fields}


@contextmanager
def playing(table_id: int) -> Iterator[Game]:
    """The one way to change a table. If anything inside raises, nothing has changed."""
    with writing():
        game = Game.read(table_id, lock=True)
        yield game
        game.carry_on()
        game.snapshot = Snapshot.of(game)
        broadcast.after_commit(game.snapshot)
