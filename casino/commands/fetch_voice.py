"""Install the speech models with which the server hears calls.

They are downloaded from Hugging Face, or copied from a folder, and checked against their checksums.
They go into the data folder, or CUTCARD_VOICE_MODEL. A running server needs no restart.
"""

import argparse
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from casino.data_folder import open_data_folder, voice_folder
from casino.errors import CannotRun
from casino.voice_extra import require_voice_extra
from trainer.voice import installing
from trainer.voice.errors import ModelError
from trainer.voice.model import MODELS, Model, checked_model_in, models_in

_BY_NAME = {name: model for model in MODELS for name in (model.name, model.repository)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "name",
        nargs="?",
        choices=_BY_NAME,
        metavar="NAME",
        help="only this one: tiny or base, or its name on Hugging Face (default: both)",
    )
    source.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="copy from this folder"
    )


def run(args: argparse.Namespace) -> int:
    require_voice_extra()
    open_data_folder()
    folder = voice_folder()
    try:
        for model in _installed(args, folder):
            print(f"{model.repository} is installed in {folder / model.name}.")
    except ModelError as error:
        raise CannotRun(f"{error} That model was not installed.") from error
    except OSError as error:
        raise CannotRun(f"Cannot install a model in {folder}: {error}.") from error
    return 0


def _installed(args: argparse.Namespace, folder: Path) -> Iterator[Model]:
    if args.source:
        source = args.source.expanduser()
        # Another installation's folder has a folder for each model.
        for each in [source / model.name for model in models_in(source)] or [source]:
            yield installing.copy(each, folder)
    else:
        for model in [_BY_NAME[args.name]] if args.name else MODELS:
            yield _download(model, folder)


def _download(model: Model, folder: Path) -> Model:
    with suppress(ModelError):
        if checked_model_in(folder / model.name) == model:
            return model
    return installing.download(model, folder)
