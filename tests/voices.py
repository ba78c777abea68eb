"""Synthetic speech, and the fixture for tests that need the speech model."""

import os
import shutil
import subprocess
import tempfile
import wave
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
from django.conf import settings as django_settings

from tests.processes import PATIENCE
from trainer.voice import limits
from trainer.voice.model import MODELS, has_extra, models_in

NO_VOICE = "voice is not installed"


@cache
def said(text, voice="rms"):
    """A mono 16-bit WAV in one of flite's voices: rms, slt, awb or kal16, all at 16 kHz."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "said.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file], check=True)
        return file.read_bytes()


def linked(model, folder):
    """A copy of a model's folder, in which a test may replace files."""
    hidden = shutil.ignore_patterns(".*")
    return shutil.copytree(model, folder, ignore=hidden, copy_function=os.symlink)


def wav_of(frames, rate=16_000):
    """Mono 16-bit samples, as a page sends them."""
    file = BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, rate, 0, "NONE", ""))
        wav.writeframes(frames)
    return file.getvalue()


@pytest.fixture
def voice(settings, monkeypatch):
    """Installs the model, for processes too, and gives its folder. Other tests have none."""
    folder = django_settings.FETCHED_VOICE_MODEL
    if not (has_extra() and models_in(folder) == MODELS and shutil.which("flite")):
        reason = f"{NO_VOICE}: install flite and run `make voice`"
        if os.environ.get("CI") == "true":
            pytest.fail(f"A test of voice may not be skipped in CI, but {reason}")
        pytest.skip(reason)
    settings.VOICE_MODEL = folder
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", PATIENCE)
    monkeypatch.setattr(limits, "PAGE_PATIENCE_SECONDS", PATIENCE)
    monkeypatch.setenv("CUTCARD_VOICE_MODEL", str(folder))
    return folder


needs_voice = pytest.mark.usefixtures("voice")


def pytest_terminal_summary(terminalreporter):
    reasons = [str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])]
    if count := sum(NO_VOICE in reason for reason in reasons):
        message = f"Tests of voice were SKIPPED ({count}): install flite and run `make voice`."
        terminalreporter.write_line(message, yellow=True, bold=True)
