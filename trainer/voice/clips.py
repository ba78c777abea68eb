"""From a sound file to samples."""

from typing import BinaryIO

import numpy as np
import soundfile
import soxr

from .errors import NotSoundError, TooLongError
from .network import Floats

RATE = 16_000
_RATES = range(4_000, 384_001)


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
