"""Which release this is."""

import re
from importlib.metadata import version


def this_release() -> str:
    return version("cutcard")


def is_later(release: str) -> bool:
    return _numbers(release) > _numbers(this_release())


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", release)[:3]]
