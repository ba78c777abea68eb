"""Mistakes that a trainee marked as misheard. Only their word says so, as no sound is kept."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from tables.blackjack.house.house_rules import House
from trainer.seat.dealing import Graded, Judgement, Verdict
from trainer.seat.grading import WrongMove
from trainer.seat.move_words import amounts_words, spoken, total_words
from trainer.seat.moves import Move, Verb

from ..replaying import Replayed


def excused_in(replayed: Replayed) -> WrongMove | None:
    """What the move was graded as, if it was later marked as misheard."""
    is_marked = replayed.graded.judgement.verdict is Verdict.MISHEARD
    return replayed.after.stopped_at if is_marked else None


def unexcused(moves: Sequence[Replayed]) -> Iterator[Replayed]:
    """A round of Guided or Practice, graded as if nothing had been marked as misheard."""
    is_stopped = False
    for each in moves:
        move, judgement, _right = each.graded
        if wrong := judgement.wrong or excused_in(each):
            judgement = Judgement(
                Verdict.STILL_WRONG if is_stopped else Verdict.MISTAKE, wrong=wrong
            )
            is_stopped = True
        elif is_stopped and judgement.does:
            judgement, is_stopped = judgement._replace(verdict=Verdict.PUT_RIGHT), False
        else:
            yield each
            continue
        yield each._replace(graded=Graded(move, judgement))


def heard_in(house: House, move: Move) -> str:
    """Nothing for a move that was not spoken."""
    if not move.is_spoken:
        return ""
    if move.verb is Verb.CALL:
        words = spoken(house, move.words).english
    else:
        words = amounts_words(house, move) if move.amounts and move.verb is Verb.SAY else ""
    return _("Heard: “%(words)s”") % {"words": words or total_words(move.words)}
