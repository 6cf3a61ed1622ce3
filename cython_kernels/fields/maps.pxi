# Maps from words to words: the steps that final powers and endomorphisms are made of.

cdef class Map(Kernel):
    cdef Field domain
    cdef const field *F
    cdef int input_words, output_words

    def __cinit__(self, *args, **kwargs):
        refuse_abstract(self, Map)

    cdef void act_on(self, Field domain) noexcept:
        self.domain, self.F = domain, &domain.c
        self.input_words = self.output_words = domain.c.words

    cdef int apply(self, word *r, const word *a) except -1 nogil:
        """r = the image of a. They do not overlap."""
        return 0

    def __call__(self, bytes a):
        cdef const word *x = checked(a, self.input_words)
        cdef bytes r = new_words(self.output_words)
        cdef word *y = words_of(r)
        with nogil:
            self.apply(y, x)
        return r


cdef Map acting_on(Map given, int words):
    """The map, if it is None or takes elements of this size to others."""
    if given is not None and not given.input_words == given.output_words == words:
        raise ValueError("the map belongs to another field or curve")
    return given


@cython.final
cdef class Inverse(Map):
    def __cinit__(self, Field F not None):
        self.act_on(F)

    cdef int apply(self, word *r, const word *a) except -1 nogil:
        fe_inv(self.F, r, a)
        return 0


@cython.final
cdef class Conjugate(Map):
    """The automorphism of a tower's top step, which is quadratic."""

    def __cinit__(self, Field F not None):
        require_tower(F, 0, [2])
        self.act_on(F)

    cdef int apply(self, word *r, const word *a) except -1 nogil:
        quadratic_conjugate(self.F, r, a)
        return 0


cdef struct Entry:
    int row, column
    int sign  # 1 or -1 if the entry is that; otherwise 0
    const word *value


@cython.final
cdef class Frobenius(Map):
    """a -> a^(p^j), given the images of the basis: a sparse matrix, after the ground field's tables."""

    cdef bytes images, storage
    cdef Entry *entries
    cdef int entry_count, ground_power

    def __cinit__(self, Field F not None, j, images):
        self.act_on(F)
        cdef const field *G = F.c.ground
        cdef int count = F.c.count, row, column
        self.ground_power = j % ground_degree(F)
        self.images = b"".join(images)
        cdef const word *matrix = checked(self.images, count * F.c.words)
        cdef const word *value
        cdef word *minus_one = scratch(G, 1)
        fe_neg(G, minus_one, G.one)
        self.storage = new_words(count * count * sizeof(Entry) // sizeof(word))
        self.entries = <Entry *>words_of(self.storage)
        for row in range(count):
            for column in range(count):
                value = matrix + column * F.c.words + row * G.words
                if not fe_is_zero(G, value):
                    sign = 1 if fe_equal(G, value, G.one) else -1 if fe_equal(G, value, minus_one) else 0
                    self.entries[self.entry_count] = Entry(row, column, sign, value)
                    self.entry_count += 1

    cdef int apply(self, word *r, const word *a) except -1 nogil:
        cdef const field *G = self.F.ground
        cdef int n = G.words, i, row
        cdef word *raised = scratch(self.F, 1)
        cdef word *total = scratch(G, 4)
        cdef word *t = total + 2 * n
        cdef Entry *e
        cdef bint pending = False
        if self.ground_power:
            G.frobenius(G, raised, a, self.ground_power, self.F.count)
            a = raised
        fe_zero(self.F, r)
        for i in range(self.entry_count):
            e = self.entries + i
            row = e.row
            if e.sign > 0:
                fe_add(G, r + row * n, r + row * n, a + e.column * n)
            elif e.sign < 0:
                fe_sub(G, r + row * n, r + row * n, a + e.column * n)
            else:
                wide_mul(G, t if pending else total, a + e.column * n, e.value)
                if pending:
                    wide_add(G, total, total, t)
                pending = True
            if pending and (i + 1 == self.entry_count or e[1].row != row):
                fe_reduce(G, t, total)
                fe_add(G, r + row * n, r + row * n, t)
                pending = False
        return 0


cdef void half_trace(const field *F, int m, word *r, const word *a) noexcept nogil:
    """r = sum of a^(4^i) for i <= (m-1)/2, so that r^2 + r = a + trace(a) when m is odd."""
    cdef int terms = (m + 1) // 2, bit = 0
    cdef word *t = scratch(F, 1)
    while terms >> (bit + 1):
        bit += 1
    fe_copy(F, r, a)
    while bit:
        F.frobenius(F, t, r, 2 * (terms >> bit), 1)
        fe_add(F, r, r, t)
        bit -= 1
        if terms >> bit & 1:
            F.frobenius(F, r, r, 2, 1)
            fe_add(F, r, r, a)


@cython.final
cdef class HalfTrace(Map):
    cdef int m

    def __cinit__(self, Field F not None):
        require_tower(F, 2, [])
        self.act_on(F)
        self.m = ground_degree(F)

    cdef int apply(self, word *r, const word *a) except -1 nogil:
        half_trace(self.F, self.m, r, a)
        return 0
