"""The page of any mode: an answer comes in, and its verdict goes back with the next question."""

from random import Random
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django_htmx.http import retarget
from django_htmx.middleware import HtmxDetails

from tables.lib.sent import whole_number
from trainer.drills.answers import UnreadableError
from trainer.drills.course import all_skills
from trainer.drills.skills.house_questions import HouseQuestions
from trainer.models import Attempt

from ..arrivals import arrival_of
from ..material import kinds_for_exams
from .asking import is_still_asked, note_shown_again, open_attempt, submit
from .attempt_words import Answered, Asked
from .modes import Mode
from .timing import longest_answer


def ask_again(message: str) -> HttpResponse:
    """Only the message, so that what was typed or built stays as it is."""
    told = render_to_string("trainer/practice/ask_again.html", {"message": message}).strip()
    return retarget(HttpResponse(told), "#answer-errors")


class QuestionPage:
    """`template` extends trainer/practice/question_page.html."""

    def __init__(self, request: HttpRequest, mode: Mode, template: str, **context: Any) -> None:
        self.request, self.mode, self.template, self.context = request, mode, template, context

    def respond(self) -> HttpResponse:
        if self.request.method == "POST":
            return self._answer()
        last = self._attempt(self.request.GET.get("after", ""))
        last = None if last and last.is_open else last
        note_shown_again(self.mode)
        query = self.request.GET
        return self._show(
            last, was_repeated="repeated" in query, was_withdrawn="withdrawn" in query
        )

    def _attempt(self, number: str) -> Attempt | None:
        attempt = self.mode.trainee.attempts.filter(pk=whole_number(number) or 0).first()
        was_marked = attempt and attempt.skill == HouseQuestions.name and not attempt.is_open
        if attempt and was_marked and attempt.kind in kinds_for_exams():
            return None
        current = self.mode.trainee.version
        if attempt and attempt.rule_version_id == current.pk:
            # Its house has been read already.
            attempt.rule_version = current
        return attempt

    def _answer(self) -> HttpResponse:
        attempt = self._attempt(self.request.POST.get("attempt", ""))
        if attempt is None:
            raise Http404
        levels, arrived_at = self._levels(), arrival_of(self.request)
        takes_answer = attempt.is_open and not self.mode.is_over_at(arrived_at)
        was_withdrawn = takes_answer and not is_still_asked(self.mode, attempt)
        try:
            reply = Asked.of(attempt).posed.form.read(dict(self.request.POST.lists()))
        except UnreadableError as error:
            if takes_answer and not was_withdrawn:
                return self._ask_again(str(error))
            reply = None
        if reply and takes_answer and not was_withdrawn:
            on_screen = whole_number(self.request.POST.get("on_screen", ""))
            submit(self.mode, attempt, reply, on_screen, arrived_at)
            was_withdrawn = attempt.is_open
        # The answer that stands, sent once more, is no second try.
        was_repeated = not attempt.is_open and (reply is None or reply.value != attempt.answer)
        if not HtmxDetails(self.request):
            return redirect(
                self._address(after=attempt.pk, repeated=was_repeated, withdrawn=was_withdrawn)
            )
        reached = self._levels().get(attempt.skill, 1)
        new_level = reached if reached > levels.get(attempt.skill, 1) else None
        last = None if attempt.is_open else attempt
        return self._show(
            last, was_repeated=was_repeated, was_withdrawn=was_withdrawn, new_level=new_level
        )

    def _levels(self) -> dict[str, int]:
        trainee, skills = self.mode.trainee, all_skills()
        rows = (row for row in trainee.standings.values() if row.skill in skills)
        return {
            row.skill: trainee.keys.level_reached(skills[row.skill], row.levels) for row in rows
        }

    def _ask_again(self, message: str) -> HttpResponse:
        if HtmxDetails(self.request):
            return ask_again(message)
        return self._show(None, error=message, typed=self.request.POST.get("answer", ""))

    def _address(self, **extra: int) -> str:
        query = self.request.GET.copy()
        for name in ("after", "repeated", "withdrawn"):
            query.pop(name, None)
        query.update({name: str(int(value)) for name, value in extra.items() if value})
        return f"{self.request.path}?{query.urlencode()}"

    def _show(self, last: Attempt | None, **more: Any) -> HttpResponse:
        is_stopped = bool(last and not last.is_right and self.mode.stops_at_a_miss)
        attempt = open_attempt(self.mode, Random(), is_timed=not is_stopped)
        asked = Asked.of(attempt) if attempt else None
        is_fragment = bool(HtmxDetails(self.request))
        context = {
            **self.context,
            **more,
            "frame": f"trainer/practice/{'fragment' if is_fragment else 'page'}.html",
            "address": self._address(),
            "mode": self.mode,
            "rule_set": self.mode.trainee.rule_set,
            "asked": asked,
            "longest_answer": asked and longest_answer(self.mode.trainee.goal(asked.skill)),
            "last": last and Answered(last),
            "is_stopped": is_stopped,
        }
        return render(self.request, self.template, context)
