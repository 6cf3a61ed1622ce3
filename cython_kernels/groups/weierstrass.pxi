# Elliptic curves in any Weierstrass form. A point is x, y and one word: 1, or 0 at infinity.

cdef enum Shape:
    CONSTANT, VERTICAL, SLANTED


cdef struct Chord:  # the line of an addition
    Shape shape
    word *through  # x and y of one of its points
    word *slope


cdef inline Chord new_chord(const field *F, word *space) noexcept nogil:
    """A chord in the room of three elements."""
    return Chord(CONSTANT, space, space + 2 * F.words)


cdef inline word *point_room(const field *F, word *space, int i) noexcept nogil:
    """Point i in a space of three elements a point."""
    return space + 3 * i * F.words


cdef inline bint is_finite(const field *F, const word *P) noexcept nogil:
    return P[2 * F.words] != 0


cdef inline void copy_point(const field *F, word *r, const word *P) noexcept nogil:
    if r != P:
        memcpy(r, P, (2 * F.words + 1) * sizeof(word))


cdef inline void add_product(const field *F, word *r, const word *c, const word *a) noexcept nogil:
    """r += c a, for a curve constant c, which is usually 0 or 1."""
    cdef word *t = scratch(F, 1)
    if fe_is_zero(F, c):
        return
    if fe_equal(F, c, F.one):
        fe_add(F, r, r, a)
    else:
        fe_mul(F, t, c, a)
        fe_add(F, r, r, t)


cdef class Weierstrass(Group):
    """y^2 + a1 x y + a3 y = x^3 + a2 x^2 + a4 x + a6, in affine coordinates."""

    cdef bytes invariants
    cdef const word *a1
    cdef const word *a2
    cdef const word *a3
    cdef const word *a4
    cdef const word *a6

    def __cinit__(self, Field F, invariants):
        cdef int n = F.c.words
        self.invariants = b"".join(invariants)
        self.a1 = checked(self.invariants, 5 * n)
        self.a2, self.a3, self.a4, self.a6 = self.a1 + n, self.a1 + 2 * n, self.a1 + 3 * n, self.a1 + 4 * n
        self.words = self.sum_words = 2 * n + 1

    cdef void negate(self, word *r, const word *P) noexcept nogil:
        cdef const field *F = self.F
        cdef word *y = r + F.words
        copy_point(F, r, P)
        if is_finite(F, r):
            add_product(F, y, self.a1, r)
            fe_add(F, y, y, self.a3)
            fe_neg(F, y, y)

    cdef void plus(self, word *r, const word *A, const word *B) noexcept nogil:
        cdef Chord chord = new_chord(self.F, scratch(self.F, 3))
        self.add_along(&chord, r, A, B)

    cdef void add_along(self, Chord *chord, word *r, const word *A, const word *B) noexcept nogil:
        """r = A + B, and the line through A and B. r may be either."""
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *s = scratch(F, 2)
        cdef word *t = s + n
        if not is_finite(F, A):
            A, B = B, A
        fe_copy_n(F, chord.through, A, 2)
        if not is_finite(F, B):
            chord.shape = VERTICAL if is_finite(F, A) else CONSTANT
            copy_point(F, r, A)
            return
        if fe_equal(F, A, B):
            fe_add(F, t, A + n, B + n)
            fe_add(F, t, t, self.a3)
            add_product(F, t, self.a1, A)
            if fe_is_zero(F, t):
                chord.shape = VERTICAL
                self.set_identity(r)
                return
            fe_sqr(F, chord.slope, A)  # s = 3 x^2 + 2 a2 x + a4 - a1 y
            fe_copy(F, s, chord.slope)
            add_product(F, s, self.a2, A)
            fe_add(F, s, s, s)
            fe_add(F, s, s, chord.slope)
            fe_add(F, s, s, self.a4)
            fe_neg(F, chord.slope, A + n)
            add_product(F, s, self.a1, chord.slope)
        else:
            fe_sub(F, s, B + n, A + n)
            fe_sub(F, t, B, A)
        chord.shape = SLANTED
        if fe_equal(F, t, F.one):
            fe_copy(F, chord.slope, s)
        else:
            fe_inv(F, t, t)
            fe_mul(F, chord.slope, s, t)
        fe_sqr(F, s, chord.slope)
        add_product(F, s, self.a1, chord.slope)
        fe_sub(F, s, s, self.a2)
        fe_sub(F, s, s, A)
        fe_sub(F, r, s, B)
        fe_sub(F, t, r, chord.through)
        fe_mul(F, t, t, chord.slope)
        fe_add(F, r + n, t, chord.through + n)
        r[2 * n] = 1
        self.negate(r, r)

    cdef void mirror(self, Chord *chord) noexcept nogil:
        """Turn the line through A and B into the line through -A and -B."""
        cdef const field *F = self.F
        cdef word *P = scratch(F, 3)
        if chord.shape == SLANTED:
            fe_copy_n(F, P, chord.through, 2)
            P[2 * F.words] = 1
            self.negate(P, P)
            fe_copy_n(F, chord.through, P, 2)
            fe_add(F, chord.slope, chord.slope, self.a1)
            fe_neg(F, chord.slope, chord.slope)


