import asyncio

from casino.asgi import application
from casino.server.lifespan import Lifespan
from tables.live.clock import sweep
from tables.live.sockets import audience
from tests.processes import PATIENCE


def story_of(failures):
    """Start a server, and stop it once a job that fails so many times is running."""
    story = []
    inbox = asyncio.Queue()
    inbox.put_nowait({"type": "lifespan.startup"})

    async def job():
        if story.count("failed") < failures:
            story.append("failed")
            raise RuntimeError("The spring broke")
        inbox.put_nowait({"type": "lifespan.shutdown"})
        try:
            await asyncio.Event().wait()
        finally:
            story.append("stopped")

    async def send(message):
        story.append(message["type"])

    asyncio.run(asyncio.wait_for(Lifespan(job, restart_delay=0)({}, inbox.get, send), PATIENCE))
    return story


def test_the_job_runs_until_shutdown():
    assert story_of(0) == ["lifespan.startup.complete", "stopped", "lifespan.shutdown.complete"]


def test_a_job_that_fails_is_logged_and_started_again(caplog):
    assert story_of(2)[1:4] == ["failed", "failed", "stopped"]
    assert "The spring broke" in caplog.text


def test_the_jobs_include_the_clock_and_the_sockets():
    assert {sweep.run, audience.run} <= set(application.application_mapping["lifespan"].jobs)
