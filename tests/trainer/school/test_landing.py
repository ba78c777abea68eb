from pytest_django.asserts import assertContains, assertNotContains

from tables.houserules.models import RuleSet
from tests.accounts import PASSWORD


def test_a_trainee_signs_in_to_what_is_due_and_a_player_to_the_tables(client, enrolment, bob):
    def landing(username):
        return client.post("/accounts/login/", {"username": username, "password": PASSWORD}).url

    assert (landing("alice"), landing("bob")) == ("/school/", "/tables/")


def test_a_class_table_can_use_ones_own_copy_and_nobody_elses(
    sign_in, school_class, instructor, other_instructor
):
    RuleSet.objects.update(owner=instructor)

    assertContains(sign_in(instructor).get("/trainer/class-tables/"), "Rules of Spring intake")
    assertNotContains(sign_in(other_instructor).get("/trainer/class-tables/"), "Spring intake")
