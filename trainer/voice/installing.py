"""Puts a model into its folder, whole or not at all."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from .errors import ModelError
from .model import DECODER, ENCODER, FILES, VOCABULARY, Model, checked_model_in


def download(model: Model, folder: Path) -> Model:
    from huggingface_hub import hf_hub_download

    def fill(draft: Path) -> None:
        for name in FILES:
            try:
                hf_hub_download(model.name, name, revision=model.revision, local_dir=draft)
            # The hub's client lets through the errors of whichever transport it uses.
            except Exception as error:
                reason = str(error).strip().partition("\n")[0]
                raise ModelError(f"Cannot download {name} of {model.name}: {reason}") from error

    return _install(fill, folder)


def copy(source: Path, folder: Path) -> Model:
    """From a folder that is laid out as the model's repository, or has the three files loose."""

    def fill(draft: Path) -> None:
        for name in FILES:
            places = (source / name, source / Path(name).name)
            found = next((path for path in places if path.is_file()), None)
            if found is None:
                raise ModelError(f"There is no {name} in {source}.")
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(found, draft / name)

    return _install(fill, folder)


def _install(fill: Callable[[Path], None], folder: Path) -> Model:
    """Only the model's own files are replaced, since the folder may hold other things."""
    (folder / ENCODER).parent.mkdir(parents=True, exist_ok=True)
    draft = folder / ".fetching"
    with FileLock(folder / ".fetching.lock"):
        try:
            fill(draft)
            model = checked_model_in(draft)
            # A model is installed when its encoder is there, so that goes first and comes last.
            (folder / ENCODER).unlink(missing_ok=True)
            for name in (VOCABULARY, DECODER, ENCODER):
                (draft / name).replace(folder / name)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return model
