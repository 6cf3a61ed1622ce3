# Miller's algorithm in affine coordinates, on any Weierstrass curve over any field.
#
# P lies on `curve`, over a subfield K of F, and Q on `whole`, the same curve over F.

cdef void evaluate_vertical(const field *F, const field *K, word *r, const word *x, const word *Q) noexcept nogil:
    fe_copy(F, r, Q)
    fe_sub(K, r, r, x)


cdef void evaluate_chord(const field *F, const field *K, word *r, const Chord *chord, const word *Q) noexcept nogil:
    if chord.shape == CONSTANT:
        fe_copy(F, r, F.one)
        return
    evaluate_vertical(F, K, r, chord.through, Q)
    if chord.shape == SLANTED:
        scale(F, K, r, r, chord.slope)
        fe_sub(F, r, Q + F.words, r)
        fe_sub(K, r, r, chord.through + K.words)


cdef void times_chord(const field *F, const field *K, word *f, const Chord *chord, const word *Q) noexcept nogil:
    cdef word *t = scratch(F, 1)
    if chord.shape != CONSTANT:
        evaluate_chord(F, K, t, chord, Q)
        fe_mul(F, f, f, t)


cdef void times_vertical(const field *F, const field *K, word *f, const word *T, const word *Q) noexcept nogil:
    cdef word *t = scratch(F, 1)
    if is_finite(K, T):
        evaluate_vertical(F, K, t, T, Q)
        fe_mul(F, f, f, t)


cdef inline void divide(const field *F, word *f, word *g) noexcept nogil:
    """f /= g, overwriting g. Dividing by zero gives zero."""
    fe_inv(F, g, g)
    fe_mul(F, f, f, g)


cdef struct Walk:  # the state of a loop: f / g, and the multiple T of P with its last chord
    const field *F
    const field *K
    word *f
    word *g
    word *T
    Chord chord
    const word *P
    const word *Q


cdef Walk new_walk(const field *F, const field *K, word *f, const word *P, const word *Q, word *space) noexcept nogil:
    """Start at f = g = 1 and T = P, in the room of seven elements of F."""
    fe_copy(F, f, F.one)
    fe_copy(F, space, F.one)
    copy_point(K, space + F.words, P)
    return Walk(F, K, f, space, space + F.words, new_chord(K, space + 4 * F.words), P, Q)


cdef inline void step(Weierstrass E, Walk *w, const word *addend) noexcept nogil:
    E.add_along(&w.chord, w.T, w.T, addend)


cdef inline void put_chord(Walk *w, word *f) noexcept nogil:
    times_chord(w.F, w.K, f, &w.chord, w.Q)


cdef inline void put_vertical(Walk *w, word *f) noexcept nogil:
    times_vertical(w.F, w.K, f, w.T, w.Q)


cdef inline void square_both(Walk *w) noexcept nogil:
    fe_sqr(w.F, w.f, w.f)
    fe_sqr(w.F, w.g, w.g)


cdef class AffineLoop(Loop):
    """Double-and-add along the bits of n. A variant says what a step does to f and g."""

    cdef Weierstrass curve, whole
    cdef const field *K
    cdef Digits bits
    cdef bint has_denominator, closed

    def __cinit__(self, Field F, Weierstrass curve not None, Weierstrass whole not None, n, *args, **kwargs):
        refuse_abstract(self, AffineLoop)
        require_subfield(curve.field, F)
        if whole.field is not F or n < 1:
            raise ValueError("need the curve over the field of values, and n > 0")
        self.curve, self.whole, self.K, self.has_denominator = curve, whole, curve.F, True
        self.bits = Digits([n], 2, 1, False)
        self.takes(curve.words, whole.words)

    cdef void update(self, Walk *w) noexcept nogil:
        """Take in the step that has just moved T along its chord."""

    cdef int walk(self, Weierstrass E, word *f, const word *P, const word *Q) except -1 nogil:
        cdef Walk w = new_walk(self.F, E.F, f, P, Q, scratch(self.F, 7))
        cdef Py_ssize_t i
        for i in range(self.bits.length - 2, -1, -1):
            poll(self.F)
            fe_sqr(self.F, f, f)
            if self.has_denominator:
                fe_sqr(self.F, w.g, w.g)
            step(E, &w, w.T)
            self.update(&w)
            if self.bits.digit(0, i):
                step(E, &w, P)
                self.update(&w)
        if self.has_denominator:
            divide(self.F, f, w.g)
        if self.closed and is_finite(E.F, w.T):
            fe_zero(self.F, f)
        return 0

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        return self.walk(self.curve, f, P, Q)


@cython.final
cdef class Fraction(AffineLoop):
    """f_{n,P}(Q), with numerator and denominator kept apart. If `closed`, zero unless n P = O."""

    def __cinit__(self, F, curve, whole, n, bint closed=False):
        self.closed = closed

    cdef void update(self, Walk *w) noexcept nogil:
        put_chord(w, w.f)
        put_vertical(w, w.g)


@cython.final
cdef class Numerator(AffineLoop):
    """Barreto, Kim, Lynn and Scott: the verticals lie in a subfield, and are left out."""

    def __cinit__(self, *args):
        self.has_denominator = False

    cdef void update(self, Walk *w) noexcept nogil:
        put_chord(w, w.f)


@cython.final
cdef class LinZhaoZhangWang(AffineLoop):
    """On y^2 = x^3 + b, 1 / (x - xT) is x^2 + x xT + xT^2 up to a factor in the cubic subfield."""

    def __cinit__(self, *args):
        self.has_denominator = False

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        cdef word *with_square = scratch(self.F, 3)
        fe_copy_n(self.F, with_square, Q, 2)
        fe_sqr(self.F, with_square + 2 * self.F.words, Q)
        return self.walk(self.curve, f, P, with_square)

    cdef void update(self, Walk *w) noexcept nogil:
        cdef word *t = scratch(w.F, 1)
        put_chord(w, w.f)
        if is_finite(w.K, w.T):
            fe_copy(w.F, t, w.Q)
            fe_add(w.K, t, t, w.T)
            scale(w.F, w.K, t, t, w.T)
            fe_add(w.F, t, t, w.Q + 2 * w.F.words)
            fe_mul(w.F, w.f, w.f, t)


cdef class DivisorLoop(AffineLoop):
    """Variants that evaluate at the divisor (A) - (B), held as two consecutive points.

    With `weil`, a second walk along Q divides the first. A is Q + R and B is R for a given point
    `shift` = R; without one, A is Q and B is -Q, and the result is the square of the pairing.
    """

    cdef bytes shift
    cdef const word *R
    cdef bint weil

    def __cinit__(self, Field F, curve, Weierstrass whole, n, bint weil, bytes shift=None):
        refuse_abstract(self, DivisorLoop)
        self.weil, self.shift = weil, shift
        if shift is not None:
            self.R = whole.element(shift)

    cdef bint place(self, word *divisor, const word *Q, bint opposite) noexcept nogil:
        """Fill in A and B, with -R for R if `opposite`. False if one is at infinity."""
        cdef word *B = point_room(self.F, divisor, 1)
        copy_point(self.F, divisor, Q)
        copy_point(self.F, B, self.R if self.R else Q)
        if opposite or not self.R:
            self.whole.negate(B, B)
        if self.R:
            self.whole.plus(divisor, Q, B)
        return is_finite(self.F, divisor) and is_finite(self.F, B)

    cdef void at_divisor(self, Walk *w, word *f, word *g) noexcept nogil:
        """Multiply f / g by the function of the last step. Verticals cancel between Q and -Q."""
        cdef const word *B = point_room(w.F, <word *>w.Q, 1)
        put_chord(w, f)
        times_chord(w.F, w.K, g, &w.chord, B)
        if self.R:
            put_vertical(w, g)
            times_vertical(w.F, w.K, f, w.T, B)

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        cdef const field *F = self.F
        cdef word *at_Q = scratch(F, 15)
        cdef word *at_P = point_room(F, at_Q, 2)
        cdef word *lifted = point_room(F, at_Q, 4)
        embed(F, self.K, lifted, P)
        embed(F, self.K, lifted + F.words, P + self.K.words)
        lifted[2 * F.words] = 1
        fe_zero(F, f)
        if not self.place(at_Q, Q, False) or (self.weil and not self.place(at_P, lifted, True)):
            return 0
        if self.weil:
            return self.walk_both(f, P, at_Q, Q, at_P)
        return self.walk(self.curve, f, P, at_Q)

    cdef int walk_both(self, word *f, const word *P, const word *at_Q, const word *Q, const word *at_P) except -1 nogil:
        return 0


@cython.final
cdef class Textbook(DivisorLoop):
    """Miller's algorithm as first given: a division in every step, and two loops for Weil."""

    def __cinit__(self, *args):
        self.has_denominator = False

    cdef void update(self, Walk *w) noexcept nogil:
        fe_copy(w.F, w.g, w.F.one)
        self.at_divisor(w, w.f, w.g)
        divide(w.F, w.f, w.g)

    cdef int walk_both(self, word *f, const word *P, const word *at_Q, const word *Q, const word *at_P) except -1 nogil:
        cdef word *g = scratch(self.F, 1)
        self.walk(self.curve, f, P, at_Q)
        self.walk(self.whole, g, Q, at_P)
        divide(self.F, f, g)
        return 0


