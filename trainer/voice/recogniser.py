"""Hears one clip, in whatever process calls it."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from .answers import AT_FIRST, AT_LAST, DOUBT, LATER, Answer, Senses, answer_to
from .errors import ModelError
from .model import Model, checked_model_in, models_in
from .network import Floats, Network
from .phrases import grammar_for
from .search import chances_of
from .speech import AS_IT_CAME, CLEANED, EVENED, speech_in
from .wordings import Wordings

# Anything longer that matches nothing at all is talk, and not worth the last hearing.
_SHORT_SECONDS = 1


class Recogniser:
    """The quicker model answers what is plain. The two seldom make the same mistake."""

    def __init__(self, folder: Path) -> None:
        """Raises ModelError."""
        self.models = [checked_model_in(folder / each.name) for each in models_in(folder)]
        if not self.models:
            raise ModelError(f"There is no speech model in {folder}.")
        *quicker, best = (Network(folder / each.name) for each in self.models)
        self._hearings = [
            *((network, EVENED, AT_FIRST) for network in quicker),
            (best, CLEANED, LATER if quicker else AT_FIRST),
            (best, AS_IT_CAME, AT_LAST),
        ]

    def hear(self, samples: Floats, wordings: Wordings) -> Answer:
        """While there is doubt the clip is heard again, and the hearings are averaged."""
        speech, grammar = speech_in(samples), grammar_for(wordings)
        if speech is None:
            return DOUBT
        sums: dict[Senses, float] = defaultdict(float)
        for count, (network, form, bar) in enumerate(self._hearings, 1):
            if bar is AT_LAST and not sums and speech.seconds > _SHORT_SECONDS:
                break
            for senses, chance in chances_of(network, grammar, speech.shaped(form)).items():
                sums[senses] += chance
            answer = answer_to({each: sums[each] / count for each in sums}, wordings, bar)
            if answer != DOUBT:
                return answer
        return DOUBT


@lru_cache(maxsize=1)
def recogniser_for(folder: Path, models: tuple[Model, ...]) -> Recogniser:
    """It is loaded again when the folder's models have changed."""
    return Recogniser(folder)