cdef class ProjectiveCurve(Weierstrass):
    """A curve whose running sums are (X, Y, Z): homogeneous, or Jacobian if `weighted`."""

    cdef bint weighted

    def __cinit__(self, Field F, invariants):
        refuse_abstract(self, ProjectiveCurve)
        self.sum_words = 3 * F.c.words

    cdef void begin(self, word *T, const word *P) noexcept nogil:
        if is_finite(self.F, P):
            fe_copy_n(self.F, T, P, 2)
            fe_copy(self.F, T + 2 * self.F.words, self.F.one)
        else:
            fe_zero_n(self.F, T, 3)

    cdef void finish(self, word *r, word *T, int count) noexcept nogil:
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *t = scratch(F, 1)
        invert_many(F, T + 2 * n, count, 3 * n, r)
        for _ in range(count):
            fe_copy(F, t, T + 2 * n)
            if self.weighted:
                fe_sqr(F, t, t)
                fe_mul(F, T + 2 * n, T + 2 * n, t)
            fe_mul(F, r, T, t)
            fe_mul(F, r + n, T + n, T + 2 * n)
            r[2 * n] = not fe_is_zero(F, t)
            r += self.words
            T += 3 * n

    cdef inline bint is_ordinary_sum(self, const word *T, const word *P) noexcept nogil:
        return is_finite(self.F, P) and not fe_is_zero(self.F, T + 2 * self.F.words)

    cdef void add_exceptionally(self, Chord *chord, word *T, const word *P) noexcept nogil:
        """T += P in affine coordinates, for the cases that projective formulas miss."""
        cdef word *A = scratch(self.F, 6)
        cdef Chord unused = new_chord(self.F, point_room(self.F, A, 1))
        self.finish(A, T, 1)
        self.add_along(chord if chord else &unused, A, A, P if P else A)
        self.begin(T, A)


@cython.final
cdef class Endomorphism(Map):
    """(x, y) -> (cx F(x), cy F(y)), where F is a Frobenius map or the identity."""

    cdef Map frobenius
    cdef bytes constants
    cdef const word *c

    def __cinit__(self, Field F not None, bytes cx, bytes cy, Map frobenius=None):
        self.act_on(F)
        self.input_words = self.output_words = 2 * F.c.words + 1
        self.frobenius, self.constants = acting_on(frobenius, F.c.words), cx + cy
        self.c = checked(self.constants, 2 * F.c.words)

    cdef int apply(self, word *r, const word *P) except -1 nogil:
        cdef int n = self.F.words, i
        copy_point(self.F, r, P)
        for i in range(2):
            if self.frobenius is not None:
                self.frobenius.apply(r + i * n, P + i * n)
            if not fe_equal(self.F, self.c + i * n, self.F.one):
                fe_mul(self.F, r + i * n, r + i * n, self.c + i * n)
        return 0


@cython.final
cdef class Embedding(Map):
    """(x, y) -> (c0 + c1 x, c2 + c3 x + c4 x^2 + c5 y), from a field K to its extension F.

    Untwisting and all the distortion maps have this form.
    """

    cdef Field source
    cdef bytes constants
    cdef const word *c

    def __cinit__(self, Field K not None, Field F not None, constants):
        require_subfield(K, F)
        self.act_on(F)
        self.input_words, self.output_words = 2 * K.c.words + 1, 2 * F.c.words + 1
        self.source, self.constants = K, b"".join(constants)
        self.c = checked(self.constants, 6 * F.c.words)

    cdef bytes typical_image(self):
        """The image of a point with no special coordinates."""
        x = self.source.pack([(1009 * 3**i + i) % self.source.characteristic for i in map(int, range(self.source.c.count))])
        return self(x + x + (1).to_bytes(8, "little"))

    cdef void add_term(self, word *r, int i, const word *a) noexcept nogil:
        cdef word *t = scratch(self.F, 1)
        if not fe_is_zero(self.F, self.c + i * self.F.words):
            scale(self.F, &self.source.c, t, self.c + i * self.F.words, a)
            fe_add(self.F, r, r, t)

    cdef int apply(self, word *r, const word *P) except -1 nogil:
        cdef const field *K = &self.source.c
        cdef int n = self.F.words
        cdef word *square = scratch(K, 1)
        memset(r, 0, self.output_words * sizeof(word))
        if not is_finite(K, P):
            return 0
        fe_copy(self.F, r, self.c)
        fe_copy(self.F, r + n, self.c + 2 * n)
        self.add_term(r, 1, P)
        self.add_term(r + n, 3, P)
        self.add_term(r + n, 5, P + K.words)
        if not fe_is_zero(self.F, self.c + 4 * n):
            fe_sqr(K, square, P)
            self.add_term(r + n, 4, square)
        r[2 * n] = 1
        return 0
