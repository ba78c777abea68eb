"""Hears one clip, in whatever process calls it."""

from functools import lru_cache
from itertools import chain
from pathlib import Path
from statistics import fmean

from .answers import (
    BAR_IF_DRAWN_OUT,
    BARS,
    BARS_IF_BRIEF,
    DOUBT,
    NEAR_MISS,
    Answer,
    Chances,
    answer_to,
    is_seconded,
)
from .errors import ModelError
from .model import Model, checked_model_in, models_in
from .network import Floats, Network
from .phrases import grammar_for
from .search import chances_of
from .speech import AS_IT_CAME, CLEANED, EVENED, FASTER, SLOWER, speech_in
from .wordings import Wordings

# Anything longer that matches nothing at all is talk, and not worth more hearings.
_ONE_WORD_SECONDS = 0.6
_BRIEF_SECONDS = 0.25
_ONE_NUMBER_SECONDS = 1


class Recogniser:
    """The quicker model answers what is plain. The two seldom make the same mistake."""

    def __init__(self, folder: Path) -> None:
        """Raises ModelError."""
        self.models = [checked_model_in(folder / each.name) for each in models_in(folder)]
        if not self.models:
            raise ModelError(f"There is no speech model in {folder}.")
        *quicker, self._best = (Network(folder / each.name) for each in self.models)
        self._first_hearings = [*((network, EVENED) for network in quicker), (self._best, CLEANED)]

    def hear(self, samples: Floats, wordings: Wordings) -> Answer:
        """While there is doubt the clip is heard again, and the hearings are averaged."""
        speech, grammar = speech_in(samples), grammar_for(wordings)
        if speech is None:
            return DOUBT
        is_brief = speech.seconds < _BRIEF_SECONDS
        bars = BARS_IF_BRIEF if is_brief else BARS
        heard: list[Chances] = []
        for (network, form), bar in zip(self._first_hearings, bars, strict=False):
            heard.append(chances_of(network, grammar, speech.shaped(form)))
            if (answer := answer_to(_mean(heard), wordings, bar)) != DOUBT:
                return answer
        if not any(heard) and speech.seconds > _ONE_WORD_SECONDS:
            return DOUBT
        for form in (AS_IT_CAME,) if is_brief else (AS_IT_CAME, SLOWER, FASTER):
            heard.append(chances_of(self._best, grammar, speech.shaped(form)))
            answer = answer_to(_mean(heard), wordings, bars[-1])
            if speech.seconds > _ONE_NUMBER_SECONDS and (answer.total or "").isdecimal():
                answer = answer_to(_mean(heard), wordings, BAR_IF_DRAWN_OUT)
            if answer != DOUBT and is_seconded(answer, heard, wordings):
                return answer
            if answer_to(_mean(heard), wordings, NEAR_MISS) == DOUBT:
                break
        return DOUBT


def _mean(heard: list[Chances]) -> Chances:
    return {
        senses: fmean(each.get(senses, 0) for each in heard)
        for senses in chain.from_iterable(heard)
    }


@lru_cache(maxsize=1)
def recogniser_for(folder: Path, models: tuple[Model, ...]) -> Recogniser:
    """It is loaded again when the folder's models have changed."""
    return Recogniser(folder)
