# Multiplicative groups: all units, the norm-one torus, and the cyclotomic subgroup of degree six.

cdef class Units(Group):
    """F*, or a subgroup where `inverse` is a cheap inverse. `cube` makes the radix 3."""

    cdef Map inverse, cube

    def __cinit__(self, Field F, Map inverse=None, Map cube=None):
        self.words = self.sum_words = F.c.words
        self.signed, self.radix = inverse is not None, 2 if cube is None else 3
        self.inverse, self.cube = acting_on(inverse or Inverse(F), self.words), acting_on(cube, self.words)

    cdef void set_identity(self, word *r) noexcept nogil:
        fe_copy(self.F, r, self.F.one)

    cdef void plus(self, word *r, const word *a, const word *b) noexcept nogil:
        fe_mul(self.F, r, a, b)

    cdef void negate(self, word *r, const word *a) noexcept nogil:
        self.inverse.apply(r, a)

    cdef void times_radix(self, word *z, int times) noexcept nogil:
        cdef word *t = scratch(self.F, 1)
        for _ in range(times):
            if self.radix == 2:
                fe_sqr(self.F, z, z)
            else:
                fe_copy(self.F, t, z)
                self.cube.apply(z, t)


@cython.final
cdef class Torus(Units):
    """Elements of norm one in K(x), x^2 in K. The square of a + b x is 2 a^2 - 1 + 2 a b x."""

    def __cinit__(self, Field F, Map inverse not None):
        if F.c.degree != 2 or not F.c.binomial:
            raise ValueError("the top of the tower must be a square root")

    cdef void times_radix(self, word *z, int times) noexcept nogil:
        cdef const field *K = self.F.below
        for _ in range(times):
            tally(self.F, SQUARINGS)
            fe_mul(K, z + K.words, z + K.words, z)
            fe_sqr(K, z, z)
            fe_add(self.F, z, z, z)
            fe_sub(K, z, z, K.one)


cdef bint is_sextic(const field *F) noexcept:
    """Whether F is K(w), w^6 = xi, built as a small cube root v and then w^2 = v."""
    cdef const field *C = F.below
    if F.degree != 2 or not F.binomial or C.degree != 3 or not C.binomial or not C.fold.start:
        return False
    cdef word *v = scratch(C, 1)
    fe_zero(C, v)
    fe_copy(C.below, v + C.below.words, C.below.one)
    return fe_equal(C, F.tail, v) and not F.small_characteristic


cdef inline void tripled(const field *K, word *a, const word *t, int sign) noexcept nogil:
    """a = 3 t + 2 sign a"""
    if sign > 0:
        fe_add(K, a, t, a)
    else:
        fe_sub(K, a, t, a)
    fe_add(K, a, a, a)
    fe_add(K, a, a, t)


# For B, C and A: the places of its coefficients, and of the two that its square goes into.
cdef int[3] FIRST = [3, 1, 0], SECOND = [2, 5, 4], REAL_PART = [1, 2, 0], IMAGINARY_PART = [5, 3, 4]


