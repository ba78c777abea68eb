"""From a sound file to what the model is given."""

from typing import BinaryIO

import numpy as np
import soundfile
import soxr

from .errors import NotSoundError, TooLongError
from .limits import LONGEST_SECONDS
from .network import Floats

RATE = 16_000
_RATES = range(4_000, 384_001)
_FRAME = RATE // 50
# As powers of a frame.
_SILENCE = 1e-8
_LEAST_RISE = 4
_FAINT = 1e-3
_MARGIN_FRAMES = 10
PEAK = 0.5
PADDING = RATE // 5


def read_clip(file: BinaryIO, longest_seconds: int) -> Floats:
    """One channel at the model's rate."""
    try:
        with soundfile.SoundFile(file) as sound:
            rate = sound.samplerate
            if rate not in _RATES:
                raise NotSoundError
            channels = sound.read(longest_seconds * rate + 1, "float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise NotSoundError from error
    if len(channels) > longest_seconds * rate:
        raise TooLongError
    if not np.isfinite(channels).all():
        raise NotSoundError
    # A float file may be on any scale.
    channels /= np.abs(channels).max(initial=1)
    # The loudest and not their mean, in which two channels out of phase would cancel.
    loudest = channels[:, np.square(channels).sum(axis=0).argmax()]
    samples: Floats = soxr.resample(np.ascontiguousarray(loudest), rate, RATE)
    return samples


def speech_in(samples: Floats) -> Floats | None:
    """Without the quiet at each end, and at one volume. None for silence, a hum or a long talk."""
    count = len(samples) // _FRAME
    if count < 5:
        return None
    powers = samples[: count * _FRAME].reshape(count, _FRAME).var(axis=1)
    quiet, loud = np.quantile(powers, 0.1), powers.max()
    if loud < max(_SILENCE, _LEAST_RISE * quiet):
        return None
    sounding = np.flatnonzero(powers >= max(_FAINT * loud, min(_LEAST_RISE * quiet, loud / 30)))
    first, last = max(sounding[0] - _MARGIN_FRAMES, 0), sounding[-1] + 1 + _MARGIN_FRAMES
    speech = samples[first * _FRAME : last * _FRAME]
    if len(speech) > LONGEST_SECONDS * RATE:
        return None
    speech = speech - speech.mean()
    return np.pad(speech * (PEAK / np.abs(speech).max()), PADDING)
