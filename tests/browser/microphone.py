"""Saying things into a page, and hearing what it says. Make these before the page is opened."""

import base64
import json
import math
import re
import struct
import wave
from io import BytesIO

from playwright.sync_api import expect

from tests.browser.chromium import CHROMIUM, CHROMIUM_FLAGS
from tests.voices import said
from trainer.voice import hearing
from trainer.voice.wordings import wordings_of

# Only the device is replaced: the page's own worklet gets a real stream.
_DEVICE = """(() => {
    let audio, output;
    window.microphoneTracks = [];
    navigator.mediaDevices.getUserMedia = async () => {
        audio ??= new AudioContext();
        audio.resume();
        output = audio.createMediaStreamDestination();
        // A stream with no source may deliver no frames at all.
        const silence = new ConstantSourceNode(audio, {offset: 0});
        silence.connect(output);
        silence.start();
        microphoneTracks.push(...output.stream.getTracks());
        return output.stream;
    };
    window.playIntoMicrophone = async (encoded) => {
        const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
        const buffer = await audio.decodeAudioData(bytes.buffer);
        const source = new AudioBufferSourceNode(audio, {buffer});
        source.connect(output);
        source.start(audio.currentTime + 0.2);
        window.microphonePlayed = new Promise((ended) => (source.onended = ended));
    };
})()"""
_VOICES = """((voices, neverEnds) => {
    window.spoken = [];
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
    Object.assign(speechSynthesis, {
        getVoices: () => voices,
        cancel() {},
        speak(utterance) {
            if (!utterance.text) return;
            spoken.push([utterance.text, utterance.voice.name]);
            utterance.onstart();
            if (!neverEnds) queueMicrotask(utterance.onend);
        },
    });
})"""
HEAR = re.compile(r"/hear/\?")
_ANSWERED = re.compile("heard|doubt|failed|missing|busy|unanswered")


def allow_for_a_busy_machine(page):
    """Loads the model, and lets a request take as long as it needs."""
    hearing.hear(0, said("seven"), wordings_of({}))
    page.add_init_script("AbortSignal.timeout = () => new AbortController().signal")


class Microphone:
    """`say` goes through the real server and model, so its test needs `needs_voice`."""

    # Like a trainee, it says it again when it is asked to.
    most_tries = 3

    def __init__(self, page):
        self.page = page
        self.panel = page.locator("#microphone")
        self.switch = page.locator("#microphone-switch")
        self.status = page.locator("#microphone-status")
        page.add_init_script(_DEVICE)
        self._prepare()

    def _prepare(self):
        allow_for_a_busy_machine(self.page)

    def switch_on(self):
        with self.page.expect_response(HEAR):
            self.switch.click()
        expect(self.panel).to_have_attribute("data-state", "on")

    def say(self, words):
        """Returns once the page has been given the answer."""
        for _try in range(self.most_tries):
            self.start_saying(words)
            self.wait_for_answer()
            if self.panel.get_attribute("data-says") != "doubt":
                return

    def start_saying(self, words):
        """Returns once the page has noticed, so a touch now is made while the clip is under way."""
        self.play(self._sound_of(words))
        expect(self.panel).to_have_attribute("data-says", "hearing")

    def wait_for_answer(self):
        self.wait_for_silence()
        expect(self.panel).to_have_attribute("data-says", _ANSWERED)

    def play(self, wav):
        self.page.evaluate("wav => playIntoMicrophone(wav)", base64.b64encode(wav).decode())

    def wait_for_silence(self):
        self.page.evaluate("microphonePlayed.then(() => null)")

    @property
    def is_held(self):
        """Whether the page has the device."""
        return self.page.evaluate("microphoneTracks.some((track) => track.readyState === 'live')")

    def _sound_of(self, words):
        return said(words)


class ScriptedMicrophone(Microphone):
    """Needs no model. It hums, and the test gives the server's answer in place of the words:

    `say(heard("17", total="17", amounts=["17"]))`, `say(DOUBT)` or `say({"trouble": "busy"})`.
    """

    most_tries = 1

    def __init__(self, page, monkeypatch):
        super().__init__(page)
        monkeypatch.setattr("trainer.templatetags.voice.is_installed", lambda: True)
        self._answer = DOUBT

    def _prepare(self):
        self.page.route(HEAR, self._reply)

    def _reply(self, route):
        route.fulfill(status=503 if "trouble" in self._answer else 200, json=self._answer)

    def _sound_of(self, answer):
        self._answer = answer
        return wav_of(hum(0.25))


def heard(words, total=None, call=None, amounts=()):
    return {"heard": words, "total": total, "call": call, "amounts": list(amounts)}


DOUBT = heard(None)
RATE = 16_000


def hum(seconds, level=0.2):
    return [level * math.sin(2 * math.pi * 200 * n / RATE) for n in range(int(seconds * RATE))]


def wav_of(samples):
    with wave.open(written := BytesIO(), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(int(s * 32767) for s in samples)))
    return written.getvalue()


def system_voice(language, name=None, is_local=True):
    return {"lang": language, "name": name or language, "localService": is_local, "default": False}


class Speakers:
    """Stands in for the system's voices, which a headless browser lacks."""

    def __init__(self, page, voices=None, never_ends=False):
        self.page = page
        self.switch = page.locator("#speech-switch")
        voices = [system_voice("en"), system_voice("ja")] if voices is None else voices
        page.add_init_script(f"{_VOICES}({json.dumps(voices)}, {json.dumps(never_ends)})")

    def switch_on(self):
        self.switch.click()
        self.page.wait_for_function("() => spoken.length")
        self.page.evaluate("spoken.length = 0")

    @property
    def spoken(self):
        """Each line so far with its voice, such as `("No more bets", "en")`."""
        return [tuple(line) for line in self.page.evaluate("spoken")]

    def wait_for(self, text):
        self.page.wait_for_function("text => spoken.some(([said]) => said === text)", arg=text)


def recording_as_microphone(browser, file):
    """Another Chromium, whose own device plays that WAV once. Close it afterwards."""
    flags = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-audio-capture={file}%noloop",
    ]
    return browser.browser_type.launch(executable_path=CHROMIUM, args=[*CHROMIUM_FLAGS, *flags])


def samples_of(wav):
    with wave.open(BytesIO(wav)) as file:
        assert file.getframerate() == RATE
        return [value / 32768 for (value,) in struct.iter_unpack("<h", file.readframes(-1))]


def silence(seconds):
    return [0] * int(seconds * RATE)
