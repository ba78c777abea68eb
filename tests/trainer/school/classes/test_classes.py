import pytest
from django.urls import reverse
from django.utils import timezone

from tables.houserules.models import RuleSet
from tables.houserules.versions import save_version
from tests.fixtures import house_with
from trainer.course.trainee import Trainee
from trainer.models import Attempt, Shift, Target
from trainer.school.classes.founding import found_class
from trainer.school.models import Enrolment, SchoolClass


def change(client, school_class, action, **fields):
    url = reverse("school:class_settings", args=[school_class.pk])
    response = client.post(url, {"action": action, **fields})
    school_class.refresh_from_db()
    return response


def link(school_class):
    return reverse("school:join", args=[school_class.join_token])


@pytest.fixture
def on_a_copy(instructor, make_rule_set):
    return found_class("Night school", instructor, make_rule_set(), on_a_copy=True)


def test_a_form_sent_twice_makes_one_class_and_one_copy(instructor, sign_in, make_rule_set):
    source, client = make_rule_set("Spring"), sign_in(instructor)
    Target.objects.create(rule_set=source, skill="hand-total", percent=95, milliseconds=3000)
    for _ in range(2):
        client.post(
            "/school/classes/new/", {"name": "Spring", "rule_set": source.pk, "on_a_copy": 1}
        )
    copy = SchoolClass.objects.get().rule_set
    assert (copy.name, copy.owner) == ("Spring (2)", instructor)
    assert copy.current.house == source.current.house
    assert sorted(Target.objects.values_list("rule_set", flat=True)) == [source.pk, copy.pk]
    assert list(RuleSet.objects.offered()) == [source]


def test_a_copy_is_for_its_owner_and_admins(on_a_copy, other_instructor, admin, alice, sign_in):
    pk, member = on_a_copy.rule_set_id, sign_in(alice)
    owner, other, boss = map(sign_in, (on_a_copy.instructor, other_instructor, admin))
    Enrolment.objects.create(school_class=on_a_copy, user=alice)
    for name in ("houserules:versions", "trainer:teaching:targets", "trainer:teaching:exercises"):
        codes = [c.get(reverse(name, args=[pk])).status_code for c in (owner, boss, other, member)]
        assert codes == [200, 200, 404, 403]
    edit = reverse("houserules:edit", args=[pk])
    assert [c.post(edit, {"keep": 1}).status_code for c in (owner, other)] == [302, 404]
    assert owner.get(reverse("houserules:versions", args=[pk])).context["drafts"]
    assert owner.get(reverse("houserules:edit", args=[pk - 1])).status_code == 403
    other.post("/school/classes/new/", {"name": "Mine", "rule_set": pk})
    assert SchoolClass.objects.count() == 1


def test_a_copys_course_opens_for_members_only(on_a_copy, alice, sign_in):
    client, url = sign_in(alice), reverse("trainer:course", args=[on_a_copy.rule_set_id])
    assert client.get(url).status_code == 404
    assert "Night school" not in client.get("/trainer/").text
    Enrolment.objects.create(school_class=on_a_copy, user=alice)
    assert client.get(url).status_code == 200
    assert "Night school" in client.get("/trainer/").text
    Enrolment.objects.update(left_at=timezone.now())
    assert client.get(url).status_code == 404


def test_a_class_keeps_its_version_until_it_adopts(enrolment, school_class, sign_in, bob):
    rule_set, first = school_class.rule_set, school_class.rule_version
    second = save_version(rule_set, house_with(decks=2))
    client, teacher = sign_in(enrolment.user), sign_in(school_class.instructor)
    page = client.get(reverse("trainer:drill", args=[rule_set.pk, "hand-total"]))
    assert "The rules have changed" not in page.text
    choices = {"mode": "guided", "players": 1, "rounds": 1, "crowd": "mixed", "incident_percent": 0}
    client.post(reverse("trainer:seat", args=[rule_set.pk]), choices)
    assert Attempt.objects.get().rule_version == Shift.objects.get().rule_version == first
    rule_set.refresh_from_db()
    assert Trainee(bob.pk, rule_set).version == second
    assert teacher.get(f"/school/classes/{school_class.pk}/settings/").context["newer"].changes
    change(teacher, school_class, "adopt", version=first.pk)
    assert school_class.rule_version == first
    change(teacher, school_class, "adopt", version=second.pk)
    assert Trainee(enrolment.user_id, rule_set).version == second


def test_the_latest_joined_running_class_decides(enrolment, school_class, instructor):
    rule_set = school_class.rule_set
    rule_set.newest = second = save_version(rule_set, house_with(decks=2))
    later = found_class("Later", instructor, rule_set, on_a_copy=False)
    Enrolment.objects.create(school_class=later, user=enrolment.user)
    assert Trainee(enrolment.user_id, rule_set).version == second
    SchoolClass.objects.filter(pk=later.pk).update(is_archived=True)
    assert Trainee(enrolment.user_id, rule_set).version.number == 1


def test_joining_takes_a_post_and_happens_once(school_class, client, alice):
    url = link(school_class)
    assert f"?next={url}" in client.get(url).text
    assert client.post(url).url.endswith(f"?next={url}")
    client.force_login(alice)
    assert "reset your password" in client.get(url).text
    assert not Enrolment.objects.exists()
    assert [client.post(url).url for _ in range(2)] == ["/school/"] * 2
    assert school_class.members.get().user == alice
    assert 'href="/school/"' in client.get("/tables/").text


def test_someone_removed_needs_a_new_link(enrolment, school_class, sign_in):
    client, old = sign_in(enrolment.user), link(school_class)
    Enrolment.objects.update(left_at=timezone.now())
    assert client.post(old).status_code == 403
    change(sign_in(school_class.instructor), school_class, "renew", token=school_class.join_token)
    assert client.post(old).status_code == 404
    client.post(link(school_class))
    assert school_class.members.get() == enrolment


@pytest.mark.parametrize(("shut", "undo"), [("close", "open"), ("archive", "restore")])
def test_a_shut_class_takes_nobody(school_class, sign_in, alice, shut, undo):
    teacher, client = sign_in(school_class.instructor), sign_in(alice)
    change(teacher, school_class, shut)
    assert client.post(link(school_class)).status_code == 403
    change(teacher, school_class, undo)
    assert client.post(link(school_class)).status_code == 302


def test_only_its_instructor_renames_a_class(school_class, other_instructor, sign_in):
    assert change(sign_in(other_instructor), school_class, "rename", name="X").status_code == 404
    teacher = sign_in(school_class.instructor)
    assert change(teacher, school_class, "rename", name=" ").context["form"].errors
    change(teacher, school_class, "rename", name="Autumn")
    assert school_class.name == "Autumn"
