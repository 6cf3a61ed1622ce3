# The fast loop of large characteristic: projective lines, multiplied in as sparse elements.
#
# It serves Tate, ate, optimal ate and twisted ate. The walk is on a curve over a proper subfield K,
# whose elements the final power removes. The second argument is a point (X : Y : Z) over F.

cdef enum Kind:  # of a block of X, Y or Z
    UNIT, GROUND, GENERAL


cdef struct Term:  # one non-zero block of X, Y or Z, and the line coefficient that multiplies it
    int coefficient, offset
    Kind kind
    bint first  # no earlier term lands on this block
    const word *value


cdef struct Stencil:  # how to evaluate lines at one point
    Term *terms
    int count
    word mask
    word *value


cdef Py_ssize_t stencil_words(const field *F, const field *K) noexcept:
    return F.words + 3 * (F.count // K.count) * (sizeof(Term) // sizeof(word))


cdef Stencil new_stencil(const field *F, const field *K, const word *Q, const word *Z, word *space) noexcept nogil:
    cdef Stencil s = Stencil(<Term *>(space + F.words), 0, 0, space)
    cdef const word *block
    cdef int i, j, ground = K.ground.words
    cdef bint first
    cdef Kind kind
    fe_zero(F, s.value)
    for i in range(F.count // K.count):
        first = True
        for j in range(3):
            block = (Q + F.words if j == 0 else Q if j == 1 else Z) + i * K.words
            if fe_is_zero(K, block):
                continue
            kind = UNIT if fe_equal(K, block, K.one) else GENERAL
            if kind == GENERAL and not memcmp(block + ground, K.one + ground, (K.words - ground) * sizeof(word)):
                kind = GROUND
            s.terms[s.count] = Term(j, i * K.words, kind, first, block)
            s.count += 1
            s.mask |= <word>1 << (i & 63)
            first = False
    return s


cdef void evaluate_line(const field *K, Stencil *s, const word *line, bint monic) noexcept nogil:
    """s.value = u Y + v X + w Z. `monic` says that u is 1."""
    cdef const field *G = K.ground
    cdef word *t = scratch(K, 1)
    cdef word *target
    cdef const word *c
    cdef Term *term
    cdef int i, j
    for i in range(s.count):
        term = s.terms + i
        c = line + term.coefficient * K.words
        target = s.value + term.offset if term.first else t
        if monic and term.coefficient == 0:
            fe_copy(K, target, term.value)
        elif term.kind == UNIT:
            fe_copy(K, target, c)
        elif term.kind == GROUND:
            for j in range(K.count):
                fe_mul(G, target + j * G.words, c + j * G.words, term.value)
        else:
            fe_mul(K, target, c, term.value)
        if not term.first:
            fe_add(K, s.value + term.offset, s.value + term.offset, t)


# A table is a sequence of records: one word, then the three coefficients of a line.
cdef enum:
    SKIP = 0
    TIMES = 1
    OVER = 2
    MONIC = 4  # with TIMES
    SQUARE = 8  # square first; this is the first record of a doubling
    ADDITION = 16  # the first record of an addition


cdef class LineLoop(Loop):
    """The function of sum vector[j] endomorphism^j (P). `Z` completes the second argument.

    Verticals are left out unless `verticals` is set. With `conjugate`, dividing by one becomes
    multiplying by its conjugate.
    """

    cdef ShortCurve curve
    cdef const field *K
    cdef Map endomorphism
    cdef Digits digits
    cdef Plan plan
    cdef word plan_mask
    cdef bytes third
    cdef const word *Z
    cdef bint verticals, conjugate, has_table
    cdef Py_ssize_t records, record_words, stencil_words

    def __cinit__(
        self, Field F, ShortCurve curve not None, bytes Z, vector, Map endomorphism=None,
        bint verticals=False, bint conjugate=False, **options
    ):
        require_subfield(curve.field, F)
        self.conjugate = conjugate and F.c.degree == 2
        self.curve, self.K, self.endomorphism, self.verticals = curve, curve.F, endomorphism, verticals
        self.third, self.Z = Z, F.element(Z)
        self.digits = loop_digits(curve, vector, endomorphism)
        self.takes(curve.words, 2 * F.c.words + 1)
        self.record_words = 3 * self.K.words + 1
        self.stencil_words = stencil_words(self.F, self.K)
        self.reserve(0)

    cdef void reserve(self, int extra) noexcept:
        self.records = (self.digits.length - 1 + self.digits.weight) * (3 if self.verticals else 1) + extra
        self.table_words, self.has_table = self.records * self.record_words, True

    cdef void keep_no_table(self) noexcept:
        """For a subclass whose `run` uses each line as it comes."""
        self.table_words, self.has_table = self.first_words, False

    cdef word *record_step(self, word *record, word *T, const word *addend, bint negated) noexcept nogil:
        """Double T, or add to it, and write the step's records."""
        cdef Shape shape = self.curve.chord(record + 1, T, addend) if addend else self.curve.tangent(record + 1, T)
        record[0] = ADDITION if addend else SQUARE
        if shape == SLANTED or (shape == VERTICAL and self.verticals):
            record[0] |= TIMES
        record += self.record_words
        return self.record_verticals(record, T, addend if negated else NULL)

    cdef word *record_verticals(self, word *record, const word *T, const word *negated) noexcept nogil:
        cdef word *A = scratch(self.K, 3)
        if not self.verticals:
            return record
        record[0] = OVER if T and self.curve.vertical(record + 1, T) == VERTICAL else SKIP
        record += self.record_words
        record[0] = SKIP
        if negated:
            self.curve.begin(A, negated)
            record[0] = OVER if self.curve.vertical(record + 1, A) == VERTICAL else SKIP
        return record + self.record_words

    cdef int walk(self, word *record, word *T, const word *P) except -1 nogil:
        """Write the table, and leave the end of the walk in T."""
        cdef int n = self.curve.words, j, d
        cdef word *points = <word *>alloca((self.digits.count + 1) * n * sizeof(word))
        cdef word *negated = points + self.digits.count * n
        cdef const word *addend
        cdef bint started = False
        cdef Py_ssize_t i
        orbit_of(self.curve, self.endomorphism, points, P, self.digits.count)
        for i in range(self.digits.length - 1, -1, -1):
            poll(self.K)
            if started:
                record = self.record_step(record, T, NULL, False)
            for j in range(self.digits.count):
                d = self.digits.digit(j, i)
                addend = points + j * n
                if d < 0:
                    self.curve.negate(negated, addend)
                    addend = negated
                if d and started:
                    record = self.record_step(record, T, addend, d < 0)
                elif d:
                    self.curve.begin(T, addend)
                    record[0] = SKIP
                    record = self.record_verticals(record + self.record_words, NULL, addend if d < 0 else NULL)
                    started = True
        return 0

    cdef int prepare(self, word *table, const word *P) except -1 nogil:
        return self.walk(table, scratch(self.K, 3), P) if self.has_table else Loop.prepare(self, table, P)

    cdef int polish(self, word *table) except -1 nogil:
        """Scale each slanted line so that its coefficient of y is 1."""
        if not self.has_table:
            return 0
        cdef const field *K = self.K
        cdef word *work = allocate(self.records * K.words)
        cdef word *record
        cdef Py_ssize_t i
        for i in range(self.records):
            if not table[i * self.record_words] & TIMES:
                fe_zero(K, table + i * self.record_words + 1)
        invert_many(K, table + 1, self.records, self.record_words, work)
        free(work)
        for i in range(self.records):
            record = table + i * self.record_words
            if not fe_is_zero(K, record + 1):
                record[0] |= MONIC
                fe_mul(K, record + 1 + K.words, record + 1 + K.words, record + 1)
                fe_mul(K, record + 1 + 2 * K.words, record + 1 + 2 * K.words, record + 1)
        return 0

    cdef int multiply_out(
        self, word *f, const word *tables, Stencil *stencils, int count, Py_ssize_t records, const word *seed
    ) except -1 nogil:
        """f = the product of the tables' first records, times seed^n if there is a seed."""
        cdef const field *F = self.F
        cdef word *g = scratch(F, 1)
        cdef const word *record
        cdef bint f_is_one = seed == NULL, g_is_one = True
        cdef Py_ssize_t i
        cdef int j
        fe_copy(F, f, seed if seed else F.one)
        for i in range(records):
            poll(F)
            record = tables + i * self.record_words
            if record[0] & SQUARE and not f_is_one:
                fe_sqr(F, f, f)
            if record[0] & SQUARE and not g_is_one:
                fe_sqr(F, g, g)
            if record[0] & ADDITION and seed:
                fe_mul(F, f, f, seed)
            for j in range(count):
                if record[0] & (TIMES | OVER):
                    evaluate_line(self.K, stencils + j, record + 1, record[0] & MONIC)
                if record[0] & TIMES:
                    self.absorb(f, &f_is_one, stencils + j)
                elif record[0] & OVER and self.conjugate:
                    quadratic_conjugate(F, g, stencils[j].value)
                    fe_mul(F, f, f, g)
                    f_is_one = False
                elif record[0] & OVER:
                    self.absorb(g, &g_is_one, stencils + j)
                record += self.table_words
        if not g_is_one:
            divide(F, f, g)
        return 0

    cdef inline void absorb(self, word *f, bint *is_one, const Stencil *s) noexcept nogil:
        if is_one[0]:
            fe_copy(self.F, f, s.value)
            is_one[0] = False
        else:
            self.times_value(f, s)

    cdef inline void times_value(self, word *f, const Stencil *s) noexcept nogil:
        if self.plan_mask and not s.mask & ~self.plan_mask:
            planned_mul(self.F, &self.plan.c, f, f, s.value)
        elif self.K == self.F.below and s.mask == 3 and self.F.degree == 2:
            fe_mul(self.F, f, f, s.value)
        else:
            self.F.mul_sparse(self.F, f, f, s.value, s.mask, self.K.count)

    cdef expect(self, const word *Q):
        cdef bytes space = new_words(self.stencil_words)
        cdef word mask = new_stencil(self.F, self.K, Q, self.Z, words_of(space)).mask
        cdef int unit = self.K.count
        if self.plan is None and self.F.count <= 64:
            self.plan = product_plan_for(self.field, [i for i in range(self.F.count) if mask >> (i // unit) & 1])
            self.plan_mask = 0 if self.plan is None else mask

    cdef int evaluate(self, word *f, const word *tables, const word *seconds, int count, word *work) except -1 nogil:
        if not self.has_table:
            return Loop.evaluate(self, f, tables, seconds, count, work)
        cdef Stencil *stencils = <Stencil *>alloca(count * sizeof(Stencil))
        cdef word *space = allocate(count * self.stencil_words)
        cdef int j
        try:
            for j in range(count):
                stencils[j] = new_stencil(
                    self.F, self.K, seconds + j * self.second_words, self.Z, space + j * self.stencil_words
                )
            self.multiply_out(f, tables, stencils, count, self.records, NULL)
        finally:
            free(space)
        return 0
