"""A beam search in which the model may write only phrases of the list."""

from collections import defaultdict
from dataclasses import dataclass
from math import exp

import numpy as np

from .answers import Senses
from .grammar import Grammar, letters_of
from .network import END, START, Decoding, Floats, Network

MOST_DRAFTS = 6
MOST_TOKENS = 32
# A draft is dropped below this chance, or this part of the best one's.
LEAST_CHANCE = exp(-11)
LEAST_PART = exp(-5)
# Of the tokens that could come next, only so many are held against the list.
MOST_TRIED = 600


@dataclass
class _Draft:
    text: str
    chance: float
    row: int
    token: int


def chances_of(network: Network, grammar: Grammar, samples: Floats) -> dict[Senses, float]:
    """The model's probability for each thing that the clip may say, over all its spellings."""
    decoding, drafts = Decoding(network, samples), [_Draft("", 1, 0, START)]
    found: dict[Senses, float] = defaultdict(float)
    for _step in range(MOST_TOKENS):
        following = decoding.extend([each.row for each in drafts], [each.token for each in drafts])
        if drafts[0].token == START:
            # The model often takes one short word for no speech at all.
            following /= max(1 - following[0, END], 0.02)
        following *= np.array([[each.chance] for each in drafts], np.float32)
        for draft, chance in zip(drafts, following[:, END].tolist(), strict=True):
            if chance and (senses := grammar.senses_of(letters_of(draft.text))):
                found[senses] += chance
        least = max(LEAST_CHANCE, LEAST_PART * max(found.values(), default=0))
        drafts = _longer(network, grammar, drafts, following, least)
        if not drafts:
            break
    return found


def _longer(
    network: Network, grammar: Grammar, drafts: list[_Draft], following: Floats, least: float
) -> list[_Draft]:
    rows, tokens = np.nonzero(following > least)
    chances = following[rows, tokens]
    order = np.argsort(-chances)[:MOST_TRIED]
    longer: dict[tuple[str, bool], _Draft] = {}
    for row, token, chance in zip(
        *(each[order].tolist() for each in (rows, tokens, chances)), strict=True
    ):
        if chance < least:
            break
        if token not in network.texts:
            continue
        text = drafts[row].text + network.texts[token]
        letters = letters_of(text)
        # Drafts that differ only in capitals or punctuation go on as the likeliest of them.
        key = letters, text[-1].isalnum()
        if key in longer:
            longer[key].chance += chance
        elif len(longer) < MOST_DRAFTS and grammar.can_begin_with(letters):
            longer[key] = _Draft(text, chance, row, token)
            if letters:
                least = max(least, LEAST_PART * chance)
    return list(longer.values())
