"""A trainee who sits an exam by HTTP, and looks up keys in the database."""

from django.urls import reverse

from tests.trainer.replies import near_misses, sent_for
from tests.trainer.shifts.dealers import Dealer, right_moves
from trainer.school.exams import as_attempts
from trainer.school.exams.terms import Section, Terms
from trainer.school.models import Exam, Sitting

SECTIONS = (Section("hand-total", 1, 2), Section("blackjack-payout", 1, 2))


def set_exam(school_class, sections=SECTIONS, audition=None, attempts=2, **more):
    terms = Terms(sections, audition, **{"minutes": 10, "pass_percent": 75, **more})
    return Exam.objects.create(
        school_class=school_class,
        title="Week one",
        terms=terms.to_json(),
        attempts_allowed=attempts,
        is_open=True,
    )


class Candidate:
    def __init__(self, client, enrolment):
        self.client, self.enrolment = client, enrolment

    @property
    def sitting(self):
        return Sitting.objects.filter(enrolment=self.enrolment).latest("pk")

    def url(self, name="sitting"):
        return reverse(f"school:{name}", args=[self.sitting.pk])

    def start(self, exam, number=1):
        url = reverse("school:exam_start", args=[exam.pk])
        return self.client.post(url, {"number": number}, follow=True)

    def reply(self, right=True, number=None):
        sitting = self.sitting
        wanted = {"number": number} if number else {"answered_at": None}
        question = sitting.questions.filter(**wanted).first()
        form = as_attempts.asked(sitting, question).posed.form
        value = question.key if right else near_misses(form, question.key)[0]
        return {"attempt": question.number, **sent_for(form, value)}

    def send(self, data):
        return self.client.post(self.url(), data, headers={"HX-Request": "true"})

    def answer(self, *verdicts):
        return [self.send(self.reply(right)) for right in verdicts][-1]

    def take_the_seat(self):
        self.client.post(self.url("sitting_audition"))
        return Dealer(self.client, self.sitting.shift)

    def result(self):
        return self.client.get(self.url("sitting_result"))


def deal_a_round(dealer):
    return dealer.make(*right_moves(dealer.shift))
