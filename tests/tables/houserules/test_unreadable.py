import pytest
from django.urls import reverse

from tables.houserules.versions import save_version
from tests.fixtures import damage, house_with
from tests.trainer.learner import Learner
from tests.trainer.school.teaching.writing import Screen
from trainer.school.classes.founding import found_class
from trainer.school.models import Enrolment
from trainer.school.overview.answers import answers_sheet


@pytest.mark.parametrize("document", [{"decks": "many"}, [], "text", {"chips": [None]}])
def test_the_other_rules_are_still_offered(make_rule_set, instructor, sign_in, document):
    broken, sound = make_rule_set("Broken"), make_rule_set("Sound")
    damage(broken.current, document)
    client = sign_in(instructor)
    home = client.get("/trainer/")
    assert f'"/trainer/{sound.pk}/"' in home.text and f'"/trainer/{broken.pk}/"' not in home.text
    assert "Broken, version 1" in home.text
    assert client.get("/rules/").context["version"] == sound.current
    for name in ("school:new_class", "tables:new_private", "trainer:class_tables"):
        screen = Screen(client, reverse(name))
        assert "Sound" in screen.page.text and "Broken" not in screen.page.text
        refused = screen.save({"name": "Mine", "rule_set": broken.pk})
        assert "rule_set" in refused.context["form"].errors


@pytest.mark.sample(1)
@pytest.mark.parametrize("has_an_earlier_version", [True, False])
def test_they_are_mended_in_the_editor_and_a_class_adopts_that(
    make_rule_set, admin, alice, sign_in, has_an_earlier_version
):
    rule_set = make_rule_set(max_bet="400")
    if has_an_earlier_version:
        rule_set.newest = save_version(rule_set, house_with(max_bet="300"))
    school_class = found_class("Spring", admin, rule_set, on_a_copy=False)
    Enrolment.objects.create(school_class=school_class, user=alice)
    damage(rule_set.current, {"decks": "many"})
    boss, trainee, course = sign_in(admin), sign_in(alice), f"/trainer/{rule_set.pk}/"
    edit = reverse("houserules:edit", args=[rule_set.pk])
    assert edit in boss.get(course).text and "Ask an admin" in trainee.get(course).text

    editor = Screen(boss, edit)
    assert ("rules of version 1" in editor.page.text) == has_an_earlier_version
    review = editor.save().context["review"]
    assert editor.save({"publish": review.fingerprint}).status_code == 302
    rule_set.refresh_from_db()
    assert rule_set.current.house.limits.most == (40_000 if has_an_earlier_version else 50_000)

    assert "newer version" in trainee.get(course).text
    settings = Screen(boss, reverse("school:class_settings", args=[school_class.pk]))
    settings.save({"action": "adopt"})
    assert trainee.get(course).status_code == 200


def test_answers_under_a_damaged_version_hold_nothing_up_once_it_is_replaced(
    make_rule_set, instructor, alice, sign_in
):
    rule_set = make_rule_set()
    school_class = found_class("Spring", instructor, rule_set, on_a_copy=False)
    enrolment = Enrolment.objects.create(school_class=school_class, user=alice)
    learner, teacher = Learner(alice, sign_in(alice), rule_set), sign_in(instructor)
    learner.go_to("drill", "hand-total")
    learner.answer(right=False)
    learner.page()
    damage(rule_set.current, {"decks": "many"})
    school_class.rule_version = save_version(rule_set, house_with())
    school_class.save()
    pages = [learner.page(), *map(learner.go_to, ("mistakes", "review", "progress", "seat"))]
    pages.append(teacher.get(reverse("school:class", args=[school_class.pk])))
    for name in ("trainee", "missed", "record"):
        pages.append(teacher.get(reverse(f"school:{name}", args=[enrolment.pk])))
    assert [page.status_code for page in pages] == [200] * len(pages)
    ((row,),) = answers_sheet(school_class).batches
    assert "These rules cannot be read" in row and "No" in row
