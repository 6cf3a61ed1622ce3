# A hook for sage_pairings/_threads.py. It is compiled so that it runs no bytecode: no other thread
# can come between it and the collection, and it cannot swallow a Ctrl-C.

from cpython.pythread cimport PyThread_get_thread_ident

import gc
import threading

cdef unsigned long MAIN_THREAD = threading.main_thread().ident


def collect_on_main_thread_only(phase, info):
    """For ``gc.callbacks``: hide all objects from a collection that another thread starts."""
    if <unsigned long>PyThread_get_thread_ident() != MAIN_THREAD:
        (gc.freeze if phase == "start" else gc.unfreeze)()
