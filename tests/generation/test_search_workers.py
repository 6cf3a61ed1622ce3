"""Searches give the same answer on any executor, report progress, and can be interrupted."""

import io
import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice

import pytest

import sage_pairings as sp
from sage_pairings.generation import search, tasks
from sage_pairings.generation.cocks_pinch import cocks_pinch_parameters
from sage_pairings.generation.pell import mnt_parameters
from sage_pairings.generation.supersingular import supersingular_parameters


def answers(workers):
    return (
        list(islice(cocks_pinch_parameters(6, -3, 64, p_bits=256, seed=1, workers=workers), 30)),
        list(islice(supersingular_parameters(200, 64, seed=1, workers=workers), 30)),
        sp.family("bn").search(160, count=10, seed=1, workers=workers),
        list(mnt_parameters(6, (20, 200), max_discriminant=3000, workers=workers)),
        sp.near_prime_orders(3, range(50), max_cofactor=1000, workers=workers),
    )


@pytest.fixture(scope="module")
def expected():
    return answers(None)


@pytest.mark.parametrize("workers", [2, 3])
def test_processes(workers, expected):
    assert answers(workers) == expected
    assert not multiprocessing.active_children()


def test_threads(expected):
    with ThreadPoolExecutor(3) as executor:
        assert answers(executor) == expected


def test_fresh_processes_do_not_load_sage(expected):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assert answers(executor) == expected
        assert not executor.submit(eval, "'sage.rings' in __import__('sys').modules").result()


@pytest.mark.slow
def test_dask(expected):
    distributed = pytest.importorskip("distributed", reason="needs the extra 'dask'")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert answers(client.get_executor()) == expected


@pytest.mark.parametrize("workers", [None, 2])
def test_ctrl_c_leaves_no_process_behind(workers):
    def jobs():
        for i in count():
            if i == 20:
                os.kill(os.getpid(), signal.SIGINT)
            yield [4, 6, 8], 1

    with pytest.raises(KeyboardInterrupt):
        list(search.scan(tasks.primes, jobs(), "test", workers, 10**5))
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(terminal, monkeypatch):
    stream, clock = io.StringIO(), count()
    stream.isatty = lambda: terminal
    monkeypatch.delitem(search.sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(search.sys, "stderr", stream)
    monkeypatch.setattr(search, "monotonic", lambda: next(clock))
    assert list(search.scan(tasks.primes, [([4, 6], 1), ([7], 1)], "test", None, 10)) == [(7, 1)]
    assert ("test search: 2 candidates" in stream.getvalue()) == terminal
    assert stream.getvalue().endswith("\r") == terminal
