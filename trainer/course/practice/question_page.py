"""The page of any mode: an answer comes in, and its verdict goes back with the next question."""

from random import Random
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django_htmx.http import retarget
from django_htmx.middleware import HtmxDetails

from tables.lib.sent import whole_number
from trainer.drills.answers import Reply, UnreadableError
from trainer.drills.skills.lessons import is_written
from trainer.models import Attempt

from ..arrivals import arrival_of
from ..material import kinds_for_exams
from .asking import Submitted, find_attempt, is_still_asked, note_shown_again, open_attempt, submit
from .attempt_words import Answered, Asked
from .misheard import mark_misheard, may_be_misheard
from .modes import Mode
from .speech import HEARD, read_answer
from .timing import longest_answer

# What a page that is reached by a redirect is told in its address.
_NOTICES = {"repeated": "was_repeated", "withdrawn": "was_withdrawn", "late": "was_late"}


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
            attempt = self._attempt(self.request.POST.get("attempt", ""))
            if attempt is None:
                raise Http404
            last = Answered(attempt)
            return self._misheard(last) if "misheard" in self.request.POST else self._answer(last)
        attempt = self._attempt(self.request.GET.get("after", ""))
        note_shown_again(self.mode)
        notices = {notice: name in self.request.GET for name, notice in _NOTICES.items()}
        return self._show(Answered(attempt) if attempt else None, notices)

    def _attempt(self, sent: str) -> Attempt | None:
        number = whole_number(sent)
        attempt = find_attempt(self.mode, number) if number else None
        was_marked = attempt and is_written(attempt.skill) and not attempt.is_open
        return None if attempt and was_marked and attempt.kind in kinds_for_exams() else attempt

    def _answer(self, last: Answered) -> HttpResponse:
        attempt, asked, sent = last.attempt, last.asked, dict(self.request.POST.lists())
        takes_answer = attempt.is_open and not self.mode.is_over_at(arrival_of(self.request))
        was_withdrawn = takes_answer and not is_still_asked(self.mode, attempt)
        try:
            reply = read_answer(asked.skill, asked.posed.form, sent, attempt.key)
        except UnreadableError as error:
            if takes_answer and not was_withdrawn:
                return self._ask_again(str(error))
            reply = None
        submitted = Submitted(is_first=False)
        if reply and takes_answer and not was_withdrawn:
            submitted = self._submit(last, reply)
            was_withdrawn = attempt.is_open
        # The answer that stands, sent once more, is no second try.
        was_repeated = not attempt.is_open and (reply is None or reply.value != attempt.answer)
        if not HtmxDetails(self.request):
            return redirect(
                self._address(after=attempt.pk, repeated=was_repeated, withdrawn=was_withdrawn)
            )
        told = {
            "was_repeated": was_repeated,
            "was_withdrawn": was_withdrawn,
            "new_level": submitted.new_level,
        }
        return self._show(last, told, just_graded=attempt if submitted.is_first else None)

    def _submit(self, last: Answered, reply: Reply) -> Submitted:
        sent = self.request.POST
        # An answer that is tapped after "Say it again" has lost that time too.
        hearing = whole_number(sent.get("hearing", "")) if last.asked.says else None
        return submit(
            self.mode,
            last.attempt,
            reply,
            whole_number(sent.get("on_screen", "")),
            arrival_of(self.request),
            is_spoken=HEARD in sent,
            hearing=hearing or 0,
        )

    def _misheard(self, last: Answered) -> HttpResponse:
        mark_misheard(self.mode.trainee, last.attempt)
        was_late = last.attempt.misheard_at is None
        if not HtmxDetails(self.request):
            return redirect(self._address(after=last.attempt.pk, late=was_late))
        return self._show(last, {"was_late": was_late})

    def _ask_again(self, message: str) -> HttpResponse:
        if HtmxDetails(self.request):
            return ask_again(message)
        return self._show(None, {"error": message, "typed": self.request.POST.get("answer", "")})

    def _address(self, **extra: int) -> str:
        query = self.request.GET.copy()
        for name in ("after", *_NOTICES):
            query.pop(name, None)
        query.update({name: str(int(value)) for name, value in extra.items() if value})
        return f"{self.request.path}?{query.urlencode()}"

    def _show(
        self, last: Answered | None, told: dict[str, Any], just_graded: Attempt | None = None
    ) -> HttpResponse:
        mode, trainee = self.mode, self.mode.trainee
        last = None if last and last.attempt.is_open else last
        is_stopped = bool(last and last.attempt.is_faulty and mode.stops_at_a_miss)
        attempt = open_attempt(mode, Random(), is_timed=not is_stopped, just_graded=just_graded)
        asked = Asked.of(attempt) if attempt else None
        is_fragment = bool(HtmxDetails(self.request))
        context = {
            **self.context,
            **told,
            "frame": f"trainer/practice/{'fragment' if is_fragment else 'page'}.html",
            "is_fragment": is_fragment,
            "address": self._address(),
            "mode": mode,
            "rule_set": trainee.rule_set,
            "asked": asked,
            "says": asked and asked.says,
            "longest_answer": asked and longest_answer(trainee.goal(asked.skill)),
            "last": last,
            "is_stopped": is_stopped,
            "may_be_misheard": last
            and is_stopped
            and may_be_misheard(trainee.standing(last.asked.skill), last.attempt),
        }
        return render(self.request, self.template, context)
