"""Hears one clip, in whatever process calls it."""

from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from .answers import BARS, BARS_IF_BRIEF, DOUBT, Answer, Senses, answer_to
from .errors import ModelError
from .model import Model, checked_model_in, models_in
from .network import Floats, Network
from .phrases import grammar_for
from .search import chances_of
from .speech import AS_IT_CAME, CLEANED, EVENED, speech_in
from .wordings import Wordings

# Anything longer that matches nothing at all is talk, and not worth the last hearing.
_ONE_WORD_SECONDS = 0.6
_BRIEF_SECONDS = 0.25


class Recogniser:
    """The quicker model answers what is plain. The two seldom make the same mistake."""

    def __init__(self, folder: Path) -> None:
        """Raises ModelError."""
        self.models = [checked_model_in(folder / each.name) for each in models_in(folder)]
        if not self.models:
            raise ModelError(f"There is no speech model in {folder}.")
        *quicker, best = (Network(folder / each.name) for each in self.models)
        self._hearings = [
            *((network, EVENED) for network in quicker),
            (best, CLEANED),
            (best, AS_IT_CAME),
        ]

    def hear(self, samples: Floats, wordings: Wordings) -> Answer:
        """While there is doubt the clip is heard again, and the hearings are averaged."""
        speech, grammar = speech_in(samples), grammar_for(wordings)
        if speech is None:
            return DOUBT
        sums: dict[Senses, float] = defaultdict(float)
        bars = BARS_IF_BRIEF if speech.seconds < _BRIEF_SECONDS else BARS
        for count, (network, form) in enumerate(self._hearings, 1):
            is_last = count == len(self._hearings)
            if is_last and not sums and speech.seconds > _ONE_WORD_SECONDS:
                break
            for senses, chance in chances_of(network, grammar, speech.shaped(form)).items():
                sums[senses] += chance
            bar = bars[-1 if is_last else count - 1]
            answer = answer_to({each: sums[each] / count for each in sums}, wordings, bar)
            if answer != DOUBT:
                return answer
        return DOUBT


@lru_cache(maxsize=1)
def recogniser_for(folder: Path, models: tuple[Model, ...]) -> Recogniser:
    """It is loaded again when the folder's models have changed."""
    return Recogniser(folder)
