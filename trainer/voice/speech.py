"""Finds the speech in a clip, and puts it in the forms that the model hears best."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .clips import RATE
from .limits import LONGEST_SECONDS
from .network import Floats

_FRAME = RATE // 50
_FEWEST_FRAMES = 5
_MARGIN = 6 * _FRAME
_SILENT_POWER = 1e-8
_WINDOW, _HOP = 512, 128
_LEAST_ROOM = RATE // 6
_LEAST_GAIN = 0.15
_HISS = 0.002


def forms_of(samples: Floats) -> Iterator[Floats]:
    """None for silence, a steady hum or a long talk."""
    span = _span_of_sound(samples)
    if span is None:
        return
    start, end = span
    samples = samples - samples.mean()
    speech = samples[max(start - _MARGIN, 0) : end + _MARGIN]
    if len(speech) > LONGEST_SECONDS * RATE:
        return
    room = np.concatenate([samples[:start][-RATE:], samples[end:][:RATE]])
    quieter = _without(room, speech) if len(room) >= _LEAST_ROOM else speech
    # The model hears a word badly if the clip ends with it.
    yield _padded(quieter, 0.1, 0.45)
    again = _padded(speech, 0.25, 0.3)
    yield again + _HISS * np.random.default_rng(0).standard_normal(len(again), np.float32)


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


def _padded(speech: Floats, before: float, after: float) -> Floats:
    at_one_volume = speech / (2 * np.abs(speech).max())
    return np.pad(at_one_volume, (int(before * RATE), int(after * RATE))).astype(np.float32)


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
