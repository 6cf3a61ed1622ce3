# Scott's pairing on curves with an endomorphism that acts as lam, with r | lam^2 + lam + 1 or
# r | lam^2 + 1. The second half of the Tate loop has the lines of the first, at an image of Q.

cdef class Scott(LineLoop):
    """Algorithms 2 and 3: the lines for lam are stored, half of what the Tate loop would store.

    `image` is the map from Q to that image; `closes` adds the line through lam P and P.
    """

    cdef Map image
    cdef bint closes

    def __cinit__(self, Field F, curve, Z, vector, *, Map image not None, bint closes):
        if len(vector) != 1 or vector[0] < 1:
            raise ValueError("need one positive lam")
        self.digits = Digits(vector, 2, 1, False)
        self.image, self.closes = acting_on(image, self.second_words), closes
        self.reserve(closes)
        self.work_words = 2 * self.stencil_words + self.second_words

    cdef int prepare(self, word *table, const word *P) except -1 nogil:
        if not self.has_table:
            return Loop.prepare(self, table, P)
        cdef word *T = scratch(self.K, 3)
        self.walk(table, T, P)
        if self.closes:
            self.record_step(table + self.table_words - self.record_words, T, P, False)
        return 0

    cdef int set_stencils(self, Stencil *stencils, const word *Q, word *work) except -1 nogil:
        cdef word *image = work + 2 * self.stencil_words
        self.image.apply(image, Q)
        stencils[0] = new_stencil(self.F, self.K, Q, self.Z, work)
        stencils[1] = new_stencil(self.F, self.K, image, self.Z, work + self.stencil_words)
        return 0

    cdef int evaluate(self, word *f, const word *tables, const word *seconds, int count, word *work) except -1 nogil:
        return Loop.evaluate(self, f, tables, seconds, count, work)

    cdef int run(self, word *f, const word *table, const word *Q, word *work) except -1 nogil:
        cdef Stencil stencils[2]
        cdef word *first_half = scratch(self.F, 1)
        self.set_stencils(stencils, Q, work)
        self.multiply_out(first_half, table, stencils, 1, self.records, NULL)
        return self.multiply_out(f, table, stencils + 1, 1, self.records - self.closes, first_half)


@cython.final
cdef class ScottWithoutStorage(Scott):
    """Algorithm 4: both halves at once, and then a power by lam."""

    cdef Units units

    def __cinit__(self, Field F, *args, **options):
        self.units = Units(F)
        self.keep_no_table()

    cdef void advance(self, word *halves, Stencil *stencils, int count, word *T, const word *addend) noexcept nogil:
        cdef word *record = scratch(self.K, 4)
        cdef int j
        self.record_step(record, T, addend, False)
        for j in range(count):
            if not addend:
                fe_sqr(self.F, halves + j * self.F.words, halves + j * self.F.words)
            if record[0] & TIMES:
                evaluate_line(self.K, stencils + j, record + 1, False)
                self.times_value(halves + j * self.F.words, stencils + j)

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        cdef const field *F = self.F
        cdef Stencil stencils[2]
        cdef word *halves = scratch(F, 2)
        cdef word *T = scratch(self.K, 3)
        cdef Py_ssize_t i
        self.set_stencils(stencils, Q, work)
        self.curve.begin(T, P)
        fe_copy(F, halves, F.one)
        fe_copy(F, halves + F.words, F.one)
        for i in range(self.digits.length - 2, -1, -1):
            poll(F)
            self.advance(halves, stencils, 2, T, NULL)
            if self.digits.digit(0, i):
                self.advance(halves, stencils, 2, T, P)
        if self.closes:
            self.advance(halves, stencils, 1, T, P)
        self.units.combine_points(f, halves, self.digits)
        fe_mul(F, f, f, halves + F.words)
        return 0
