"""The sections of the benchmark. The docstring of each is its heading."""

from collections.abc import Callable, Iterator

from . import generation, pairings, peers, startup, toolkit
from .results import Result

SECTIONS: dict[str, Callable[[bool], Iterator[Result]]] = {
    section.__name__.replace("_", "-"): section
    for section in (
        pairings.headline,
        pairings.growth,
        pairings.memory,
        pairings.drop_in,
        startup.first_call,
        pairings.scott,
        pairings.genus2,
        generation.generation,
        generation.workers,
        toolkit.multiples,
        toolkit.toolkit,
        peers.peers,
        generation.fresh,
        pairings.threads,
        startup.startup,
    )
}
