import pytest
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from tests.trainer.pages import words
from tests.trainer.questions import YEN
from trainer.models import Attempt


def test_the_school_is_for_signed_in_users(client, trainee):
    for url in ("/trainer/", trainee.url):
        assertRedirects(client.get(url), f"/accounts/login/?next={url}")


def test_home_offers_every_rule_set(trainee, trainee_under):
    other = trainee_under(name="Six to five", blackjack_pays="6:5")
    page = trainee.client.get("/trainer/")

    assert "Six to five Blackjack pays 6:5 Bets run from 5 to 500." in words(page)
    assertContains(page, trainee.url)
    assertContains(page, other.url)


def test_without_rule_sets_only_an_admin_is_invited_to_create_one(sign_in, alice, admin):
    page = sign_in(alice).get("/trainer/")

    assertContains(page, "There are no rule sets")
    assertNotContains(page, "Create a rule set")
    assertContains(sign_in(admin).get("/trainer/"), "Create a rule set")


def test_an_unknown_rule_set_or_skill_is_not_found(trainee):
    for url in (f"/trainer/{10**30}/blackjack-payout/", f"/trainer/{trainee.rule_set.pk}/craps/"):
        assert trainee.client.get(url).status_code == 404


def test_a_question_shows_the_chips_and_what_is_asked(trainee):
    trainee.ask({"25": 3, "2.5": 1})
    page = trainee.page()

    assertContains(page, '<chip-stack spread chips="25*3 2.5">')
    assertContains(page, 'class="card rA', count=1)
    assert "Blackjack pays 3:2 Round down to a multiple of 0.50." in words(page)
    assert "3 chips of 25. 1 chip of 2.50. Winnings, without the stake" in words(page)


@pytest.mark.parametrize(("odds", "is_told"), [("6:5", True), ("2:1", False)])
def test_the_rounding_rule_is_given_where_it_can_matter(trainee_under, odds, is_told):
    page = trainee_under(blackjack_pays=odds, rounding="up", **YEN).page()

    assert ("Round up to a multiple of 100." in words(page)) is is_told


def test_neither_key_nor_total_is_in_the_page_before_the_answer(trainee_under):
    trainee = trainee_under(**YEN)
    attempt = trainee.ask({"100000": 3, "5000": 1, "100": 2})
    pages = [trainee.page(), trainee.page(after=attempt.pk), trainee.answer(attempt, "?")]
    pages.append(trainee.answer(attempt, "?", htmx=False))

    for page in pages:
        for secret in ("457800", "305200"):
            assert secret not in page.text.replace(",", "")
    assert "457,800" in words(trainee.answer(attempt, "1"))


def test_reloading_keeps_the_question_and_its_clock(trainee):
    attempt = trainee.ask({"25": 3})

    assertContains(trainee.page(), 'chips="25*3"')
    assert Attempt.objects.get().asked_at == attempt.asked_at


def test_each_rule_set_has_its_own_open_question(trainee, trainee_under):
    trainee.ask({"25": 3})

    assert trainee_under(name="Other").ask({"5": 2}).key == "15"
    assert trainee.open_attempt().key == "112.5"
