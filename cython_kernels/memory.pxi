# Words in and out of Python, work space, and signals.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize


cdef extern from *:
    """
    static __thread long work_since_poll;
    """
    long work_since_poll


cdef inline word *words_of(bytes data) noexcept:
    return <word *>PyBytes_AS_STRING(data)


cdef inline bytes new_words(Py_ssize_t n):
    """n zero words, to be filled in before Python sees them."""
    cdef bytes data = PyBytes_FromStringAndSize(NULL, n * sizeof(word))
    memset(words_of(data), 0, n * sizeof(word))
    return data


cdef inline const word *checked(bytes data, Py_ssize_t n) except NULL:
    if data is None or len(data) != n * <Py_ssize_t>sizeof(word):
        raise ValueError(f"expected {n} kernel words")
    return words_of(data)


cdef word *allocate(Py_ssize_t n) except NULL nogil:
    cdef word *space = <word *>malloc((n + 1) * sizeof(word))
    if space == NULL:
        with gil:
            raise MemoryError
    return space


cdef int check_signals() except -1 with gil:
    return PyErr_CheckSignals()


cdef inline int poll(const field *F) except -1 nogil:
    """Note one step of a loop over F, and answer Ctrl-C or an alarm every few milliseconds."""
    global work_since_poll
    work_since_poll += <long>F.words * F.words + 512
    if work_since_poll > 1 << 24:
        work_since_poll = 0
        check_signals()
    return 0


cdef class Kernel:
    """The base of all kernel objects. They are complete once built, and never change."""

    def __reduce__(self):
        raise TypeError("kernel objects are not stored; pickle the curve or its elements")


cdef int refuse_abstract(Kernel instance, type base) except -1:
    if type(instance) is base:
        raise TypeError(f"{base.__name__} is abstract")
    return 0
