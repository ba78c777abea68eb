"""Hears one clip, in whatever process calls it."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from .answers import DOUBT, Answer, Senses, answer_to
from .clips import RATE
from .model import Model, checked_model_in
from .network import Floats, Network
from .phrases import grammar_for
from .search import chances_of
from .speech import forms_of
from .wordings import Wordings

_SHORT_SECONDS = 1.5


class Recogniser:
    def __init__(self, folder: Path) -> None:
        """Raises ModelError."""
        self.model = checked_model_in(folder)
        self.network = Network(folder)

    def hear(self, samples: Floats, wordings: Wordings) -> Answer:
        """A clip that leaves doubt is heard again in another form, and both hearings count."""
        grammar, answer = grammar_for(wordings), DOUBT
        totals: dict[Senses, float] = defaultdict(float)
        for count, speech in enumerate(forms_of(samples), 1):
            for senses, chance in chances_of(self.network, grammar, speech).items():
                totals[senses] += chance
            answer = answer_to({each: total / count for each, total in totals.items()}, wordings)
            is_long_talk = not totals and len(speech) > _SHORT_SECONDS * RATE
            if answer != DOUBT or is_long_talk:
                break
        return answer


@lru_cache(maxsize=1)
def recogniser_for(folder: Path, model: Model | None) -> Recogniser:
    """It is loaded again when the folder has been given another model."""
    return Recogniser(folder)
