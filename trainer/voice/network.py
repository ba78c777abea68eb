"""Moonshine under ONNX Runtime: what it would write next, for several drafts at once."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from .model import DECODER, ENCODER, VOCABULARY

START, END = 1, 2

Floats = NDArray[np.float32]


def _session(file: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # More threads would spin on matrices as small as these, and take cores from the server.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])


class Network:
    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()
        self.encoder, self.decoder = _session(folder / ENCODER), _session(folder / DECODER)
        pieces = json.loads((folder / VOCABULARY).read_bytes())["model"]["vocab"]
        self.texts: dict[int, str] = {
            token: piece.replace("▁", " ") for piece, token in pieces.items() if "<" not in piece
        }
        self.empty_cache = {
            each.name: np.zeros((1, each.shape[1], 0, each.shape[3]), np.float32)
            for each in self.decoder.get_inputs()
            if each.name.startswith("past_key_values")
        }


class Decoding:
    """One clip. The decoder's cache has a row for each draft, and one for the sound they share."""

    def __init__(self, network: Network, samples: Floats) -> None:
        self._decoder, self._cache = network.decoder, dict(network.empty_cache)
        (self._sound,) = network.encoder.run(None, {"input_values": samples[np.newaxis]})
        self._has_begun = False

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> Floats:
        """Add a token to each of these drafts. Returns the chance of every token after that."""
        inputs = {
            name: kept[list(rows)] if ".decoder." in name else kept
            for name, kept in self._cache.items()
        }
        logits, *present = self._decoder.run(
            None,
            {
                **inputs,
                "input_ids": np.array(tokens, np.int64)[:, np.newaxis],
                "encoder_hidden_states": self._sound,
                "use_cache_branch": np.array([self._has_begun]),
            },
        )
        for name, kept in zip(inputs, present, strict=True):
            if ".decoder." in name or not self._has_begun:
                self._cache[name] = kept
        self._has_begun = True
        odds: Floats = np.exp(logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds
