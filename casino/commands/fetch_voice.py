"""Install the speech model with which the server hears calls.

It is downloaded from Hugging Face, or copied from a folder, and checked against its checksums. It
goes into the data folder, or CUTCARD_VOICE_MODEL. A running server needs no restart.
"""

import argparse
from contextlib import suppress
from pathlib import Path

from casino.data_folder import open_data_folder, voice_folder
from casino.errors import CannotRun
from casino.voice_extra import require_voice_extra
from trainer.voice import installing
from trainer.voice.errors import ModelError
from trainer.voice.model import MODELS, USUAL_MODEL, Model, checked_model_in

_BY_NAME = MODELS | {model.name: model for model in MODELS.values()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "name",
        nargs="?",
        choices=_BY_NAME,
        metavar="NAME",
        help=f"{' or '.join(MODELS)}, or its name on Hugging Face (default: {USUAL_MODEL})",
    )
    source.add_argument(
        "--from", dest="source", type=Path, metavar="FOLDER", help="copy it from this folder"
    )


def run(args: argparse.Namespace) -> int:
    require_voice_extra()
    open_data_folder()
    folder = voice_folder()
    try:
        if args.source:
            model = installing.copy(args.source.expanduser(), folder)
        else:
            model = _download(_BY_NAME[args.name or USUAL_MODEL], folder)
    except ModelError as error:
        raise CannotRun(f"{error} Nothing was changed.") from error
    except OSError as error:
        raise CannotRun(f"Cannot install the model in {folder}: {error}.") from error
    print(f"{model.name} is installed in {folder}.")
    return 0


def _download(model: Model, folder: Path) -> Model:
    with suppress(ModelError):
        if checked_model_in(folder) == model:
            return model
    return installing.download(model, folder)
