# Multiples where the radix acts as a Frobenius map: every radix^i P is a row of P's orbit.
#
# So nothing is left but additions, in any order. The terms of each digit are added in pairs, round by
# round, which lets a curve share one inversion among all the sums of a round.

cdef struct Summand:
    word *element
    int digit


cdef int fill_element_orbit(Group G, word *orbit, const word *P) except -1 nogil:
    """Row j holds the powers p^j and p^(j + m // 2) of P: two chains, which the processor overlaps."""
    cdef int n = G.words - 1, width = n // G.F.words, j
    memcpy(orbit, P, n * sizeof(word))
    G.F.frobenius(G.F, orbit + n, P, G.m // 2, width)
    for j in range(G.m // 2):
        poll(G.F)
        G.F.frobenius(G.F, orbit + 2 * (j + 1) * n, orbit + 2 * j * n, 1, 2 * width)
    return 0


cdef void list_summands(Group G, Summand *terms, word *space, const word *orbit, const word *P, Digits digits) noexcept nogil:
    """The terms sign radix^i P, grouped by the size of their digits."""
    cdef int n = G.words - 1, half = G.m // 2, j, digit, size
    cdef Py_ssize_t *place = <Py_ssize_t *>alloca((digits.largest + 2) * sizeof(Py_ssize_t))
    cdef Py_ssize_t i
    memset(place, 0, (digits.largest + 2) * sizeof(Py_ssize_t))
    for i in range(digits.length):  # a counting sort
        if digits.digit(0, i):
            place[abs(digits.digit(0, i)) + 1] += 1
    for size in range(1, digits.largest):
        place[size + 1] += place[size]
    for i in range(digits.length):
        digit = digits.digit(0, i)
        if not digit:
            continue
        j, size = i * G.frobenius_step % G.m, abs(digit)
        memcpy(space, orbit + (2 * j if j < half else 2 * (j - half) + 1) * n, n * sizeof(word))
        space[n] = P[n]
        G.turn(space, i % 12)
        if digit < 0:
            G.negate(space, space)
        terms[place[size]] = Summand(space, size)
        place[size] += 1
        space += G.words


cdef Py_ssize_t add_round(Group G, Summand *terms, Py_ssize_t count, word **pairs, word *work) noexcept nogil:
    """Add neighbours with the same digit, if enough are left to repay an inversion. Returns the new count."""
    cdef Py_ssize_t i = 0, kept = 0, paired = 0
    while i + 1 < count:
        if terms[i].digit == terms[i + 1].digit:
            pairs[2 * paired], pairs[2 * paired + 1] = terms[i].element, terms[i + 1].element
            paired += 1
            i += 1
        i += 1
    if paired < 3:
        return count
    G.add_pairs(pairs, paired, work)
    for i in range(count):
        if i - kept < paired and terms[i].element == pairs[2 * (i - kept) + 1]:
            continue
        terms[kept] = terms[i]
        kept += 1
    return kept


cdef void add_up(Group G, word *r, const Summand *terms, Py_ssize_t count) noexcept nogil:
    """r = the sum of the few terms that remain, each times its digit."""
    cdef word *total = <word *>alloca(G.sum_words * sizeof(word))
    cdef int place = 1, copy
    cdef bint started = False
    cdef Py_ssize_t i
    while place * G.radix <= terms[count - 1].digit:
        place *= G.radix
    while place:
        for copy in range(1, G.radix):
            for i in range(count):
                if terms[i].digit // place % G.radix >= copy and started:
                    G.accumulate(total, terms[i].element)
                elif terms[i].digit // place % G.radix >= copy:
                    G.begin(total, terms[i].element)
                    started = True
        place //= G.radix
        G.times_radix(total, place > 0)
    G.finish(r, total, 1)


cdef int multiple_by_orbit(Group G, word *r, const word *P, Digits digits) except -1 nogil:
    cdef Py_ssize_t count = digits.weight, before = 0
    cdef int rows = G.m + 2
    cdef word *orbit = allocate((rows + count) * G.words + count * (G.F.words + 3))
    cdef word *elements = orbit + rows * G.words
    cdef word *work = elements + count * G.words
    cdef word **pairs = <word **>(work + count * G.F.words)
    cdef Summand *terms = <Summand *>(pairs + count)
    try:
        fill_element_orbit(G, orbit, P)
        list_summands(G, terms, elements, orbit, P, digits)
        while count != before:
            poll(G.F)
            before, count = count, add_round(G, terms, count, pairs, work)
        add_up(G, r, terms, count)
    finally:
        free(orbit)
    return 0
