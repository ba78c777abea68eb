"""Finds the speech in a clip, and puts it in the forms that the model hears best."""

from typing import NamedTuple

import numpy as np
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from .clips import RATE
from .limits import LONGEST_SECONDS
from .network import Floats

_FRAME = RATE // 50
_FEWEST_FRAMES = 5
_MARGIN = 10 * _FRAME
_SILENT_POWER = 1e-8
_WINDOW, _HOP = 512, 128
_LEAST_ROOM = RATE // 10
_LEAST_GAIN = 0.15


class Form(NamedTuple):
    """The model hears a word badly if the clip ends with it, so each has quiet on both sides."""

    is_cleaned: bool
    seconds_before: float
    seconds_after: float
    hiss: float
    stretch: float = 1


CLEANED = Form(True, 0.1, 0.45, 0)
EVENED = Form(True, 0.3, 0.3, 0.002)
AS_IT_CAME = Form(False, 0.3, 0.3, 0.002)
SLOWER, FASTER = AS_IT_CAME._replace(stretch=1.12), AS_IT_CAME._replace(stretch=0.9)


class Speech(NamedTuple):
    as_it_came: Floats
    cleaned: Floats
    # From its first sound to its last.
    seconds: float

    def shaped(self, form: Form) -> Floats:
        samples = self.cleaned if form.is_cleaned else self.as_it_came
        if form.stretch != 1:
            samples = soxr.resample(samples, RATE, RATE * form.stretch)
        quiet = int(form.seconds_before * RATE), int(form.seconds_after * RATE)
        padded = np.pad(samples / (2 * np.abs(samples).max()), quiet)
        hiss = form.hiss * np.random.default_rng(0).standard_normal(len(padded))
        return np.asarray(padded + hiss, np.float32)


def speech_in(samples: Floats) -> Speech | None:
    """None for silence, a steady hum or a long talk."""
    span = _span_of_sound(samples)
    if span is None:
        return None
    start, end = max(span[0] - _MARGIN, 0), span[1] + _MARGIN
    samples = samples - samples.mean()
    speech = samples[start:end]
    if len(speech) > LONGEST_SECONDS * RATE:
        return None
    room = np.concatenate([samples[:start][-RATE:], samples[end:][:RATE]])
    cleaned = _without(room, speech) if len(room) >= _LEAST_ROOM else speech
    return Speech(speech, cleaned, (span[1] - span[0]) / RATE)


def _span_of_sound(samples: Floats) -> tuple[int, int] | None:
    count = len(samples) // _FRAME
    if count < _FEWEST_FRAMES:
        return None
    powers = samples[: count * _FRAME].reshape(count, _FRAME).var(axis=1)
    quiet, loud = np.quantile(powers, 0.1), powers.max()
    if loud < max(_SILENT_POWER, 2 * quiet):
        return None
    # Well above the room, unless the clip is all speech and has no room in it.
    sounding = np.flatnonzero(powers >= max(loud / 1000, min(4 * quiet, loud / 30)))
    return int(sounding[0]) * _FRAME, int(sounding[-1] + 1) * _FRAME


def _without(room: Floats, speech: Floats) -> Floats:
    """Turns down each pitch, at each moment, by as much of it as is the room's steady noise."""
    window = np.hanning(_WINDOW + 1)[:-1]

    def spectra(samples: Floats) -> np.ndarray:
        return np.fft.rfft(sliding_window_view(samples, _WINDOW)[::_HOP] * window)

    # From the median, which a breath or a click does not move.
    noise = np.median(np.abs(spectra(room)) ** 2, axis=0) / np.log(2)
    heard = spectra(np.pad(speech, _WINDOW))
    power = sliding_window_view(np.pad(np.abs(heard) ** 2, 1, "edge"), (3, 3)).mean(axis=(2, 3))
    gain = np.maximum(1 - 1.5 * noise / (power + _SILENT_POWER), _LEAST_GAIN)
    cleaned = np.zeros(len(speech) + 2 * _WINDOW, np.float32)
    for index, frame in enumerate(np.fft.irfft(heard * gain) * window):
        cleaned[index * _HOP : index * _HOP + _WINDOW] += frame
    return cleaned[_WINDOW:-_WINDOW]
