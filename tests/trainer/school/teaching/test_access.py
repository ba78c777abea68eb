import pytest

from trainer.models import HouseQuestion

PAGES = [
    "",
    "targets/",
    "questions/",
    "questions/new/",
    "questions/{}/",
    "questions/{}/delete/",
    "worksheet/",
]


@pytest.fixture
def question(rule_set, instructor):
    version = {"text": "Tips?", "right": "Box", "wrong": ["Pocket"], "why": "Pooled."}
    return HouseQuestion.objects.create(
        rule_set=rule_set, versions={"en": version}, saved_by=instructor
    )


def test_instructors_read_the_houses_material_and_admins_write_it(
    teach, question, teacher, sign_in, instructor, alice, client
):
    reader, player = sign_in(instructor), sign_in(alice)
    for page in PAGES:
        path = teach + page.format(question.pk)
        assert teacher.get(path).status_code == 200
        assert reader.get(path).status_code == (403 if page.count("/") > 1 else 200)
        assert (player.get(path).status_code, player.post(path).status_code) == (403, 403)
        assert "next=" in client.post(path).url
    assert HouseQuestion.objects.count() == 1


def test_a_question_is_not_found_under_another_rule_set(question, teacher, make_rule_set):
    path = f"/trainer/{make_rule_set('Other').pk}/teach/questions/{question.pk}/"
    assert teacher.post(path).status_code == teacher.post(f"{path}delete/").status_code == 404
