"""Hears one clip, in whatever process calls it."""

from functools import lru_cache
from pathlib import Path

from .answers import DOUBT, Answer, answer_to
from .clips import speech_in
from .model import Model, checked_model_in
from .network import Floats, Network
from .phrases import grammar_for
from .search import chances_of
from .wordings import Wordings


class Recogniser:
    def __init__(self, folder: Path) -> None:
        """Raises ModelError."""
        self.model = checked_model_in(folder)
        self.network = Network(folder)

    def hear(self, samples: Floats, wordings: Wordings) -> Answer:
        speech = speech_in(samples)
        if speech is None:
            return DOUBT
        return answer_to(chances_of(self.network, grammar_for(wordings), speech), wordings)


@lru_cache(maxsize=1)
def recogniser_for(folder: Path, model: Model | None) -> Recogniser:
    """It is loaded again when the folder has been given another model."""
    return Recogniser(folder)
