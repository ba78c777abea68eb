"""A manager who changes the rules, and dealers who are briefed, through the pages."""

from django.urls import reverse

from tables.houserules.versions import save_version
from tests.fixtures import house_with
from tests.pages import HTMX
from tests.trainer.replies import near_misses, sent_for
from tests.trainer.school.coursework import day
from trainer.school.briefings import taking
from trainer.school.briefings.outstanding import open_to, outstanding
from trainer.school.briefings.shown import worked

SIX_TO_FIVE, HITS = {"blackjack_pays": "6:5"}, {"dealer_hits_soft_17": True}


def publish(school_class, **settings):
    version = save_version(school_class.rule_set, house_with(**settings))
    school_class.rule_set.refresh_from_db()
    return version


def decide(client, school_class, action, version, **more):
    address = reverse("school:class_settings", args=[school_class.pk])
    response = client.post(address, {"action": action, "version": version.pk, **more}, follow=True)
    school_class.refresh_from_db()
    return response


class Manager:
    def __init__(self, client, school_class):
        self.client, self.school_class = client, school_class

    def decide(self, action, version, **more):
        return decide(self.client, self.school_class, action, version, **more)

    def adopt(self, **settings):
        version = publish(self.school_class, **settings)
        self.decide("adopt", version)
        assert self.school_class.rule_version == version
        return version

    def schedule(self, days, **settings):
        version = publish(self.school_class, **settings)
        self.decide("schedule", version, day=day(days))
        return version


def owed_by(enrolment):
    """The numbers of each briefing's two versions, and whether it is in force."""
    duties = outstanding().filter(enrolment=enrolment).order_by("-is_in_force")
    fields = ("briefing__before__number", "briefing__after__number", "is_in_force")
    return list(duties.values_list(*fields))


class Dealer:
    """Looks up the keys in the database."""

    def __init__(self, client, user):
        self.client, self.user, self.briefing = client, user, None

    def address(self, name="briefing"):
        return reverse(f"school:{name}", args=[self.briefing.pk])

    def start(self, number=1, briefing=None):
        self.briefing = briefing or open_to(self.user.pk).first().briefing
        return self.client.post(self.address(), {"acknowledge": "on", "number": number})

    @property
    def question(self):
        return taking.open_question(self.briefing)

    def answer(self, right=True, question=None, headers=HTMX):
        question = question or self.question
        form = worked(self.briefing, question).asked.posed.form
        value = question.key if right else near_misses(form, question.key)[0]
        sent = {"attempt": question.pk, **sent_for(form, value)}
        return self.client.post(self.address("briefing_questions"), sent, headers=headers)

    def finish(self, misses=0):
        for place in range(self.question.attempt.questions.filter(answered_at=None).count()):
            response = self.answer(right=place >= misses)
        self.briefing.refresh_from_db()
        return response

    def take(self):
        self.start()
        self.finish()
        assert self.briefing.passed_at
