"""Opening a class table, and grading its dealer's inputs in order and once."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tables.blackjack import dealer
from tables.blackjack.steps import Step
from tables.houserules.models import RuleSet, RuleVersion
from tables.lib.locks import exclusively
from tables.lib.storage import writing
from tables.live.dealers import check_dealer, pass_the_shoe
from tables.live.game import Game, playing
from tables.live.inputs import decision_to_make
from tables.live.management import change_table
from tables.live.refusals import RefusalError
from tables.lobby.private import open_private_table
from tables.models import Table as LiveTable
from trainer.course.recording import record_mistakes
from trainer.course.trainee import Trainee
from trainer.dealing.notation import Json
from trainer.school.models import SchoolClass
from trainer.seat.dealing import Dealing, Graded, Mode, Verdict
from trainer.seat.diagnosis import diagnose
from trainer.seat.moves import Move
from trainer.seat.position import Position
from trainer.seat.stored_moves import total_called_aside, write_graded
from trainer.shifts.inputs import Input, following

from .attendance import gone_from
from .following import caught_up, dealing_at
from .models import ClassTable, Mistake, Stint

# An audition carries on from a mistake by itself, which would move real chips unasked.
MODES = (Mode.PRACTICE, Mode.GUIDED)
MOST_OPEN_PER_INSTRUCTOR = 12


def open_class_table(
    host_id: int,
    name: str,
    rule_set: RuleSet,
    mode: Mode,
    dealer_seconds: int,
    kept_rules: RuleVersion | None = None,
    school_class: SchoolClass | None = None,
) -> ClassTable:
    with exclusively("tables of a host", host_id):
        same = LiveTable.objects.filter(host_id=host_id, is_open=True, name=name, rule_set=rule_set)
        if same.exclude(pk__in=ClassTable.objects.values("pk")).exists():
            raise RefusalError(_("You have a private table of that name open already."))
        if ClassTable.objects.filter(table__in=same).exclude(school_class=school_class).exists():
            raise RefusalError(_("You have another class’s table of that name open already."))
        table = open_private_table(host_id, name, rule_set, MOST_OPEN_PER_INSTRUCTOR, kept_rules)
        change_table(table.pk, {"dealer_seconds": dealer_seconds})
        chosen = {"mode": mode, "school_class": school_class}
        return ClassTable.objects.update_or_create(table=table, defaults=chosen)[0]


def set_mode(class_table: ClassTable, mode: Mode) -> None:
    # As a change to the table, so that the dealer's screen hears of it.
    with playing(class_table.pk):
        class_table.mode = mode
        class_table.save(update_fields=["mode"])


def pass_to(class_table: ClassTable, user_id: int, *, at_once: bool) -> None:
    with writing():
        # A player leaves under the same lock, so they cannot go between the check and the pass.
        table = LiveTable.objects.select_for_update().get(pk=class_table.pk)
        if user_id in gone_from(table):
            raise RefusalError(_("That trainee has left the table. Ask them to open it again."))
        pass_the_shoe(table.pk, user_id, at_once=at_once)


def apply(class_table: ClassTable, user_id: int, inputs: Sequence[Input]) -> None:
    """Raises RefusalError for anyone but the dealer. Each round has a transaction of its own."""
    while _apply_in_one_round(class_table, user_id, inputs):
        pass


def _apply_in_one_round(class_table: ClassTable, user_id: int, inputs: Sequence[Input]) -> bool:
    """Whether any are left for the round after."""
    with playing(class_table.pk) as game:
        check_dealer(game, user_id)
        stint = Stint.objects.get_or_create(class_table=class_table, user_id=user_id)[0]
        fresh = following(stint.sequence, inputs)
        if not fresh:
            return False
        if game.is_dealt_by_hand:
            _deal(game, stint, Mode(class_table.mode), fresh)
        else:
            # They were meant for a round that is out of the trainee's hands.
            stint.sequence = fresh[-1].sequence
        stint.save()
    return stint.sequence < fresh[-1].sequence and game.table.dealer_id == user_id


def _deal(game: Game, stint: Stint, mode: Mode, inputs: Sequence[Input]) -> None:
    stored = game.round_in_play().stored
    if stint.round_id != stored.pk:
        stint.round, stint.moves = stored, []
    dealing = dealing_at(game, stint, mode)
    for each in inputs:
        stint.sequence = each.sequence
        dealing = _grade(game, stint, dealing, each.move)
        if dealing.position.is_over:
            break


def _grade(game: Game, stint: Stint, dealing: Dealing, move: Move) -> Dealing:
    if not dealing.position.duty_done_by(move):
        # A player's answer may have brought up a blackjack that the dealer has called already.
        at_rest = replace(dealing, position=dealing.position.at_rest())
        dealing = _make_steps(game, stint, dealing, at_rest)
    position = dealing.position
    after, graded = dealing.then(move)
    _keep(stint, write_graded(graded) | {"at": len(position.round.log)})
    stint.right += graded.right is not None
    if graded.wrong:
        _record_mistake(game, stint, position, graded)
    return _make_steps(game, stint, dealing, after)


def _keep(stint: Stint, stored: Json) -> None:
    """Of moves that change nothing only the latest is kept, so that a held key piles nothing up."""
    if stored["verdict"]["is"] in (Verdict.HARMLESS, Verdict.STILL_WRONG):
        stint.moves = [made for made in stint.moves if _kind_of(made) != _kind_of(stored)]
    stint.moves.append(stored)


def _kind_of(stored: Json) -> tuple[str | None, Move | None]:
    return stored.get("verdict", {}).get("is"), total_called_aside(stored)


def _make_steps(game: Game, stint: Stint, before: Dealing, after: Dealing) -> Dealing:
    """At the live table, as they were made in the grading. It makes the silent ones itself."""
    for step in after.position.round.log[len(before.position.round.log) :]:
        if isinstance(step, Step) and not dealer.is_silent(step):
            game.record(decision_to_make(step), stint.user_id)
            game.decide_automatically()
    return caught_up(after, game.round_in_play().round.log)


def _record_mistake(game: Game, stint: Stint, position: Position, graded: Graded) -> None:
    assert graded.wrong
    Mistake.objects.create(
        stint=stint,
        round=game.round_in_play().stored,
        at=len(position.round.log),
        were_bets_checked=position.are_bets_checked,
        fault=graded.wrong.mistake_class,
        made_at=game.now,
        **write_graded(graded),
    )
    trainee = Trainee(stint.user_id, game.table.rule_set)
    if drill := trainee.course.drill_for(diagnose(position, graded.wrong)):
        record_mistakes(trainee, [drill], game.now)
