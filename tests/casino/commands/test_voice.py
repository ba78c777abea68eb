"""`cutcard hear` and `cutcard fetch-voice`."""

import json
import shutil
from io import BytesIO

import huggingface_hub
import numpy as np
import pytest
import soundfile
import soxr

from casino import voice_extra
from casino.cli import main
from casino.demo.folder import require_empty
from tests.voices import linked, needs_voice, said
from trainer.voice.model import BASE, DECODER, FILES, MODELS, TINY, checked_model_in, models_in


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("CUTCARD_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def fetched(voice, data, monkeypatch):
    """A model to copy from, while none is installed."""
    monkeypatch.delenv("CUTCARD_VOICE_MODEL")
    return voice


@needs_voice
def test_any_wav_is_heard_and_a_bad_file_does_not_stop_the_others(tmp_path, data, capsys):
    speech, rate = soundfile.read(BytesIO(said("seven or seventeen")))

    def write(name, samples=speech, at=rate, subtype="PCM_16"):
        soundfile.write(tmp_path / name, soxr.resample(samples, rate, at), at, subtype)

    write("電話.wav", at=8000, subtype="ULAW")
    write("one-side.wav", np.stack([0 * speech, speech], axis=1), 44_100, "PCM_24")
    write("faint-and-late.wav", np.pad(speech / 100, 8 * rate), 48_000, "FLOAT")
    write("silent.wav", 0 * speech)
    write("long.wav", np.zeros(61 * rate))
    write("nan.wav", speech * np.nan, subtype="FLOAT")
    (tmp_path / "text.wav").write_text("seven")
    names = (
        "text.wav 電話.wav absent.wav one-side.wav faint-and-late.wav long.wav nan.wav silent.wav"
    )
    files = [str(tmp_path / name) for name in names.split()]
    assert main(["hear", *files, "--json"]) == 1
    out, errors = capsys.readouterr()
    lines = [json.loads(line) for line in out.splitlines()]
    assert [line["file"] for line in lines] == files
    assert [line["heard"] for line in lines] == [None, "7/17", None, "7/17", "7/17", *[None] * 3]
    assert errors.splitlines() == [f"cutcard: {line['error']}" for line in lines if "error" in line]
    faults = ["not a WAV", "No such file", "longer than 60 seconds", "damaged"]
    assert all(fault in line for fault, line in zip(faults, errors.splitlines(), strict=True))
    assert not data.exists()


@pytest.mark.parametrize("command", [["hear", "a.wav"], ["fetch-voice"]])
def test_without_the_extra_each_says_what_to_install(command, data, monkeypatch, capsys):
    monkeypatch.setattr(voice_extra, "has_extra", lambda: False)
    assert main(command) == 1
    assert "'.[voice]'" in capsys.readouterr().err


def test_without_a_model_hear_says_how_to_get_one(data, capsys):
    assert main(["hear", "a.wav"]) == 1
    assert "cutcard fetch-voice" in capsys.readouterr().err


def test_a_model_is_taken_from_a_folder_and_then_hears(fetched, data, tmp_path, capsys):
    assert main(["fetch-voice", "--from", str(fetched)]) == 0
    assert models_in(data / "voice-model") == MODELS
    require_empty(data)
    capsys.readouterr()
    (file := tmp_path / "a.wav").write_bytes(said("one fifty"))
    assert main(["hear", str(file)]) == 0
    assert capsys.readouterr().out == f"{file}: 150 / 1.50\n"


def test_one_model_is_enough(fetched, data, tmp_path, capsys):
    assert main(["fetch-voice", "--from", str(fetched / "tiny")]) == 0
    (file := tmp_path / "a.wav").write_bytes(said("no more bets"))
    assert main(["hear", str(file)]) == 0
    assert capsys.readouterr().out.endswith(": No more bets\n")


def test_a_damaged_or_partial_source_leaves_the_installed_model(fetched, data, tmp_path, capsys):
    installed = linked(fetched, data / "voice-model")
    source = linked(fetched / "tiny", tmp_path / "source")
    before = sorted(installed.rglob("[!.]*"))
    (source / DECODER).unlink()
    assert main(["fetch-voice", "--from", str(source)]) == 1
    assert f"There is no {DECODER}" in capsys.readouterr().err
    (source / DECODER).write_text("version https://git-lfs.github.com/spec/v1")
    assert main(["fetch-voice", "--from", str(source)]) == 1
    assert f"{DECODER} is damaged" in capsys.readouterr().err
    assert sorted(installed.rglob("[!.]*")) == before
    assert checked_model_in(installed / "tiny") == TINY


def test_a_download_that_breaks_off_installs_nothing(fetched, data, monkeypatch, capsys):
    asked = []

    def download(repository, name, revision, local_dir):
        asked.append((repository, name, revision))
        if len(asked) == 2:
            raise ConnectionError("The line went dead")
        (local_dir / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(fetched / "base" / name, local_dir / name)

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    assert main(["fetch-voice", "base"]) == 1
    assert "The line went dead" in capsys.readouterr().err
    assert models_in(data / "voice-model") == ()
    # The second time there is nothing to download.
    assert main(["fetch-voice", BASE.repository]) == main(["fetch-voice", "base"]) == 0
    assert asked[2:] == [(BASE.repository, name, BASE.revision) for name in FILES]
