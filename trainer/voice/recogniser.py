"""Hears one clip, in whatever process calls it."""

from functools import lru_cache
from itertools import chain
from pathlib import Path
from statistics import fmean

from .answers import BARS, BARS_IF_BRIEF, DOUBT, Answer, Chances, answer_to, is_seconded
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
        bars = BARS_IF_BRIEF if speech.seconds < _BRIEF_SECONDS else BARS
        *early, (last_network, last_form) = self._hearings
        heard: list[Chances] = []
        for (network, form), bar in zip(early, bars, strict=False):
            heard.append(chances_of(network, grammar, speech.shaped(form)))
            if (answer := answer_to(_mean(heard), wordings, bar)) != DOUBT:
                return answer
        if not any(heard) and speech.seconds > _ONE_WORD_SECONDS:
            return DOUBT
        heard.append(chances_of(last_network, grammar, speech.shaped(last_form)))
        answer = answer_to(_mean(heard), wordings, bars[-1])
        return answer if is_seconded(answer, heard, wordings) else DOUBT


def _mean(heard: list[Chances]) -> Chances:
    return {
        senses: fmean(each.get(senses, 0) for each in heard)
        for senses in chain.from_iterable(heard)
    }


@lru_cache(maxsize=1)
def recogniser_for(folder: Path, models: tuple[Model, ...]) -> Recogniser:
    """It is loaded again when the folder's models have changed."""
    return Recogniser(folder)
