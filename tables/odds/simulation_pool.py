"""Share a simulation's shoes among processes, and tally them in their own order."""

import signal
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from math import ceil
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait

from tables.blackjack.cards import DECK
from tables.blackjack.money import Amount

from .simulation import Simulation
from .tally import Tally

Shoes = list[list[Amount]]

# Both are rough, and only size the batches.
_BATCH_ROUNDS = 500
_CARDS_A_ROUND = 5


class WorkerLostError(Exception):
    """A process could not start, or ended before its work did."""


def simulate(
    simulation: Simulation,
    rounds: int,
    workers: int = 1,
    progress: Callable[[int], None] = lambda played: None,
) -> Tally:
    """The first `rounds` rounds, whoever plays them. The last shoe may be left unfinished."""
    size = _shoes_a_batch(simulation)
    batches = (range(first, first + size) for first in count(0, size))
    workers = min(workers, ceil(rounds / _BATCH_ROUNDS))
    if workers == 1:
        played = (simulation.play_shoes(batch) for batch in batches)
    else:
        played = _played_by_workers(simulation, batches, workers)
    tally = Tally(simulation.bet)
    with closing(played):
        while tally.rounds < rounds:
            for nets in next(played):
                if tally.rounds < rounds:
                    tally.add_shoe(nets[: rounds - tally.rounds])
            progress(tally.rounds)
    return tally


def _shoes_a_batch(simulation: Simulation) -> int:
    if simulation.cut_card is None:
        return _BATCH_ROUNDS
    dealt = simulation.strategy.rules.decks * len(DECK) * simulation.cut_card.penetration / 100
    return ceil(_BATCH_ROUNDS * _CARDS_A_ROUND / dealt)


def _played_by_workers(
    simulation: Simulation, batches: Iterator[range], workers: int
) -> Generator[Shoes, None, None]:
    """Whoever is free takes the next batch. One that comes back early waits for its turn."""
    try:
        with ExitStack() as running:
            free = [running.enter_context(_worker()) for _ in range(workers)]
            for worker in free:
                worker.send(simulation)
            numbered = enumerate(batches)
            busy: dict[Connection, int] = {}
            done: dict[int, Shoes] = {}
            for turn in count():
                while turn not in done:
                    for worker in free:
                        busy[worker], batch = next(numbered)
                        worker.send(batch)
                    ready = wait(busy)
                    free = [worker for worker in busy if worker in ready]
                    done |= {busy.pop(worker): worker.recv() for worker in free}
                yield done.pop(turn)
    except (EOFError, OSError) as error:
        raise WorkerLostError from error


@contextmanager
def _worker() -> Iterator[Connection]:
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(theirs,), daemon=True)
    # Ctrl-C reaches the whole process group. Inherited, this covers a worker's start-up too.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        process.start()
    finally:
        signal.signal(signal.SIGINT, handler)
    theirs.close()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()


def _work(parent: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # If the parent is killed, its end of the pipe closes.
    with suppress(EOFError, OSError):
        simulation: Simulation = parent.recv()
        while True:
            parent.send(simulation.play_shoes(parent.recv()))
