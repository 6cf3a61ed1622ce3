# The supersingular curves of characteristic 2 and 3, where multiplying by p is a Frobenius map.

cdef class SupersingularCurve(ProjectiveCurve):
    """Homogeneous sums, with nine products in a mixed addition (BKLS, section 3.2)."""

    def __cinit__(self, Field F, invariants):
        refuse_abstract(self, SupersingularCurve)
        self.frobenius_step, self.m = 2, ground_degree(F)

    cdef void turn_over(self, word *T, const word *Z, int times) noexcept nogil:
        """`turn`, on the point (X / Z, Y / Z)."""

    cdef void turn(self, word *P, int times) noexcept nogil:
        if is_finite(self.F, P):
            self.turn_over(P, self.F.one, times)

    cdef void times_radix(self, word *T, int times) noexcept nogil:
        self.F.frobenius(self.F, T, T, 2 * times, 3)
        self.turn_over(T, T + 2 * self.F.words, times)

    cdef void add_pairs(self, word **pairs, Py_ssize_t count, word *work) noexcept nogil:
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *t = scratch(F, 1)
        cdef word *A
        cdef word *B
        cdef Py_ssize_t i
        for i in range(count):
            fe_sub(F, work + i * n, pairs[2 * i + 1], pairs[2 * i])
        invert_many(F, work, count, n, work + count * n)
        for i in range(count):
            A, B = pairs[2 * i], pairs[2 * i + 1]
            if fe_is_zero(F, work + i * n) or not (is_finite(F, A) and is_finite(F, B)):
                self.plus(A, A, B)
                continue
            fe_sub(F, t, B + n, A + n)
            fe_mul(F, work + i * n, work + i * n, t)
            fe_sqr(F, t, work + i * n)
            fe_sub(F, t, t, B)
            fe_sub(F, A, t, A)
            self.finish_ordinate(A, B, work + i * n, t)

    cdef void finish_ordinate(self, word *A, const word *B, const word *slope, word *t) noexcept nogil:
        """Complete A += B, where A already has its new abscissa. `t` is work space."""

    cdef void accumulate(self, word *T, const word *P) noexcept nogil:
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *A = scratch(F, 9)
        cdef word *B = A + n
        fe_mul(F, A, P, T + 2 * n)
        fe_sub(F, A, A, T)
        if not self.is_ordinary_sum(T, P) or fe_is_zero(F, A):
            self.add_exceptionally(NULL, T, P)
            return
        fe_mul(F, B, P + n, T + 2 * n)
        fe_sub(F, B, B, T + n)
        self.add_by_slope(T, A, B, B + n)

    cdef void add_by_slope(self, word *T, const word *A, const word *B, word *work) noexcept nogil:
        """Finish an addition whose slope is B / A. `work` has room for seven elements."""


@cython.final
cdef class BinaryCurve(SupersingularCurve):
    """y^2 + y = x^3 + x + b. Doubling is (x, y) -> (x^4 + 1, y^4 + x^4)."""

    def __cinit__(self, Field F, invariants):
        require_tower(F, 2, [])

    cdef void finish_ordinate(self, word *A, const word *B, const word *slope, word *t) noexcept nogil:
        cdef const field *F = self.F
        fe_add(F, t, A, B)
        fe_mul(F, t, t, slope)
        fe_add(F, t, t, F.one)
        fe_add(F, A + F.words, B + F.words, t)

    cdef void turn_over(self, word *T, const word *Z, int times) noexcept nogil:
        cdef const field *F = self.F
        cdef int n = F.words
        if times & 1:
            fe_add(F, T + n, T + n, T)
            fe_add(F, T, T, Z)
        if times & 2:
            fe_add(F, T + n, T + n, Z)

    cdef void add_by_slope(self, word *T, const word *A, const word *B, word *C) noexcept nogil:
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *D = C + n
        cdef word *t = C + 2 * n
        fe_sqr(F, t, A)
        fe_mul(F, C, t, A)
        fe_sqr(F, D, B)
        fe_mul(F, D, D, T + 2 * n)
        fe_add(F, D, D, C)
        fe_mul(F, t, t, T)
        fe_add(F, t, t, D)
        fe_mul(F, T, A, D)
        fe_mul(F, T + 2 * n, T + 2 * n, C)
        difference_of_products(F, T + n, B, t, T + n, C, t + n)
        fe_add(F, T + n, T + n, T + 2 * n)


@cython.final
cdef class TernaryCurve(SupersingularCurve):
    """y^2 = x^3 - x + b. Tripling is (x, y) -> (x^9 - b, -y^9)."""

    def __cinit__(self, Field F, invariants):
        require_tower(F, 3, [])
        self.radix = 3

    cdef void finish_ordinate(self, word *A, const word *B, const word *slope, word *t) noexcept nogil:
        cdef const field *F = self.F
        F.frobenius(F, t, slope, 1, 1)
        fe_sub(F, t, B + F.words, t)
        fe_add(F, A + F.words, A + F.words, t)

    cdef void turn_over(self, word *T, const word *Z, int times) noexcept nogil:
        cdef const field *F = self.F
        cdef int n = F.words
        cdef int multiple = times if fe_equal(F, self.a6, F.one) else 2 * times
        for _ in range(multiple % 3):
            fe_sub(F, T, T, Z)
        if times & 1:
            fe_neg(F, T + n, T + n)

    cdef void add_by_slope(self, word *T, const word *A, const word *B, word *C) noexcept nogil:
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *D = C + n
        F.frobenius(F, C, A, 1, 1)
        fe_sqr(F, D, B)
        fe_mul(F, D, D, T + 2 * n)
        fe_sub(F, D, C, D)
        difference_of_products(F, T, T, C, A, D, D + n)
        difference_of_products(F, T + n, B, D, T + n, C, D + n)
        fe_mul(F, T + 2 * n, T + 2 * n, C)
