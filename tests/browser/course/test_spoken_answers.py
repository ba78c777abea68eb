import pytest
from playwright.sync_api import expect

from tables.houserules.versions import create_rule_set
from tests.browser.access import assert_accessible
from tests.browser.microphone import DOUBT, HEAR, Microphone, ScriptedMicrophone, heard
from tests.browser.question_page import QuestionPage, until_seen
from tests.trainer.houses import HOUSES
from tests.voices import needs_voice
from trainer.models import Attempt, SkillStanding


@pytest.fixture
def phone(new_page, alice):
    return new_page(user=alice, width=390, height=700, touch=True)


def open_drill(page, microphone, path):
    page.goto(f"/trainer/{create_rule_set('Rules', HOUSES['classic']).pk}/{path}")
    until_seen(page)
    microphone.switch_on()


def waiting():
    return Attempt.objects.filter(answered_at=None).latest("pk")


def number(said):
    return heard(said, total=said, amounts=[said])


def test_totals_aloud_with_doubt_a_miss_and_a_mishearing(phone, monkeypatch):
    microphone, drill = ScriptedMicrophone(phone, monkeypatch), QuestionPage(phone, by_touch=True)
    open_drill(phone, microphone, "hand-total/")
    expect(phone.locator(".keypad")).to_be_hidden()
    expect(microphone.switch).to_be_in_viewport(ratio=1)

    first = waiting()
    microphone.say(DOUBT)
    microphone.say(heard("70", amounts=["70"]))
    expect(phone.locator("#answer-errors")).to_contain_text("Say it again")
    with phone.expect_request("**/hand-total/*") as sent:
        microphone.say(number(first.key))
    expect(phone.locator("#verdict.right")).to_be_visible()
    first.refresh_from_db()
    assert first.is_spoken and int(sent.value.post_data_json["hearing"]) > 0

    until_seen(phone)
    microphone.say(number("29"))
    expect(phone.locator("#missed")).to_contain_text("Heard: 29")
    until_seen(phone)
    assert_accessible(phone)
    third = waiting()
    microphone.say(number("28"))
    phone.get_by_role("button", name="I was misheard").tap()
    expect(phone.locator("#verdict")).to_contain_text("Marked as misheard")
    drill.expect_question(third.pk)

    phone.locator("#id_answer").tap()
    for digit in third.key:
        phone.locator(f'[data-types="{digit}"]').tap()
    phone.locator(".check").tap()
    expect(phone.locator("#score")).to_contain_text("2 of 2 right")
    expect(phone.locator(".keypad")).to_be_hidden()


@pytest.mark.long
def test_speech_that_began_before_a_question_never_answers_it(phone, monkeypatch):
    microphone, drill = ScriptedMicrophone(phone, monkeypatch), QuestionPage(phone, by_touch=True)
    held = []
    open_drill(phone, microphone, "calls/")
    phone.route(HEAR, lambda route: held.append(route))
    with phone.expect_request(HEAR):
        microphone.start_saying(DOUBT)
    phone.locator(f'.option[value="{waiting().key}"]').tap()
    expect(phone.locator("#verdict.right")).to_be_visible()
    second = waiting()
    drill.expect_question(second.pk)

    wrong = next(call for call in second.given["options"] if call != second.key)
    held.pop().fulfill(json=heard("Late", call=wrong))
    microphone.wait_for_answer()
    with phone.expect_request(HEAR):
        microphone.start_saying(DOUBT)
    expect(microphone.panel).to_have_attribute("data-says", "hearing")
    held.pop().fulfill(json=heard("In time", call=second.key))
    expect(phone.locator("#score")).to_contain_text("2 of 2 right")


@pytest.mark.long
def test_chips_that_are_counted_aloud_answer_nothing(phone, monkeypatch):
    microphone = ScriptedMicrophone(phone, monkeypatch)
    open_drill(phone, microphone, "blackjack-payout/")
    asked = waiting()
    phone.locator("#other-way").tap()
    microphone.say(number("1"))
    phone.locator("#other-way").tap()
    microphone.say(heard(asked.key, amounts=["99999", asked.key]))

    expect(phone.locator("#score")).to_contain_text("1 of 1 right")


@pytest.mark.long
@pytest.mark.parametrize(("tapped", "wanted"), [("#other-way", ".tray"), ("#id_answer", ".keypad")])
def test_a_microphone_that_starts_late_undoes_no_tap(phone, monkeypatch, tapped, wanted):
    microphone = ScriptedMicrophone(phone, monkeypatch)
    open_drill(phone, microphone, "blackjack-payout/")
    phone.add_init_script(
        """const open = navigator.mediaDevices.getUserMedia;
        const allowed = new Promise((allow) => (window.allowMicrophone = allow));
        navigator.mediaDevices.getUserMedia = () => allowed.then(open)"""
    )
    phone.reload()
    until_seen(phone)
    phone.tap(tapped)
    phone.evaluate("allowMicrophone()")

    expect(microphone.panel).to_have_attribute("data-state", "on")
    expect(phone.locator(wanted)).to_be_visible()


@pytest.mark.long
@needs_voice
def test_the_real_model_hears_a_right_total_and_a_wrong_one(phone):
    microphone = Microphone(phone)
    open_drill(phone, microphone, "hand-total/")
    Attempt.objects.update(given={"cards": "TS 7H"}, key="17")
    microphone.say("seventeen")
    expect(phone.locator("#verdict.right")).to_contain_text("17")
    until_seen(phone)
    microphone.say("twenty five")

    expect(phone.locator("#missed")).to_contain_text("Heard: 25")
    assert SkillStanding.objects.values_list("right", "answered").get() == (1, 2)
