"""Libraries that are tuned by hand for one curve. Each is given our points."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from ..curves.catalogue import named_curve
from ..papers.measuring import arguments, require
from ..papers.timing import Call
from .results import Result, checked_pairing, race

_ALGORITHM = "optimal-ate-fast"

# From the peer's module and our points: its pairing as a call, and the coordinates of the value.
Adapter = Callable[[Any, Any, Any], tuple[Call, list[int] | None]]


def _mcl_texts(P: Any, Q: Any) -> list[str]:
    x, y = Q.coordinates()
    return [" ".join(map(str, [1, *numbers])) for numbers in (P.coordinates(), x + y)]


def _pymcl(peer: Any, P: Any, Q: Any) -> tuple[Call, list[int]]:
    first, second = _mcl_texts(P, Q)
    call = partial(peer.pairing, peer.G1(first), peer.G2(second))
    return call, list(map(int, str(call()).split()))


def _mclbn256(peer: Any, P: Any, Q: Any) -> tuple[Call, list[int]]:
    A, B = peer.G1(), peer.G2()
    for point, text in zip((A, B), _mcl_texts(P, Q), strict=True):
        point.fromstr(text.encode(), 10)
    call = partial(A.pairing, B)
    return call, list(map(int, call().tostr(10).split()))


def _pyblst(peer: Any, P: Any, Q: Any) -> tuple[Call, None]:
    """It offers the final power only inside a comparison of two Miller values."""

    def convert(P: Any, Q: Any) -> tuple[Any, Any]:
        first, second = P.to_bytes(format="zcash"), Q.to_bytes(format="zcash")
        return peer.BlstP1Element().uncompress(first), peer.BlstP2Element().uncompress(second)

    (A, B), other = convert(2 * P, Q), peer.miller_loop(*convert(P, 2 * Q))

    def call() -> Any:
        return peer.final_verify(peer.miller_loop(A, B), other)

    require(call(), "pyblst")
    return call, None


def _arkworks(peer: Any, P: Any, Q: Any) -> tuple[Call, list[int]]:
    A = peer.G1Point.from_compressed_bytes(P.to_bytes(format="zcash"))
    B = peer.G2Point.from_compressed_bytes(Q.to_bytes(format="zcash"))
    call = partial(peer.GT.pairing, A, B)
    data = bytes.fromhex(str(call()))
    return call, [int.from_bytes(data[i : i + 48], "little") for i in range(0, len(data), 48)]


_PEERS: list[tuple[str, str, Adapter, float | None]] = [
    ("pymcl", "bls12-381", _pymcl, 1),
    ("mclbn256", "bn254-nogami", _mclbn256, 1),
    ("pyblst", "bls12-381", _pyblst, None),
    ("py_arkworks_bls12381", "bls12-381", _arkworks, None),
]


def peers(quick: bool) -> Iterator[Result]:
    """optimal-ate-fast against other libraries: the goal is 1x, and 1.25x the most to accept"""
    for module, name, adapter, target in _PEERS:
        label = f"{name} against {module}"
        if not find_spec(module):
            yield Result(label, note='not installed: pip install "sage-pairings[peers]"')
            continue
        C = named_curve(name)
        P, Q = arguments(C)
        ours = partial(C.pairing, P, Q, _ALGORITHM)
        theirs, coordinates = adapter(import_module(module), P, Q)
        require(coordinates in (None, list(map(int, ours().coordinates()))), label)
        note = "equal values" if coordinates else "it hides its values"
        yield Result(label, *race(ours, theirs, quick), target, note=note)
        if module == "pymcl":
            times = race(checked_pairing(named_curve("mnt6-157")), theirs, quick)
            yield Result("mnt6-157 against pymcl on bls12-381", *times, 0.6)
