from itertools import pairwise
from statistics import median

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.microphone import (
    DOUBT,
    HEAR,
    RATE,
    Microphone,
    ScriptedMicrophone,
    allow_for_a_busy_machine,
    heard,
    hum,
    recording_as_microphone,
    samples_of,
    silence,
    wav_of,
)
from tests.browser.seat_page import stalling
from tests.browser.voice.bare_page import open_bare, told
from tests.voices import needs_voice, said

pytestmark = pytest.mark.usefixtures("bare_site")

_SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_AT_RATE = """(sampleRate) => {
    window.AudioContext = class extends AudioContext { constructor() { super({sampleRate}); } };
    const send = fetch;
    window.fetch = (url, options) => {
        window.clipSent = options.body.arrayBuffer().then((wav) => [...new Uint8Array(wav)]);
        return send(url, options);
    };
}"""
_REFUSE = """(name) => {
    navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException("", name));
}"""


@needs_voice
@pytest.mark.long
def test_a_recording_is_heard_through_chromiums_own_device(
    browser, server, alice, sign_in, tmp_path
):
    lines = ["No more bets", "seven or seventeen", "Where did you park the car", "thirteen"]
    samples = silence(1)
    for line in lines:
        samples += samples_of(said(line)) + silence(1.5)
    (file := tmp_path / "dealer.wav").write_bytes(wav_of(samples))
    client = sign_in(alice)

    with recording_as_microphone(browser, file) as chromium:
        page = chromium.new_page(base_url=server)
        allow_for_a_busy_machine(page)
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


@needs_voice
@pytest.mark.long
@pytest.mark.parametrize(("first", "second"), [("seven or", "seventeen"), ("three or", "thirteen")])
def test_a_hesitation_in_a_soft_total_is_never_a_wrong_total(new_page, alice, first, second):
    page = new_page(user=alice)
    microphone = Microphone(page)
    open_bare(page)
    microphone.switch_on()
    # Each recording has some silence of its own too.
    microphone.play(wav_of(samples_of(said(first)) + silence(0.4) + samples_of(said(second))))
    answers = [each for each in told(page, 5) if each not in ("on", "start")]
    whole = "7/17" if first == "seven or" else "3/13"
    assert answers in (["doubt", whole], ["doubt", "doubt"])


@pytest.mark.long
@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ([heard("7/17", total="7/17")], "7/17"),
        ([DOUBT, heard("17", total="17", amounts=["17"])], "doubt"),
        ([DOUBT, heard("No more bets", call="no_more_bets")], "No more bets"),
    ],
)
def test_what_follows_a_doubt_at_once_is_tried_with_it(
    new_page, alice, monkeypatch, replies, expected
):
    page = new_page(user=alice)
    microphone = ScriptedMicrophone(page, monkeypatch)
    open_bare(page)
    microphone.switch_on()
    in_turn = iter([DOUBT, *replies])
    page.route(HEAR, lambda route: route.fulfill(json=next(in_turn)))
    microphone.play(wav_of(hum(0.3) + silence(0.7) + hum(0.3)))
    assert [each for each in told(page, 5) if each not in ("on", "start")] == ["doubt", expected]


@pytest.mark.long
def test_a_clip_is_answered_and_the_device_let_go_when_the_page_is_hidden(
    new_page, alice, monkeypatch
):
    def set_hidden(is_hidden):
        page.evaluate(_SET_HIDDEN, is_hidden)

    page = new_page(user=alice)
    microphone = ScriptedMicrophone(page, monkeypatch)
    open_bare(page)
    microphone.switch_on()
    microphone.play(wav_of(hum(3)))
    told(page, 2)
    set_hidden(True)
    assert told(page, 4) == ["on", "start", "off", "doubt"]
    assert not microphone.is_held
    set_hidden(False)
    assert told(page, 5)[-1] == "on"


