"""Spares the interpreter two costs that every test would pay."""

import gc

import pytest
from _pytest import runner

# Python rounds the frame's block up to 2 MB, and calls from it use the other half.
ROOMY_FRAME_WORDS = 2**17


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Or the collector walks every module and test again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()


def _with_a_roomy_frame(function):
    function.__code__ = function.__code__.replace(co_stacksize=ROOMY_FRAME_WORDS)
    return function


@_with_a_roomy_frame
def pytest_runtest_protocol(item, nextitem):
    """Python maps and unmaps memory whenever calls cross a block of 16 KB, as templates do."""
    return runner.pytest_runtest_protocol(item, nextitem)
