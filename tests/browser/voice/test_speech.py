import pytest
from playwright.sync_api import expect

from tests.browser.microphone import ScriptedMicrophone, Speakers, heard, hum, system_voice, wav_of
from tests.browser.voice.bare_page import open_bare, told


def in_japanese(user):
    user.language = "ja"
    user.save()
    return user


def test_a_lessons_call_is_said_in_the_houses_words_by_an_english_voice_on_the_device(
    new_page, alice, make_rule_set
):
    rule_set = make_rule_set(calls={"no_more_bets": "That's all, <folks>"})
    page = new_page(390, 750, user=in_japanese(alice))
    voices = [system_voice("ja-JP"), system_voice("en-US", is_local=False), system_voice("en_GB")]
    speakers = Speakers(page, voices)
    page.goto(f"/trainer/{rule_set.pk}/calls/lesson/")
    page.get_by_role("button", name="That's all, <folks>").click()
    speakers.wait_for("That's all, <folks>")
    assert speakers.spoken == [("That's all, <folks>", "en_GB")]


@pytest.mark.long
def test_speech_is_off_until_asked_for_and_then_in_the_pages_language(bare_site, new_page, alice):
    page = new_page(user=in_japanese(alice))
    speakers = Speakers(page)
    open_bare(page)
    assert page.evaluate("speech.speak('Shuffle', 'en')") is False
    speakers.switch_on()
    open_bare(page)
    page.evaluate("Promise.all([speech.speak('ヒット'), speech.speak('Shuffle', 'en')])")
    assert speakers.spoken == [("ヒット", "ja"), ("Shuffle", "en")]


@pytest.mark.long
def test_a_browser_with_no_voice_says_so(bare_site, new_page, alice):
    page = new_page(user=alice)
    speakers = Speakers(page, voices=[])
    open_bare(page)
    speakers.switch.click()
    expect(page.get_by_role("alert")).to_contain_text("lacks a voice")


@pytest.mark.long
def test_the_browser_waits_its_turn_is_not_heard_and_cannot_leave_the_microphone_deaf(
    bare_site, new_page, alice, monkeypatch
):
    page = new_page(user=alice)
    microphone, _speakers = ScriptedMicrophone(page, monkeypatch), Speakers(page, never_ends=True)
    open_bare(page)
    microphone.switch_on()
    microphone.start_saying(heard("12"))
    page.evaluate("void speech.say('Hit me, and make it a good one')")
    assert told(page, 3) == ["on", "start", "12"]

    expect(microphone.panel).to_have_attribute("data-deaf", "")
    microphone.play(wav_of(hum(0.3)))
    microphone.wait_for_silence()
    expect(microphone.panel).not_to_have_attribute("data-deaf", "")
    microphone.say(heard("20"))
    assert told(page, 5) == ["on", "start", "12", "start", "20"]