@pytest.mark.long
def test_a_busy_server_asks_again_once_and_then_leaves_it_to_the_keypad(
    new_page, alice, monkeypatch
):
    page = new_page(user=alice, expected_error="503")
    microphone = ScriptedMicrophone(page, monkeypatch)
    open_bare(page)
    microphone.switch_on()
    microphone.say({"trouble": "busy"})
    expect(microphone.status).to_contain_text("Say it again", use_inner_text=True)
    microphone.say({"trouble": "busy"})
    expect(microphone.status).to_contain_text("too busy", use_inner_text=True)
    assert told(page, 6) == ["on", "start", "doubt", "start", "off", "doubt"]
    assert not microphone.is_held
    microphone.switch_on()


@pytest.mark.long
def test_a_reply_that_never_comes_is_doubt(new_page, alice, monkeypatch):
    page = new_page(user=alice, expected_error="ERR_FAILED")
    microphone = ScriptedMicrophone(page, monkeypatch)
    open_bare(page)
    microphone.switch_on()
    with stalling(page, HEAR.pattern):
        microphone.say(heard("17"))
    assert told(page, 3) == ["on", "start", "doubt"]


@pytest.mark.long
@pytest.mark.parametrize(
    ("error", "reason"),
    [
        ("NotAllowedError", "The microphone is blocked"),
        ("NotFoundError", "No microphone was found"),
        ("NotReadableError", "The microphone stopped"),
    ],
)
def test_it_says_why_the_device_cannot_be_had(new_page, alice, monkeypatch, error, reason):
    page = new_page(user=alice)
    microphone = ScriptedMicrophone(page, monkeypatch)
    open_bare(page)
    page.evaluate(_REFUSE, error)
    microphone.switch.click()
    expect(microphone.status).to_contain_text(reason, use_inner_text=True)
    expect(microphone.switch).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("told") == []


def test_a_missing_model_is_explained_and_an_admin_told_the_command(new_page, alice, admin):
    for user in (alice, admin):
        open_bare(page := new_page(390, 750, user=user))
        page.get_by_role("button", name="Microphone", exact=True).click()
        expect(page.get_by_role("dialog").get_by_text("no speech model")).to_be_visible()
        assert page.get_by_text("cutcard fetch-voice").is_visible() == (user is admin)


@pytest.mark.long
@pytest.mark.parametrize("rate", [8000, 44_100, 48_000])
def test_a_clip_keeps_its_pitch_whatever_the_devices_rate(new_page, alice, monkeypatch, rate):
    page = new_page(user=alice)
    microphone = ScriptedMicrophone(page, monkeypatch)
    open_bare(page)
    page.evaluate(_AT_RATE, rate)
    microphone.switch_on()
    microphone.play(wav_of(hum(1)))
    told(page, 3)
    samples = samples_of(bytes(page.evaluate("clipSent")))
    rises = [at for at, (before, now) in enumerate(pairwise(samples)) if before < 0.1 <= now]
    assert RATE / median(after - before for before, after in pairwise(rises)) == 200


@pytest.mark.long
@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ([DOUBT, heard("7/17", total="7/17")], ["doubt", "7/17"]),
        ([DOUBT, DOUBT, DOUBT], ["doubt", "doubt"]),
        ([heard("17", total="17")] * 2, ["7", "17"]),
    ],
)
def test_a_pause_before_the_or_does_not_leave_half_a_total(
    new_page, alice, monkeypatch, replies, expected
):
    page, held = new_page(user=alice), []
    microphone = ScriptedMicrophone(page, monkeypatch)
    open_bare(page)
    microphone.switch_on()
    page.route(HEAR, lambda route: held.append(route))
    microphone.play(wav_of(hum(0.3) + silence(0.7) + hum(0.3)))
    # The first answer comes once the second sound has begun, however busy the machine is.
    told(page, 3)
    in_turn = iter(replies)
    page.route(HEAR, lambda route: route.fulfill(json=next(in_turn)))
    held[0].fulfill(json=heard("7", total="7", amounts=["7"]))
    assert [each for each in told(page, 5) if each not in ("on", "start")] == expected