@cython.final
cdef class Antonio(DivisorLoop):
    """Antonio, Tanaka and Nakamula, Algorithms 1, 3 and 4: one fraction, shared by both walks."""

    cdef void update(self, Walk *w) noexcept nogil:
        self.at_divisor(w, w.f, w.g)

    cdef int walk_both(self, word *f, const word *P, const word *at_Q, const word *Q, const word *at_P) except -1 nogil:
        cdef Walk w = new_walk(self.F, self.K, f, P, at_Q, scratch(self.F, 7))
        cdef Walk v = new_walk(self.F, self.F, f, Q, at_P, scratch(self.F, 7))
        cdef Py_ssize_t i
        cdef int adding
        for i in range(self.bits.length - 2, -1, -1):
            poll(self.F)
            square_both(&w)
            for adding in range(1 + self.bits.digit(0, i)):
                step(self.curve, &w, P if adding else w.T)
                step(self.whole, &v, Q if adding else v.T)
                self.at_divisor(&w, f, w.g)
                self.at_divisor(&v, w.g, f)
        divide(self.F, f, w.g)
        if not self.R and self.bits.digit(0, 0):
            fe_neg(self.F, f, f)
        return 0


cdef int orbit_of(Group curve, Map endomorphism, word *points, const word *P, int count) except -1 nogil:
    """P and its next count - 1 images."""
    cdef int j
    memcpy(points, P, curve.words * sizeof(word))
    for j in range(1, count):
        endomorphism.apply(points + j * curve.words, points + (j - 1) * curve.words)
    return 0


cdef Digits loop_digits(Group curve, vector, Map endomorphism):
    """Signed binary digits for the sum of vector[j] endomorphism^j, in the sparser of two forms."""
    if not 1 <= len(vector) <= 64 or not any(vector):
        raise ValueError("the vector needs 1 to 64 entries, not all zero")
    if len(vector) > 1 and acting_on(endomorphism, curve.words) is None:
        raise ValueError("a vector needs an endomorphism of the curve")
    cdef Digits plain = Digits(vector, 2, 1, False), sparse = Digits(vector, 2, 2, True)
    return plain if plain.weight + plain.length <= sparse.weight + sparse.length else sparse


@cython.final
cdef class AffineVector(Loop):
    """The function of sum vector[j] endomorphism^j (P), exactly: ate pairings without a twist.

    Without `verticals`, it is the BKLS loop over signed digits.
    """

    cdef Weierstrass curve
    cdef Map endomorphism
    cdef Digits digits
    cdef bint verticals

    def __cinit__(self, Field F, Weierstrass curve not None, vector, Map endomorphism=None, bint verticals=True):
        require_subfield(curve.field, F)
        self.curve, self.endomorphism, self.verticals = curve, endomorphism, verticals
        self.digits = loop_digits(curve, vector, endomorphism)
        self.takes(curve.words, 2 * F.c.words + 1)
        self.work_words = (self.digits.count + 1) * curve.words

    cdef void take_step(self, Walk *w, const word *addend) noexcept nogil:
        step(self.curve, w, addend)
        if self.verticals or w.chord.shape == SLANTED:
            put_chord(w, w.f)
        if self.verticals:
            put_vertical(w, w.g)

    cdef int run(self, word *f, const word *P, const word *Q, word *points) except -1 nogil:
        cdef Walk w = new_walk(self.F, self.curve.F, f, P, Q, scratch(self.F, 7))
        cdef word *addend = points + self.digits.count * self.curve.words
        cdef Py_ssize_t i
        cdef int j
        orbit_of(self.curve, self.endomorphism, points, P, self.digits.count)
        self.curve.set_identity(w.T)
        for i in range(self.digits.length - 1, -1, -1):
            poll(self.F)
            fe_sqr(self.F, f, f)
            if self.verticals:
                fe_sqr(self.F, w.g, w.g)
            self.take_step(&w, w.T)
            for j in range(self.digits.count):
                copy_point(w.K, addend, points + j * self.curve.words)
                if self.digits.digit(j, i) < 0:
                    self.curve.negate(addend, addend)
                    if self.verticals:
                        times_vertical(self.F, w.K, w.g, addend, Q)
                if self.digits.digit(j, i):
                    self.take_step(&w, addend)
        if self.verticals:
            divide(self.F, f, w.g)
        return 0
