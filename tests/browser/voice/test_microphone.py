import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.microphone import (
    DOUBT,
    Microphone,
    ScriptedMicrophone,
    heard,
    recording_as_microphone,
    samples_of,
    silence,
    wav_of,
)
from tests.browser.voice.bare_page import open_bare, told
from tests.voices import needs_voice, said

pytestmark = pytest.mark.usefixtures("bare_site")


@needs_voice
def test_a_recording_is_heard_through_chromiums_own_device(
    browser, server, alice, sign_in, tmp_path
):
    lines = ["No more bets", "seven or seventeen", "Where did you park the car", "thirteen"]
    samples = silence(1)
    for line in lines:
        samples += samples_of(said(line)) + silence(1.5)
    (file := tmp_path / "dealer.wav").write_bytes(wav_of(samples))
    client = sign_in(alice)
    # The recording does not wait for the model to be loaded.
    client.post(reverse("trainer:hear"), said("two"), content_type="audio/wav")

    with recording_as_microphone(browser, file) as chromium:
        page = chromium.new_page(base_url=server)
        session = client.cookies["sessionid"]
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": server}])
        open_bare(page)
        page.get_by_role("button", name="Microphone", exact=True).click()
        events = told(page, 9)

    assert [each for each in events if each != "start"] == [
        "on",
        "No more bets",
        "7/17",
        "doubt",
        "13",
    ]


@needs_voice
@pytest.mark.long
def test_speech_played_on_demand_is_heard(new_page, alice):
    page = new_page(user=alice)
    microphone = Microphone(page)
    open_bare(page)
    microphone.switch_on()
    microphone.say("sixty seven fifty")
    expect(microphone.status).to_contain_text("Heard 67.50", use_inner_text=True)


def test_it_shows_what_it_heard_and_keeps_the_choice(new_page, alice, monkeypatch):
    page = new_page(390, 750, user=alice)
    microphone = ScriptedMicrophone(page, monkeypatch)
    open_bare(page)
    expect(microphone.status).to_contain_text("is not kept", use_inner_text=True)
    assert not microphone.is_held

    microphone.switch_on()
    microphone.say(heard("7/17", total="7/17"))
    expect(microphone.status).to_have_text("Heard 7 or 17", use_inner_text=True)
    assert_accessible(page)
    open_bare(page)
    microphone.switch.focus()
    page.keyboard.press("Shift")
    assert told(page, 1) == ["on"]
    microphone.say(DOUBT)
    expect(microphone.status).to_have_text("Say it again", use_inner_text=True)
    assert page.evaluate("lost[0]") > 0

    microphone.switch.click()
    assert told(page, 4) == ["on", "start", "doubt", "off"]
    assert not microphone.is_held
    open_bare(page)
    expect(microphone.switch).to_have_attribute("aria-pressed", "false")
