# f_{n,P}(Q) itself, by projective lines: for the Weil pairing, where no final power removes factors.

@cython.final
cdef class ExactLines(LineLoop):
    """The loop holds f / Z, with Z from the current multiple T. A doubling's line and vertical then
    need no scaling, and an addition one product by Z. If `closed`, zero unless n P = O."""

    cdef bint closed

    def __cinit__(self, F, curve, Z, vector, *, bint closed=False):
        if len(vector) != 1 or vector[0] < 1:
            raise ValueError("need one positive n")
        self.closed, self.work_words = closed, self.stencil_words
        self.keep_no_table()

    cdef void times_line(self, word *f, Stencil *s, const word *line, Shape shape) noexcept nogil:
        if shape != CONSTANT:
            evaluate_line(self.K, s, line, False)
            self.times_value(f, s)

    cdef void times_Z(self, word *f, const word *T) noexcept nogil:
        if not fe_is_zero(self.K, T + 2 * self.K.words):
            scale(self.F, self.K, f, f, T + 2 * self.K.words)

    cdef void advance(self, word *f, word *g, Stencil *s, word *T, const word *addend) noexcept nogil:
        cdef word *line = scratch(self.K, 3)
        if addend:
            self.times_Z(f, T)
        elif fe_is_zero(self.K, T + self.K.words):  # T has order 2, and f has just been squared
            self.times_Z(f, T)
            self.times_Z(f, T)
        else:
            fe_neg(self.F, f, f)  # a tangent comes negated
        self.times_line(f, s, line, self.curve.chord(line, T, addend) if addend else self.curve.tangent(line, T))
        self.times_line(g, s, line, self.curve.vertical(line, T))

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        cdef const field *F = self.F
        cdef Stencil s = new_stencil(F, self.K, Q, self.Z, work)
        cdef word *g = scratch(F, 1)
        cdef word *T = scratch(self.K, 9)
        cdef word *negated = T + 3 * self.K.words
        cdef word *pole = T + 6 * self.K.words
        cdef Py_ssize_t i
        self.curve.begin(T, P)
        self.curve.negate(negated, P)
        self.curve.vertical(pole, T)
        fe_copy(F, f, F.one)
        fe_copy(F, g, F.one)
        for i in range(self.digits.length - 2, -1, -1):
            poll(F)
            fe_sqr(F, f, f)
            fe_sqr(F, g, g)
            self.advance(f, g, &s, T, NULL)
            if self.digits.digit(0, i) > 0:
                self.advance(f, g, &s, T, P)
            elif self.digits.digit(0, i) < 0:
                self.advance(f, g, &s, T, negated)
                self.times_line(g, &s, pole, VERTICAL)
        self.times_Z(f, T)
        divide(F, f, g)
        if self.closed and not fe_is_zero(self.K, T + 2 * self.K.words):
            fe_zero(F, f)
        return 0
