import os
import signal
from io import BytesIO

import numpy as np
import psutil
import pytest

from tables.blackjack.rules import Rules
from tables.houserules.analysis import analyses
from tables.houserules.models import VersionAnalysis
from tables.odds import worker
from tests.processes import process_id
from tests.waiting import until


def test_work_is_done_in_another_process_which_is_replaced_if_it_dies():
    first = worker.elsewhere(process_id, Rules())
    assert first != os.getpid()
    assert worker.elsewhere(process_id, Rules()) == first
    os.kill(first, signal.SIGKILL)
    assert worker.elsewhere(process_id, Rules()) not in {first, os.getpid()}


def test_a_saved_version_is_analysed_once_and_never_in_this_process(
    player, alice, table, stack, monkeypatch
):
    sent, elsewhere = [], worker.elsewhere
    monkeypatch.setattr(worker, "elsewhere", lambda *job: sent.append(job) or elsewhere(*job))
    monkeypatch.setattr("tables.odds.solution.Solution.of", lambda *_: pytest.fail("in process"))
    stack(table, "TS TH 6D 9C")
    lady = player(alice, table).sit()
    lady.bet("100")
    assert sent == []
    for path in ("/tables/", f"{lady.url}coach/", "/tables/"):
        assert lady.client.get(path).status_code == 200
    edge = analyses.analysis_of(table.rules).house_edge_percent
    assert edge == pytest.approx(0.33027, abs=1e-5)
    assert len(sent) == 1


def test_an_analysis_stored_by_the_first_release_is_still_read(player, alice, table, stack):
    fresh, stored, strategy = (
        analyses.analysis_of(table.rules),
        VersionAnalysis.objects.get(),
        BytesIO(),
    )
    del stored.results["takes_even_money_against_ten"], stored.results["most_cards_doubled"]
    with np.load(BytesIO(stored.strategy)) as arrays:
        np.savez_compressed(strategy, arrays["arr_0"], arrays["arr_1"], np.zeros((66, 10)))
    stored.strategy = strategy.getvalue()
    stored.save()
    analyses._strategy.cache_clear()
    assert analyses.analysis_of(table.rules) == fresh
    stack(table, "TS TH 6D 9C")
    lady = player(alice, table).sit()
    lady.bet("100")
    assert "−53.47" in lady.client.get(f"{lady.url}coach/").text


def test_the_lobby_opens_even_if_an_analysis_fails(sign_in, alice, table, monkeypatch, caplog):
    monkeypatch.setattr(worker, "elsewhere", lambda *job: 1 / 0)
    lobby = sign_in(alice).get("/tables/")
    assert (table.name in lobby.text, "with best play" in lobby.text) == (True, False)
    assert "could not be analysed" in caplog.text


def test_an_idle_worker_ends_and_another_takes_the_next_analysis(monkeypatch):
    first = psutil.Process(worker.elsewhere(process_id, Rules()))
    with monkeypatch.context() as patch:
        patch.setattr(worker.analyst, "idle_seconds", 0)
        assert worker.elsewhere(process_id, Rules()) == first.pid
    until(lambda: not first.is_running())
    assert worker.elsewhere(process_id, Rules()) != first.pid
