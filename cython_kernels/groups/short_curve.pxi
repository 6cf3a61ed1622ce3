# y^2 = x^3 + a x + b in Jacobian coordinates, with the lines of its steps.
#
# A line is three coefficients (u, v, w) of u y + v x + w, up to a factor in the curve's field.

@cython.final
cdef class ShortCurve(ProjectiveCurve):
    cdef bint a_is_zero

    def __cinit__(self, Field F, invariants):
        if F.characteristic <= 3 or not all([fe_is_zero(self.F, self.a1 + i * F.c.words) for i in range(3)]):
            raise ValueError("the curve must be y^2 = x^3 + a x + b, in characteristic above 3")
        self.weighted, self.a_is_zero = True, fe_is_zero(self.F, self.a4)

    cdef void times_radix(self, word *T, int times) noexcept nogil:
        for _ in range(times):
            self.tangent(NULL, T)

    cdef void accumulate(self, word *T, const word *P) noexcept nogil:
        self.chord(NULL, T, P)

    cdef Shape exceptional_line(self, word *line, word *T, const word *P) noexcept nogil:
        cdef const field *F = self.F
        cdef int n = F.words
        cdef Chord chord = new_chord(F, scratch(F, 3))
        self.add_exceptionally(&chord, T, P)
        if not line:
            return chord.shape
        fe_zero_n(F, line, 3)
        if chord.shape == SLANTED:
            fe_copy(F, line, F.one)
            fe_neg(F, line + n, chord.slope)
            fe_mul(F, line + 2 * n, chord.slope, chord.through)
            fe_sub(F, line + 2 * n, line + 2 * n, chord.through + n)
        elif chord.shape == VERTICAL:
            fe_copy(F, line + n, F.one)
            fe_neg(F, line + 2 * n, chord.through)
        return chord.shape

    cdef Shape vertical(self, word *line, const word *T) noexcept nogil:
        cdef const field *F = self.F
        fe_zero(F, line)
        fe_sqr(F, line + F.words, T + 2 * F.words)
        fe_neg(F, line + 2 * F.words, T)
        return CONSTANT if fe_is_zero(F, T + 2 * F.words) else VERTICAL

    cdef Shape tangent(self, word *line, word *T) noexcept nogil:
        """T = 2 T. `line` may be NULL."""
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *X = T
        cdef word *Y = T + n
        cdef word *Z = T + 2 * n
        cdef word *M = scratch(F, 9)
        cdef word *YY = M + n
        cdef word *ZZ = M + 2 * n
        cdef word *S = M + 3 * n
        cdef word *t = M + 4 * n
        cdef word *wide = M + 5 * n
        if fe_is_zero(F, Z):
            return CONSTANT
        if fe_is_zero(F, Y):
            return self.exceptional_line(line, T, NULL)
        fe_sqr(F, t, X)  # independent products stand together, so that the processor overlaps them
        fe_sqr(F, YY, Y)
        fe_add(F, Y, Y, Y)
        fe_add(F, M, t, t)
        fe_add(F, YY, YY, YY)  # 2 Y^2
        fe_add(F, M, M, t)
        if line or not self.a_is_zero:
            fe_sqr(F, ZZ, Z)
        if not self.a_is_zero:
            fe_sqr(F, t, ZZ)
            add_product(F, M, self.a4, t)  # M = 3 X^2 + a Z^4
        fe_mul(F, Z, Z, Y)
        if line:  # the negative of 2 Y Z^3 y - M Z^2 x + M X - 2 Y^2
            fe_mul(F, line, Z, ZZ)
            fe_neg(F, line, line)
            fe_mul(F, line + n, M, ZZ)
            fe_mul(F, t, M, X)
            fe_sub(F, line + 2 * n, YY, t)
        fe_add(F, t, YY, YY)
        fe_mul(F, S, X, t)  # 4 X Y^2
        fe_sqr(F, X, M)
        fe_sub(F, X, X, S)
        fe_sub(F, X, X, S)
        fe_sub(F, S, S, X)
        if F.mul_difference:  # Y = M S - 8 Y^4
            F.mul_difference(F, Y, M, S, YY, t)
            return SLANTED
        wide_mul(F, wide, M, S)
        wide_sqr(F, wide + 2 * n, YY)
        wide_sub(F, wide, wide, wide + 2 * n)
        wide_sub(F, wide, wide, wide + 2 * n)
        fe_reduce(F, Y, wide)
        return SLANTED

    cdef Shape chord(self, word *line, word *T, const word *P) noexcept nogil:
        """T += P. `line` may be NULL."""
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *X = T
        cdef word *Y = T + n
        cdef word *Z = T + 2 * n
        cdef word *H = scratch(F, 8)
        cdef word *R = H + n
        cdef word *s = H + 2 * n
        cdef word *t = H + 3 * n
        cdef word *wide = H + 4 * n
        if not self.is_ordinary_sum(T, P):
            return self.exceptional_line(line, T, P)
        fe_sqr(F, t, Z)
        fe_mul(F, H, P, t)
        fe_sub(F, H, H, X)
        if fe_is_zero(F, H):
            return self.exceptional_line(line, T, P)
        fe_mul(F, R, t, Z)
        fe_sqr(F, t, H)
        fe_mul(F, R, R, P + n)
        fe_mul(F, Z, Z, H)
        fe_sub(F, R, R, Y)
        if line:  # Z (y - yP) - R (x - xP)
            fe_copy(F, line, Z)
            fe_neg(F, line + n, R)
            difference_of_products(F, line + 2 * n, R, P, Z, P + n, wide)
        fe_mul(F, s, X, t)
        fe_mul(F, H, H, t)
        fe_sqr(F, X, R)
        fe_sub(F, X, X, H)
        fe_sub(F, X, X, s)
        fe_sub(F, X, X, s)
        fe_sub(F, s, s, X)
        difference_of_products(F, Y, R, s, Y, H, wide)
        return SLANTED


cdef inline void difference_of_products(
    const field *F, word *r, const word *a, const word *b, const word *c, const word *d, word *wide
) noexcept nogil:
    """r = a b - c d with one reduction. `wide` has room for four elements."""
    if F.mul_difference:
        F.mul_difference(F, r, a, b, c, d)
        return
    wide_mul(F, wide, a, b)
    wide_mul(F, wide + 2 * F.words, c, d)
    wide_sub(F, wide, wide, wide + 2 * F.words)
    fe_reduce(F, r, wide)
