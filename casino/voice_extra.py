"""What the commands for voice say when their libraries are not installed."""

from casino.errors import CannotRun
from trainer.voice.model import has_extra


def require_voice_extra() -> None:
    if not has_extra():
        raise CannotRun(
            "Voice needs the extra cutcard[voice]. In Cutcard's source folder, and with the pip "
            "that installed it, run: pip install -c constraints.txt '.[voice]'"
        )
