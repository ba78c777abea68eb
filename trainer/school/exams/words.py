"""An exam's terms and a sitting's result, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from tables.houserules.models import RuleVersion
from tables.wording.sentences import list_text
from trainer.dealing.mistakes import MistakeClass
from trainer.dealing.notation import Json
from trainer.drills.skill import Group

from .marking import Failure
from .terms import Terms

FATAL_GROUPS: dict[str, StrOrPromise] = {
    Group.PAYOUTS: gettext_lazy("Any wrong payout"),
    Group.CHIPS: gettext_lazy("Any wrong answer on chips"),
    Group.PROTECTION: gettext_lazy("Any wrong answer on game protection"),
}
FATAL_FAULTS: dict[str, StrOrPromise] = {
    MistakeClass.MONEY: gettext_lazy("A mistake with money in the audition"),
    MistakeClass.PROTECTION: gettext_lazy("A mistake of game protection in the audition"),
    MistakeClass.PROCEDURE: gettext_lazy("A mistake of procedure in the audition"),
    MistakeClass.CALL: gettext_lazy("A wrong or missing call in the audition"),
    MistakeClass.METHOD: gettext_lazy("A payout in the wrong chips in the audition"),
}
SPEEDS: dict[int | None, StrOrPromise] = {
    None: gettext_lazy("Only the time limit"),
    200: gettext_lazy("Within twice the target times"),
    150: gettext_lazy("Within 1.5 times the target times"),
    100: gettext_lazy("Within the target times"),
}


def fatal_mistakes(terms: Terms) -> list[StrOrPromise]:
    found = [FATAL_GROUPS[group] for group in terms.fatal_groups]
    found += [FATAL_FAULTS[fault] for fault in terms.fatal_faults]
    return [*found, _("An audition left unfinished")] if terms.fatal_faults else found


def reasons(terms: Terms, result: Json) -> list[str]:
    """Why a sitting failed."""
    return [_reason(Failure(failure), terms, result) for failure in result["failures"]]


def _reason(failure: Failure, terms: Terms, result: Json) -> str:
    audition, mark = result["audition"], terms.pass_percent
    match failure:
        case Failure.QUESTIONS:
            text = _("The questions scored %(percent)s%%, and the pass mark is %(mark)s%%.")
            return text % {"percent": result["questions_percent"], "mark": mark}
        case Failure.AUDITION:
            text = _("The audition scored %(percent)s%%, and the pass mark is %(mark)s%%.")
            return text % {"percent": audition["percent"], "mark": mark}
        case Failure.MONEY:
            text = _(
                "Stakes settled rightly came to %(percent)s%%, and the pass mark is %(mark)s%%."
            )
            return text % {"percent": audition["money_percent"], "mark": mark}
        case Failure.FATAL_ANSWER:
            text = _("Missed questions that fail the exam outright: %(numbers)s.")
            return text % {"numbers": list_text(result["fatal_questions"])}
        case Failure.FATAL_MOVE:
            made = list_text(FATAL_FAULTS[fault] for fault in audition["fatal"])
            return _("This fails the exam outright: %(mistakes)s.") % {"mistakes": made}
        case Failure.UNDEALT:
            return _("The audition was left unfinished, which fails the exam outright.")
        case Failure.SLOW_ANSWERS:
            return _("Fewer than half of the right answers came in the time allowed.")
        case Failure.SLOW_DEALING:
            text = _("The pace was %(pace)s rounds an hour, and the standard is %(least)s.")
            least = audition["least_rounds_an_hour"]
            return text % {"pace": audition["rounds_an_hour"], "least": least}
        case Failure.NOTHING_MARKED if result.get("is_broken_off"):
            return _("The exam was broken off, as its rules could not be read. It uses no attempt.")
        case Failure.NOTHING_MARKED:
            return _(
                "Every question was withdrawn, so there was nothing to mark. It uses no attempt."
            )


def terms_context(stored: Json, to_sit_under: RuleVersion | None = None) -> dict[str, object]:
    """For school/exams/terms.html."""
    terms = Terms.from_json(stored)
    if to_sit_under and to_sit_under.is_readable:
        terms = terms.under(to_sit_under.house.rules)
    return {"terms": terms, "speed": SPEEDS[terms.time_percent], "fatal": fatal_mistakes(terms)}
