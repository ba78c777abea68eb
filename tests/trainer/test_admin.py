from pytest_django.asserts import assertContains

ATTEMPTS = "/admin/trainer/attempt/"


def test_an_admin_reads_attempts_and_cannot_touch_them(learner, admin, sign_in):
    attempt = learner.ask({"25": 1})
    learner.type(attempt, "30")
    client = sign_in(admin)

    assertContains(client.get(ATTEMPTS), "37.5")
    assertContains(client.get(f"{ATTEMPTS}{attempt.pk}/change/"), "other_odds")
    for path in ("add/", f"{attempt.pk}/change/", f"{attempt.pk}/delete/"):
        assert client.post(ATTEMPTS + path, {"post": "yes"}).status_code == 403


def test_the_key_of_an_open_question_is_kept_from_admins_too(learner, admin, sign_in):
    attempt = learner.ask({"25": 1})
    client = sign_in(admin)

    assertContains(client.get(ATTEMPTS), "0 drill attempts")
    assert client.get(f"{ATTEMPTS}{attempt.pk}/change/").status_code == 302
