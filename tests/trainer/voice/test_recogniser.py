"""A small part of `make bench-voice`, in one voice."""

from io import BytesIO

import numpy as np
import pytest

from tests.benchmarks.voice import script, speakers
from tests.voices import said
from trainer.voice.answers import DOUBT
from trainer.voice.clips import RATE, read_clip
from trainer.voice.recogniser import Recogniser
from trainer.voice.speech import speech_in
from trainer.voice.wordings import wordings_of


@pytest.mark.long
def test_every_total_and_call_in_a_noisy_room(voice):
    recogniser, wordings, random = Recogniser(voice), wordings_of({}), np.random.default_rng(0)

    def heard(text):
        speech = read_clip(BytesIO(said(text)), 10)
        return recogniser.hear(speakers.in_a_room(random, speech), wordings)

    due = script.TOTALS | script.CALLS
    answers = {text: answer for text in due if (answer := heard(text)) != DOUBT}
    assert [text for text, each in answers.items() if (each.call or each.total) != due[text]] == []
    assert len(answers) >= 0.85 * len(due)
    assert [text for text in script.TALK[::4] if heard(text) != DOUBT] == []
    noises = [recogniser.hear(speakers.no_speech(random), wordings) for _ in range(5)]
    assert noises == [DOUBT] * 5


def test_speech_is_found_in_a_clip_and_the_room_is_turned_down():
    def tone(seconds):
        return np.sin(np.arange(int(seconds * RATE), dtype=np.float32) / 5)

    room = 0.02 * speakers.noise(np.random.default_rng(0), 5 * RATE, slope=0)
    speech = speech_in(np.pad(tone(1), 2 * RATE) + room)
    assert speech.seconds == 1

    def over_the_room(samples):
        return samples.std() / samples[: RATE // 8].std()

    assert over_the_room(speech.cleaned) > 3 * over_the_room(speech.as_it_came)
    assert [speech_in(each) for each in (0 * room, room, tone(2), np.pad(tone(7), RATE))] == [
        None
    ] * 4
