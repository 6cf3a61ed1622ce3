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


@cython.final
cdef class Cyclotomic(Units):
    """Elements of order dividing s^2 - s + 1 in K(w), w^6 = xi, where s is the size of K.

    Write z = A + B w + C w^2 over K(w^3). Granger and Scott: the square has
    A' = 3 A^2 - 2 conj(A), B' = 3 w^3 C^2 + 2 conj(B), C' = 3 B^2 - 2 conj(C).
    Karabina: B and C alone carry a run of squarings, and A follows from them.
    The coefficients of 1, w, ..., w^5 stand at places 0, 3, 1, 4, 2, 5.
    """

    cdef Plan plan  # the whole squaring in vectors, where that beats the compressed one
    cdef const field *cubic
    cdef const field *K

    def __cinit__(self, Field F, Map inverse not None):
        if not is_sextic(self.F):
            raise ValueError("the top of the tower must be a sixth root of a small element")
        self.cubic, self.K = self.F.below, self.F.below.below
        self.plan = quadratic_plan_for(F, lambda z: self.combine([z], [2], 1))

    @staticmethod
    def fits(Field F not None):
        return is_sextic(&F.c)

    cdef void square_pair(self, word *r, const word *a, const word *b) noexcept nogil:
        """r[0] + r[1] w^3 = (a + b w^3)^2"""
        cdef const field *K = self.K
        cdef int n = K.words
        cdef word *aa = scratch(K, 6)
        cdef word *bb = aa + 2 * n
        cdef word *both = bb + 2 * n
        fe_add(K, r, a, b)
        wide_sqr(K, aa, a)
        wide_sqr(K, bb, b)
        wide_sqr(K, both, r)
        wide_sub(K, both, both, aa)
        wide_sub(K, both, both, bb)
        K.map_wide(K, &self.cubic.fold, K.count, aa, aa, bb)
        fe_reduce(K, r, aa)
        fe_reduce(K, r + n, both)

    cdef void square_compressed(self, word *z) noexcept nogil:
        cdef const field *K = self.K
        cdef int n = K.words
        cdef word *B = scratch(K, 5)
        cdef word *C = B + 2 * n
        cdef word *t = C + 2 * n
        tally(self.F, SQUARINGS)
        self.square_pair(B, z + 3 * n, z + 2 * n)
        self.square_pair(C, z + n, z + 5 * n)
        tripled(K, z + n, B, -1)
        tripled(K, z + 5 * n, B + n, 1)
        tripled(K, z + 2 * n, C, -1)
        fe_zero(K, t)
        add_nonresidue_multiple(self.cubic, t, t, C + n)
        tripled(K, z + 3 * n, t, 1)

    cdef void times_radix(self, word *z, int times) noexcept nogil:
        cdef int n = self.K.words
        cdef word *A = scratch(self.K, 2)
        for _ in range(times):
            if self.plan is not None:
                planned_mul(self.F, &self.plan.c, z, z, z)
                continue
            self.square_pair(A, z, z + 4 * n)
            tripled(self.K, z, A, -1)
            tripled(self.K, z + 4 * n, A + n, 1)
            self.square_compressed(z)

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
            self.square_compressed(z)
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
