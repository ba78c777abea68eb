"""How well the recogniser hears, and what a clip costs. It fetches nothing.

It ends with status 1 if a row misses its goal. docs/voice.md has the figures and the method.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from casino.data_folder import voice_folder
from trainer.voice.clips import read_clip
from trainer.voice.recogniser import Recogniser
from trainer.voice.wordings import wordings_of

from . import script, speakers

LEAST_RIGHT, MOST_WRONG, MOST_TAKEN = 0.85, 0.01, 0.02
SEED = 2
TAKES = range(10)


class Row(NamedTuple):
    title: str
    # Each clip's name, what should be heard in it or None, and its samples.
    clips: object
    has_goal: bool = True


def digits(folder):
    for file in sorted(folder.glob("[2-9]_*_*.wav")):
        if int(file.stem.rpartition("_")[2]) in TAKES:
            with file.open("rb") as stream:
                yield file.name, file.name[0], read_clip(stream, 60)


def synthetic(voices, phrases, each_by=None):
    """Every voice says every phrase, or else the voices take `each_by` turns at it."""
    random, names = np.random.default_rng(SEED), list(voices)
    for index, (text, expected) in enumerate(phrases.items()):
        for turn in range(each_by or len(names)):
            name = names[(index + turn) % len(names)]
            yield f"{name}: {text}", expected, speakers.in_a_room(random, voices[name](text))


def rows(args):
    voices = {
        "flite rms": speakers.flite("rms"),
        "flite slt": speakers.flite("slt"),
        "espeak-ng en-us": speakers.espeak("en-us"),
        **{file.stem: speakers.piper(file) for file in args.piper},
    }
    random = np.random.default_rng(SEED)
    if args.recordings:
        yield Row("digits", digits(args.recordings))
    yield Row("totals", synthetic(voices, script.TOTALS))
    yield Row("calls", synthetic(voices, script.CALLS))
    yield Row("13-14-30", synthetic(voices, script.TOTALS_ALIKE, each_by=5 * len(voices)))
    yield Row("teens-and-tens", synthetic(voices, script.TEENS_AND_TENS), has_goal=False)
    yield Row("amounts", synthetic(voices, script.AMOUNTS), has_goal=False)
    yield Row("other-talk", synthetic(voices, dict.fromkeys(script.TALK), each_by=2))
    yield Row("noise", ((f"noise {n}", None, speakers.no_speech(random)) for n in range(50)))
    yield Row("katakana", synthetic({"ja": speakers.espeak("ja")}, script.KATAKANA), has_goal=False)


def measure(recogniser, row, is_verbose):
    """Prints the row, and returns whether it met its goal."""
    wordings, count, right, wrong, seconds = wordings_of({}), 0, 0, 0, 0
    for name, expected, samples in row.clips:
        started = time.process_time()
        answer = recogniser.hear(samples, wordings)
        seconds += time.process_time() - started
        # As a page does, which sends a call or a total before any amount.
        sent = [answer.call or answer.total] if answer.call or answer.total else answer.amounts
        is_right = expected in sent if expected else not sent
        count, right, wrong = count + 1, right + is_right, wrong + bool(sent and not is_right)
        if is_verbose and not is_right:
            print(f"    {name} -> {answer.heard}")
    if not count:
        sys.exit("The folder has no recordings with names such as 2_george_0.wav.")
    most_wrong = MOST_WRONG if expected else MOST_TAKEN
    is_met = not row.has_goal or (right >= LEAST_RIGHT * count and wrong <= most_wrong * count)
    print(
        f"{row.title:15}{count:6}{right:6} ({right / count:6.1%}){wrong:6} ({wrong / count:5.1%})"
        f"{1000 * seconds / count:7.0f} ms{'' if is_met else '  MISSED'}",
        flush=True,
    )
    return is_met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "recordings", nargs="?", type=Path, help="free-spoken-digit-dataset's recordings folder"
    )
    parser.add_argument(
        "--piper", type=Path, action="append", default=[], help="a Piper voice's .onnx file"
    )
    parser.add_argument("--model", type=Path, default=voice_folder(), help="the models' folder")
    parser.add_argument("--only", action="append", metavar="ROW", help="measure just this row")
    parser.add_argument("--verbose", action="store_true", help="name each clip that is not right")
    args = parser.parse_args()
    recogniser = Recogniser(args.model)
    print(*(model.repository for model in recogniser.models))
    print(f"{'':15}{'clips':>6}{'right':>15}{'wrong':>14}{'CPU':>10}")
    if not args.recordings:
        print("digits: not measured, since no folder of recordings was given")
    chosen = (row for row in rows(args) if not args.only or row.title in args.only)
    met = [measure(recogniser, row, args.verbose) for row in chosen]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