@cython.final
cdef class Cyclotomic(Units):
    """Elements of order dividing s^2 - s + 1 in K(w), w^6 = xi, where s is the size of K.

    Write z = A + B w + C w^2 over K(w^3). Granger and Scott: the square has
    A' = 3 A^2 - 2 conj(A), B' = 3 w^3 C^2 + 2 conj(B), C' = 3 B^2 - 2 conj(C).
    Karabina: B and C alone carry a run of squarings, and A follows from them.
    The coefficients of 1, w, ..., w^5 stand at places 0, 3, 1, 4, 2, 5.
    """

    cdef Plan plan  # the whole squaring in vectors, where that beats the compressed one
    cdef small_map closing[2]  # the sums that end a compressed and a whole squaring
    cdef list storage
    cdef const field *cubic
    cdef const field *K

    def __cinit__(self, Field F, Map inverse not None):
        if not is_sextic(self.F):
            raise ValueError("the top of the tower must be a sixth root of a small element")
        self.cubic, self.K = self.F.below, self.F.below.below
        self.storage = [store_map(&self.closing[whole], self.closing_rows(2 + whole)) for whole in range(2)]
        self.plan = quadratic_plan_for(F, lambda z: self.combine([z], [2], 1))

    @staticmethod
    def fits(Field F not None):
        return is_sextic(&F.c)

    cdef list closing_rows(self, int pairs):
        """What a squaring adds to z, in terms of z and then of the products of each pair.

        With m = a b and s = (a + b)(a + xi b), the square of a + b w^3 is s - (1 + xi) m + 2 m w^3.
        """
        cdef const small_map *xi = &self.cubic.fold
        cdef int count = self.K.count, i, row
        cdef term t
        rows = [{} for _ in range(6 * count)]
        for i in range(pairs):
            m, s, real, imaginary = 6 + 2 * i, 7 + 2 * i, REAL_PART[i], IMAGINARY_PART[i]
            for target, source, plain, times_xi in (
                (real, real, -3, 0), (real, s, 3, 0), (real, m, -3, -3),
                (imaginary, imaginary, 1, 0), (imaginary, m, 0, 6) if i == 1 else (imaginary, m, 6, 0),
            ):
                for row in range(count):
                    terms = rows[target * count + row]
                    terms[source * count + row] = plain
                    for t in xi.terms[xi.start[row]:xi.start[row + 1]]:
                        column = source * count + t.column
                        terms[column] = terms.get(column, 0) + times_xi * t.coefficient
        return [[(column, c) for column, c in terms.items() if c] for terms in rows]

    cdef void square(self, word *z, bint whole) noexcept nogil:
        """Square z; unless `whole`, leave A as it is."""
        cdef const field *K = self.K
        cdef int n = K.words, i
        cdef word *w = scratch(K, 14)  # z, the products of each pair, and two factors
        cdef word *s = w + 12 * n
        cdef const word *a
        cdef const word *b
        tally(self.F, SQUARINGS)
        fe_copy(self.F, w, z)
        for i in range(2 + whole):
            a, b = z + FIRST[i] * n, z + SECOND[i] * n
            fe_add(K, s, a, b)
            add_nonresidue_multiple(self.cubic, s + n, a, b)
            fe_mul(K, w + (6 + 2 * i) * n, a, b)
            fe_mul(K, w + (7 + 2 * i) * n, s, s + n)
        K.map(K, &self.closing[whole], self.F.count, z, z, w)

    cdef void times_radix(self, word *z, int times) noexcept nogil:
        for _ in range(times):
            if self.plan is None:
                self.square(z, True)
            else:
                planned_mul(self.F, &self.plan.c, z, z, z)

    cdef bint decompress(self, word *z, int count) noexcept nogil:
        """Restore A in `count` elements. False if one has no coefficient of w to divide by."""
        cdef const field *K = self.K
        cdef int n = K.words, i
        cdef word *s = scratch(K, count + 2)
        cdef word *t = s + n
        cdef word *g
        for i in range(count):
            g = z + 6 * i * n
            if fe_is_zero(K, g + 3 * n):
                return False
            fe_add(K, g, g + 3 * n, g + 3 * n)
            fe_add(K, g, g, g)
        invert_many(K, z, count, 6 * n, t + n)
        for i in range(count):
            g = z + 6 * i * n
            fe_sqr(K, t, g + n)  # g4 = (3 g1^2 - 2 g2 + xi g5^2) / (4 g3)
            fe_copy(K, s, g + 2 * n)
            tripled(K, s, t, -1)
            fe_sqr(K, t, g + 5 * n)
            add_nonresidue_multiple(self.cubic, s, s, t)
            fe_mul(K, g + 4 * n, s, g)
            fe_sqr(K, s, g + 4 * n)  # g0 = 1 + xi (2 g4^2 + g3 g5 - 3 g1 g2)
            fe_mul(K, t, g + n, g + 2 * n)
            tripled(K, s, t, -1)
            fe_mul(K, t, g + 3 * n, g + 5 * n)
            fe_sub(K, t, t, s)
            add_nonresidue_multiple(self.cubic, g, K.one, t)
        return True

    cdef int combine_points(self, word *r, const word *a, Digits digits) except -1 nogil:
        """Sparse exponents go by compressed squarings, while a gap repays its decompression."""
        if self.plan is not None or digits.count != 1 or digits.largest != 1 or digits.weight > 16 or digits.length < 32:
            return Units.combine_points(self, r, a, digits)
        cdef int n = self.words, count = 0, j = 0
        cdef Py_ssize_t i, last = digits.length - 1, weight = 0
        for i in range(digits.length - 1, 0, -1):  # above `last` the digits are too dense
            if digits.digit(0, i):
                if digits.length - 1 - i < 4 * weight:
                    last = i
                weight += 1
        cdef word *powers = scratch(self.F, digits.weight + 2)
        cdef word *z = powers + (digits.weight + 1) * n
        fe_copy(self.F, z, a)
        for i in range(1, last + 1):
            poll(self.F)
            self.square(z, False)
            if digits.digit(0, i):
                fe_copy(self.F, powers + count * n, z)
                count += 1
        if not self.decompress(powers, count):
            return Units.combine_points(self, r, a, digits)

        cdef word *inverse = powers + count * n
        cdef const word *factor
        cdef bint started = False
        for i in range(digits.length):
            if i > last:
                self.times_radix(z, 1)
            if not digits.digit(0, i):
                continue
            if 0 < i <= last:
                fe_copy(self.F, z, powers + j * n)
                j += 1
            factor = a
            if i:
                factor = z
            if digits.digit(0, i) < 0:
                self.negate(inverse, factor)
                factor = inverse
            if started:
                fe_mul(self.F, r, r, factor)
            else:
                fe_copy(self.F, r, factor)
            started = True
        return 0
