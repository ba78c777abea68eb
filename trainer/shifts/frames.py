"""The part of the dealer's screen that changes with each move, for any table that has one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tables.blackjack.house.house_rules import House
from trainer.seat.dealing import Dealing, Mode
from trainer.seat.scene import Scene, scene_of

from .advice import Advice, advice_for
from .controls import controls_of
from .drawing import draw_felt, part


class Frame(NamedTuple):
    """`progress` says which round it is."""

    house: House
    mode: Mode
    progress: str
    scene: Scene
    advice: Advice | None


def frame_of(dealing: Dealing, names: Mapping[int, str], progress: str) -> Frame:
    scene = scene_of(dealing.position, names, is_guided=dealing.mode is Mode.GUIDED)
    return Frame(dealing.position.house, dealing.mode, progress, scene, advice_for(dealing))


def page_context(
    frame: Frame, *, inputs_url: str, sequence: int, can_pause: bool = True
) -> dict[str, object]:
    """For a template that extends trainer/seat/dealing.html. An audition never pauses."""
    return {
        "frame": frame,
        "controls": controls_of(frame.house),
        "inputs_url": inputs_url,
        "sequence": sequence,
        "can_pause": can_pause and frame.mode is not Mode.AUDITION,
    }


def answer(
    frame: Frame, sequence: int, *, is_stale: bool = False, go_to: str = "", more: str = ""
) -> dict[str, Any]:
    """Each top-level element of the HTML, `more` included, updates the one that has its id."""
    house, mode, progress, scene, advice = frame
    parts = [
        part("progress", progress=progress, mode=mode),
        part("advice", advice=advice, mode=mode),
        part("routine", sheet=scene.sheet, is_advised=advice is not None),
        draw_felt(scene, house, advice and advice.place, advice and advice.target),
    ]
    html = "\n".join(parts) + more
    return {"sequence": sequence, "html": html, "isStale": is_stale, "goTo": go_to}
