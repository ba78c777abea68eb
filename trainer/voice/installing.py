"""Puts a model into its folder, whole or not at all."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from .errors import ModelError
from .model import FILES, Model, checked_model_in


def download(model: Model, folder: Path) -> Model:
    from huggingface_hub import hf_hub_download

    def fill(draft: Path) -> None:
        for name in FILES:
            try:
                hf_hub_download(model.repository, name, revision=model.revision, local_dir=draft)
            # The hub's client lets through the errors of whichever transport it uses.
            except Exception as error:
                reason = str(error).strip().partition("\n")[0]
                raise ModelError(
                    f"Cannot download {name} of {model.repository}: {reason}"
                ) from error
        # The client's notes on what it downloaded.
        shutil.rmtree(draft / ".cache", ignore_errors=True)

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
    folder.mkdir(parents=True, exist_ok=True)
    work = folder / ".fetching"
    with FileLock(folder / ".fetching.lock"):
        # A run that was killed leaves it behind.
        shutil.rmtree(work, ignore_errors=True)
        try:
            fill(work / "new")
            model = checked_model_in(work / "new")
            installed = folder / model.name
            if installed.exists():
                installed.rename(work / "old")
            (work / "new").rename(installed)
        finally:
            shutil.rmtree(work, ignore_errors=True)
    return model
