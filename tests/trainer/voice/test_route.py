import os
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest
from django.urls import reverse

from tests.voices import linked, needs_voice, said, wav_of
from trainer.voice import hearing, limits
from trainer.voice.model import DECODER

NOTHING = {"heard": None, "total": None, "call": None, "amounts": []}
SILENCE = wav_of(bytes(16_000))


@pytest.fixture
def send(alice, sign_in):
    client = sign_in(alice)

    def send(clip, rules=""):
        return client.post(f"{reverse('trainer:hear')}?rules={rules}", clip, "audio/wav")

    return send


def trouble(response):
    return response.status_code, response.json().get("trouble")


@needs_voice
def test_totals_calls_and_amounts_are_heard_and_other_talk_is_not(send):
    expected = {
        "seventeen": {"heard": "17", "total": "17", "amounts": ["17"]},
        "seven or seventeen": {"heard": "7/17", "total": "7/17"},
        "no more bets please": {"heard": "No more bets", "call": "no_more_bets"},
        "twenty two, push": {"heard": "Twenty-two, push", "call": "dealer_pushes"},
        "seven fifty": {"heard": "7.50", "amounts": ["7.50", "750"]},
        "seventeen people came to the class": {},
    }
    heard = {text: send(said(text)).json() for text in expected}
    assert heard == {text: NOTHING | answer for text, answer in expected.items()}
    assert send(SILENCE).json() == send(wav_of(b"")).json() == NOTHING


@needs_voice
def test_a_house_s_own_wording_is_heard_only_under_its_rules(send, make_rule_set):
    version = make_rule_set("Own words", calls={"no_more_bets": "Hands off the table"}).current
    clip = said("hands off the table")
    own = {"heard": "Hands off the table", "call": "no_more_bets"}
    assert send(clip, version.pk).json() == NOTHING | own
    assert send(clip).json() == NOTHING


@needs_voice
def test_what_is_no_clip_is_refused(send):
    assert trouble(send(wav_of(bytes(32_000 * 7)))) == (413, "too_long")
    assert [send(clip).status_code for clip in (b"", b"RIFF", b"not sound" * 99)] == [400] * 3
    assert [send(SILENCE, rules).status_code for rules in ("x", "9" * 30, "%00", 404)] == [400] * 4


def test_a_model_that_is_fetched_later_is_picked_up(send, voice, settings, tmp_path, caplog):
    settings.VOICE_MODEL = tmp_path / "later"
    assert trouble(send(SILENCE)) == (503, "missing")
    assert not caplog.records
    settings.VOICE_MODEL.symlink_to(voice)
    assert send(said("twelve")).json()["total"] == "12"


def test_a_damaged_model_is_missing_and_the_log_says_why(send, voice, settings, tmp_path, caplog):
    settings.VOICE_MODEL = linked(voice, tmp_path / "damaged")
    (settings.VOICE_MODEL / "tiny" / DECODER).unlink()
    assert trouble(send(SILENCE)) == (503, "missing")
    assert DECODER in caplog.text and "fetch-voice" in caplog.text


@needs_voice
def test_nobody_takes_more_than_their_share_of_the_queue(send, alice, bob, settings):
    def with_waiting(user_ids):
        with ExitStack() as waiting:
            for user_id in user_ids:
                waiting.enter_context(hearing.queue().place_for(user_id))
            return trouble(send(SILENCE))

    room = settings.VOICE_WORKERS * limits.CLIPS_PER_WORKER
    assert with_waiting([alice.pk] * limits.CLIPS_PER_USER) == (503, "busy")
    assert with_waiting(range(-room, 0)) == (503, "busy")
    assert with_waiting([bob.pk] * limits.CLIPS_PER_USER) == (200, None)


@needs_voice
def test_an_answer_that_does_not_come_is_busy(send, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "PATIENCE_SECONDS", 0)
        assert trouble(send(said("twelve"))) == (503, "busy")
    assert send(said("twenty")).json()["total"] == "20"


@needs_voice
@pytest.mark.slow
def test_a_killed_worker_is_replaced(send):
    worker = psutil.Process(hearing.workers().do(os.getpid))
    assert worker.pid != os.getpid() and worker.nice() > psutil.Process().nice()
    worker.kill()
    assert send(said("twelve")).json()["total"] == "12"


def test_no_clip_is_large_enough_for_django_to_spool_it_to_disk(settings):
    assert settings.REQUEST_MAX_BYTES < settings.FILE_UPLOAD_MAX_MEMORY_SIZE
    assert 2 * 48_000 * (limits.LONGEST_SECONDS + 1) < settings.REQUEST_MAX_BYTES


def test_the_server_and_the_commands_load_none_of_the_extra():
    program = (
        "import sys, casino.asgi, casino.urls, casino.cli; casino.cli._build_parser();"
        "print({'onnxruntime', 'soundfile', 'soxr', 'huggingface_hub'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
