"""The speech models that Cutcard knows, and whether any is installed."""

import hashlib
import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from .errors import ModelError

# The quantized encoder is no quicker, and mishears more.
ENCODER = "onnx/encoder_model.onnx"
DECODER = "onnx/decoder_model_merged_quantized.onnx"
VOCABULARY = "tokenizer.json"
FILES = (ENCODER, DECODER, VOCABULARY)

_EXTRA = ("huggingface_hub", "onnxruntime", "soundfile", "soxr")
_VOCABULARY_SHA256 = "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f"


class Model(NamedTuple):
    """Exact files, since the thresholds of doubt were measured on them."""

    name: str
    repository: str
    revision: str
    # One for each of FILES.
    sha256: tuple[str, str, str]


BASE = Model(
    "base",
    "onnx-community/moonshine-base-ONNX",
    "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad",
    (
        "153e128e7abd64a74ee47f2c3f585c3171c4d46cbb368b032827934c4e01e779",
        "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
        _VOCABULARY_SHA256,
    ),
)
TINY = Model(
    "tiny",
    "onnx-community/moonshine-tiny-ONNX",
    "a6da1241cd305dcd64eab1edbd615f2bb9aabb95",
    (
        "cbbf580f703b2af2137e0f6d14cd87f31cc67bd858bfd8715403a9489982d1a5",
        "eed87831c3a6103534aae7d47a5d485025c659a1323901513961c39fe8a1a367",
        _VOCABULARY_SHA256,
    ),
)
# The quicker first. Each is kept in a folder of its name.
MODELS = (TINY, BASE)


@cache
def has_extra() -> bool:
    return all(map(find_spec, _EXTRA))


def models_in(folder: Path) -> tuple[Model, ...]:
    """At a glance: their files are checked when they are loaded."""
    return tuple(model for model in MODELS if os.access(folder / model.name / ENCODER, os.F_OK))


def is_installed() -> bool:
    """It looks each time, so a running server finds a model that has just been fetched."""
    return has_extra() and bool(models_in(settings.VOICE_MODEL))


def checked_model_in(folder: Path) -> Model:
    """Raises ModelError, which names the file at fault."""
    found = [_sha256(folder / name) for name in FILES]
    model = next((each for each in MODELS if each.sha256[0] == found[0]), BASE)
    for name, own, expected in zip(FILES, found, model.sha256, strict=True):
        if own != expected:
            raise ModelError(f"{name} is damaged, or is not from a model that Cutcard knows.")
    return model


def _sha256(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise ModelError(f"Cannot read {path}: {error.strerror}.") from error
