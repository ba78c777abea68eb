"""Removed trainees, archived classes, and what asks before it destroys."""

import html
import re

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from tests.casino.every_route import routes
from tests.trainer.school.exams.candidates import set_exam
from tests.trainer.school.overview.classes import enrol, set_overdue
from trainer.school.links import Source, activation_path
from trainer.school.models import Certificate, ClassroomHours, Completion, Enrolment
from trainer.school.records.signing import log_hours

# What an archived class still lets its instructor post.
STILL_ALLOWED = {"class_settings", "remove_trainee", "activation_sheet"}
STILL_ALLOWED |= {"team_add", "team_remove", "hand_over", "save_plan"}


def follow(client, page, words):
    href = re.search(rf'<a [^>]*href="([^"#]+)[^>]*>{words}', page.text)[1]
    return client.get(html.unescape(href))


@pytest.fixture
def change(teacher, school_class):
    url = reverse("school:class_settings", args=[school_class.pk])
    return lambda action, **more: teacher.post(url, {"action": action, **more}, follow=True)


@pytest.mark.parametrize("is_archived", [False, True])
def test_a_removed_trainees_certificate_is_reached_and_revoked(
    certificate, teacher, enrolment, change, is_archived
):
    teacher.post(reverse("school:remove_trainee", args=[enrolment.pk]))
    if is_archived:
        change("archive")
    page = teacher.get(reverse("school:class", args=[enrolment.school_class_id]))
    page = follow(teacher, follow(teacher, page, "Former trainees"), "Certificates")
    teacher.post(re.search(r'action="([^"]+/revoke/)"', page.text)[1], {"reason": "Dismissed"})
    assert Certificate.objects.get().status == "revoked"


def test_an_archived_class_refuses_every_post_that_is_new_work(
    record_test, issue, teacher, enrolment, school_class, change
):
    record_test()
    values = {
        "class_id": school_class.pk,
        "enrolment_id": enrolment.pk,
        "entry_id": 1,
        "item": "deal",
        "exam_id": set_exam(school_class).pk,
        "assignment_id": set_overdue(school_class, "hand-total").pk,
    }
    change("archive")

    def stored():
        models = apps.get_app_config("school").get_models()
        return [list(model.objects.order_by("pk").values()) for model in models]

    before, refused = stored(), set()
    # The pages for a class's material, in a namespace of their own, are tested with it.
    for full_name, parameters in routes():
        namespace, _, name = full_name.rpartition(":")
        is_of_a_class = namespace == "school" and {"class_id", "enrolment_id"} & {*parameters}
        if is_of_a_class and name not in {*STILL_ALLOWED, "certificates"}:
            url = reverse(full_name, kwargs={key: values[key] for key in parameters})
            page = teacher.post(url, follow=True)
            if page.status_code != 405:
                assert "Reopen the class first" in page.text, name
                refused.add(name)
    sheet = teacher.get(reverse("school:activation_sheet", args=[school_class.pk]), follow=True)
    assert "Reopen the class first" in sheet.text
    assert refused >= {"reset_trainee", "roster", "assign_skill", "exam_open", "hours", "sign_off"}
    issue(exams=str(values["exam_id"]), reason="Late")
    for action in ("adopt", "renew", "open"):
        assert "Reopen the class first" in change(action, token=school_class.join_token).text
    assert stored() == before


def test_an_archived_class_offers_no_new_work_and_reopens_as_it_was(
    teacher, enrolment, school_class, change
):
    exam = set_exam(school_class)
    set_overdue(school_class, "hand-total")
    urls = [reverse("school:exam", args=[school_class.pk, exam.pk])] + [
        reverse(f"school:{name}", args=[school_class.pk])
        for name in ("exams", "people", "assignments", "hours")
    ]
    offers = [">Open<", "can start it now", "Set an exam", "Import a roster", "Assign a skill"]
    offers += ["Log a lesson", "Overdue", "Password link"]

    def offered():
        text = "".join(teacher.get(url).text for url in urls)
        return [words for words in offers if words in text]

    change("archive")
    assert offered() == []
    behind = teacher.get(reverse("school:class", args=[school_class.pk]), {"show": "behind"})
    assert behind.context["rows"] == []
    change("restore")
    assert offered() == offers


@pytest.mark.parametrize("ending", ["removal", "archiving"])
def test_a_link_that_the_instructor_kept_ends_with_their_teaching(
    teacher, client, enrolment, change, ending
):
    slip = teacher.post(reverse("school:reset_trainee", args=[enrolment.pk]))
    [(_account, kept)] = slip.context["slips"]
    from_an_admin = activation_path(enrolment.user, Source.ADMIN)

    def asks_for_a_password(link):
        return 'type="password"' in client.get(link, follow=True).text

    assert asks_for_a_password(kept)
    if ending == "removal":
        teacher.post(reverse("school:remove_trainee", args=[enrolment.pk]))
    else:
        change("archive")
    assert not asks_for_a_password(kept)
    assert asks_for_a_password(from_an_admin)


def test_removing_hours_asks_first_and_says_whose(teacher, instructor, enrolment, school_class):
    enrol(school_class, "h7", "山田 花子")
    everyone, today = Enrolment.objects.all(), timezone.localdate()
    log_hours(instructor, everyone, today, 90, "Chips")
    log_hours(instructor, everyone, today, 30, "Shuffles")
    listed = teacher.get(reverse("school:hours", args=[school_class.pk]))
    assert "record of 1 trainee" in follow(teacher, listed, "Remove<").text
    asked = follow(teacher, listed, "Remove this lesson")
    assert all(words in asked.text for words in ("records of 2 trainees", "山田 花子", "Chips"))
    assert ClassroomHours.objects.count() == 4
    entries = re.search(r'name="entry" value="([^"]+)"', asked.text)[1]
    teacher.post(asked.request["PATH_INFO"], {"entry": entries})
    assert [each.topic for each in ClassroomHours.objects.all()] == ["Shuffles"] * 2
    assert follow(teacher, listed, "Remove this lesson").status_code == 302


def test_deleting_an_assignment_says_who_has_met_it(teacher, enrolment, school_class):
    assignment = set_overdue(school_class, "hand-total")
    url = reverse("school:delete_assignment", args=[school_class.pk, assignment.pk])
    assert "met it" not in teacher.get(url).text
    Completion.objects.create(
        assignment=assignment, user=enrolment.user, rule_version=enrolment.school_class.rule_version
    )
    assert "1 trainee has met it" in teacher.get(url).text
