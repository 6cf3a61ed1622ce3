"""Long calls can be interrupted, and nothing typed in Python crashes the interpreter."""

import gc
import pickle
import signal
from importlib import import_module

import pytest
from toy_curves import run_python, slow, toy

import sage_pairings as sp
from sage_pairings._kernels import core

alarms = import_module("cysignals.alarm")


def endless_calls():
    """Each would take minutes."""
    C = sp.named_curve("ss3-509")
    P, huge = C.G1().gen(), (1 << 10**7) // 7
    F = C._setting.top
    gc.collect()  # Python drops an interrupt that lands in a weak reference's callback
    yield lambda: C.count_operations("miller", loop_length=huge)
    yield lambda: F.power(F.generator, huge)
    yield lambda: C.pairing_product([(P, P)] * 20000)
    yield lambda: C.pairings([(P, P)] * 20000, threads=1)


def test_sages_alarm():
    for call in endless_calls():
        with pytest.raises(alarms.AlarmInterrupt):
            alarms.alarm(0.3)
            call()
    assert toy().GT().gen().order() == 5


def test_ctrl_c():
    def press(*_):
        signal.raise_signal(signal.SIGINT)

    call = next(endless_calls())
    previous = signal.signal(signal.SIGVTALRM, press)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.3)
            call()
    finally:
        signal.signal(signal.SIGVTALRM, previous)


@pytest.mark.parametrize("seed, rounds", [(0, 500), slow(1, 10000)])
def test_misused_kernels_raise(seed, rounds):
    assert int(run_python("tests/curves/misuse_kernels.py", str(seed), str(rounds))) > rounds // 20


@pytest.mark.parametrize("pool", ["pairings", "processes", "executor"])
def test_other_threads_free_no_garbage(pool):
    assert run_python("tests/curves/garbage_in_threads.py", pool).strip() == "MainThread"


def test_kernel_objects_are_not_stored():
    with pytest.raises(TypeError, match="not stored"):
        pickle.dumps(core.PrimeField(7))


def test_forged_elements_raise():
    C = toy()
    for words in (b"", b"\xff" * 7, None):
        P = C.G1().element_class(C.G1(), words)
        for call in (C.pairing, P.__class__.__add__):
            with pytest.raises((TypeError, ValueError)):
                call(P, P)
