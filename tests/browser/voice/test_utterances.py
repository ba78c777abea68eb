"""Where speech starts and ends, on sound that is fed in at once and so takes no time."""

import base64
import math
from random import Random

import pytest

from tests.browser.microphone import RATE, hum, silence, wav_of
from tests.browser.voice.bare_page import open_bare

_FIND = """async (encoded) => {
    const folder = document.querySelector("script[src$='voice/speech.js']").src;
    const { Utterances } = await import(new URL("utterances.js", folder));
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const samples = Float32Array.from(new Int16Array(bytes.buffer, 44), (value) => value / 32768);
    const found = [];
    let at = 0;
    const utterances = new Utterances({
        onStart: () => found.push({ noticed: at / 16000 }),
        onEnd: ({ frames }) => Object.assign(found.at(-1), {
            ended: at / 16000, seconds: frames && frames.length / 100,
        }),
    });
    for (; at + 160 <= samples.length; at += 160) utterances.add(samples.subarray(at, at + 160));
    return found;
}"""


def ringing(pitch, dies_in):
    times = (n / RATE for n in range(RATE // 10))
    return [0.5 * math.sin(2 * math.pi * pitch * t) * math.exp(-t / dies_in) for t in times]


def noisy(samples, level):
    random = Random(0)
    return [sample + random.gauss(0, level) for sample in samples]


@pytest.mark.usefixtures("bare_site")
def test_only_speech_starts_a_clip_and_nothing_keeps_one_open(new_page, alice):
    open_bare(page := new_page(user=alice))

    def find(samples, noise=0.001):
        sound = wav_of(noisy([*silence(1), *samples, *silence(1)], noise))
        return page.evaluate(_FIND, base64.b64encode(sound).decode())

    chips, taps = ringing(4000, 0.004) * 6, (ringing(250, 0.015) + silence(0.1)) * 4
    assert find(chips + taps) == []

    [word] = find(hum(0.3) + taps)
    assert word["noticed"] < 1.1
    assert word["ended"] < 1.8
    assert word["seconds"] > 0.3 + 0.5

    assert len(find(hum(0.3) + silence(0.3) + hum(0.5))) == 1
    assert len(find(hum(0.3) + silence(0.6) + hum(0.5))) == 2
    assert len(find(hum(0.3, level=0.01))) == 1
    assert len(find(hum(0.3, level=0.01), noise=0.05)) == 0
    assert len(find(hum(0.3), noise=0.05)) == 1

    fan = hum(5, level=0.02)
    started, spoken_over = find(fan + hum(0.3) + fan)
    assert started["ended"] < 1 + 3.5
    assert spoken_over["ended"] < 1 + 5.3 + 0.5
