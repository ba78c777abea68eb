"""Synthetic voices, and the noise of a room. Each gives samples at the model's rate."""

import json
import subprocess
from io import BytesIO
from pathlib import Path

import numpy as np
import onnxruntime
import soxr

from tests.voices import said
from trainer.voice.clips import RATE, read_clip

DECIBELS_OVER_NOISE = (15, 25)


def _read(wav):
    return read_clip(BytesIO(wav), 60)


def _espeak(*arguments):
    return subprocess.run(["espeak-ng", *arguments], capture_output=True, check=True).stdout


def flite(voice):
    return lambda text: _read(said(text, voice))


def espeak(voice):
    return lambda text: _read(_espeak("-v", voice, "-s", "160", "--stdout", text))


def piper(file):
    """One of rhasspy/piper-voices, with its .onnx.json beside it. No two readings are the same."""
    config = json.loads(Path(f"{file}.json").read_text())
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session, ids = onnxruntime.InferenceSession(file, options), config["phoneme_id_map"]
    scales = [config["inference"][name] for name in ("noise_scale", "length_scale", "noise_w")]

    def speak(text):
        clauses = _espeak("-q", "--ipa", "-v", config["espeak"]["voice"], text).decode()
        sounds = ", ".join(clauses.strip().splitlines())
        tokens = [each for sound in f"^{sounds}." if sound in ids for each in ids[sound] + ids["_"]]
        tokens += ids["$"]
        inputs = {
            "input": np.array([tokens]),
            "input_lengths": np.array([len(tokens)]),
            "scales": np.array(scales, np.float32),
        }
        samples = session.run(None, inputs)[0].ravel()
        return soxr.resample(samples, config["audio"]["sample_rate"], RATE)

    return speak


def noise(random, length, slope=0.5):
    """Of unit power: white with no slope, and pink with this one."""
    spectrum = np.fft.rfft(random.standard_normal(length))
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    samples = np.fft.irfft(spectrum / np.maximum(hertz, 50) ** slope, length)
    return (samples / samples.std()).astype(np.float32)


def in_a_room(random, speech):
    """With some quiet at each end, and pink noise throughout."""
    level = speech[np.abs(speech) > np.abs(speech).max() / 100].std()
    clip = np.pad(speech, random.integers(RATE // 5, RATE // 2, 2))
    ratio = 10 ** (-random.uniform(*DECIBELS_OVER_NOISE) / 20)
    return (clip + noise(random, len(clip)) * level * ratio).astype(np.float32)


def no_speech(random):
    """A rush of air, a beep, or the clicks of chips, over a quiet room."""
    length = int(RATE * random.uniform(0.6, 2))
    time, sound = np.arange(length) / RATE, np.zeros(length)
    match random.integers(3):
        case 0:
            sound = noise(random, length, random.uniform(0, 1)) * np.hanning(length) ** 8
        case 1:
            sound = np.sin(2 * np.pi * random.uniform(200, 2000) * time) * np.hanning(length) ** 8
        case _:
            for start in random.uniform(0.1, time[-1] - 0.1, random.integers(1, 8)):
                decay = np.exp(-np.abs(time - start) * random.uniform(60, 400)) * (time > start)
                sound += noise(random, length, 0) * decay
    return (0.2 * sound + 0.002 * noise(random, length)).astype(np.float32)
