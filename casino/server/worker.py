"""One worker of several, as the supervisor starts it."""

import json
import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from casino.errors import CannotRun
from casino.server import disk
from casino.server.logs import Formatter
from casino.server.stopping import KILL_SECONDS


def main(name: str, listener_descriptor: str, line_descriptor: str, duty: str) -> int:
    # Until there is a server to stop gracefully, Ctrl-C is the supervisor's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    Formatter.worker = name
    listener = socket.socket(fileno=int(listener_descriptor))
    line = socket.socket(fileno=int(line_descriptor))
    threading.Thread(target=_stop_when_dropped, args=(line,), daemon=True).start()

    def report(banner: str) -> None:
        with suppress(OSError):
            line.sendall(json.dumps(banner).encode() + b"\n")

    try:
        from casino.commands import setup_django

        setup_django()
        from casino.server.serving import serve

        serve(listener, report, is_first=duty == "prepare")
    except CannotRun as error:
        print(f"cutcard: {error}", file=sys.stderr)
        return 1
    except Exception as error:
        if not disk.is_for_want_of_room(error):
            raise
        print(f"cutcard: {disk.NO_ROOM}", file=sys.stderr)
        return 1
    return 0


def _stop_when_dropped(line: socket.socket) -> None:
    """The supervisor's end closes when it wants a stop, and also when it is killed."""
    with suppress(OSError):
        line.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)
    # A supervisor that is gone cannot do this for a worker that is stuck.
    time.sleep(KILL_SECONDS)
    os._exit(1)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
