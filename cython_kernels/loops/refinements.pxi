# Miller's algorithm with fewer verticals, through L(T,T) L(-T,-T) = V(T)^2 V(2T).

cdef inline void double_mirrored(Weierstrass E, Walk *w) noexcept nogil:
    """T = 2 T, leaving the chord L(-T,-T) of the old T."""
    step(E, w, w.T)
    E.mirror(&w.chord)


@cython.final
cdef class BlakeMurtyXu(AffineLoop):
    """One vertical is always pending: two squarings and two products for every bit."""

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        cdef Walk w = new_walk(self.F, self.K, f, P, Q, scratch(self.F, 7))
        cdef Py_ssize_t i
        times_vertical(self.F, self.K, f, P, Q)  # f / g = f_{j,P} V(jP) throughout
        for i in range(self.bits.length - 2, -1, -1):
            poll(self.F)
            square_both(&w)
            double_mirrored(self.curve, &w)
            put_chord(&w, w.g)
            if self.bits.digit(0, i):
                step(self.curve, &w, P)
                put_chord(&w, f)
            else:
                put_vertical(&w, f)
        put_vertical(&w, w.g)
        divide(self.F, f, w.g)
        return 0


@cython.final
cdef class BlakeMurtyXuRadix4(AffineLoop):
    """Two bits at a time: four squarings, and 2, 4, 4 or 6 products for the digits 0 to 3."""

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        cdef Walk w = new_walk(self.F, self.K, f, P, Q, scratch(self.F, 7))
        cdef Py_ssize_t i = self.bits.length - 2
        if i % 2 == 0:  # the leading digit is 2 or 3
            step(self.curve, &w, w.T)
            put_chord(&w, f)
            put_vertical(&w, w.g)
            self.add_if_set(&w, i)
            i -= 1
        while i > 0:
            poll(self.F)
            square_both(&w)
            step(self.curve, &w, w.T)
            put_chord(&w, f)
            if self.bits.digit(0, i):
                put_vertical(&w, w.g)
                step(self.curve, &w, P)
                put_chord(&w, f)
            square_both(&w)
            double_mirrored(self.curve, &w)
            put_chord(&w, w.g)
            self.add_if_set(&w, i - 1)
            i -= 2
        divide(self.F, f, w.g)
        return 0

    cdef void add_if_set(self, Walk *w, Py_ssize_t i) noexcept nogil:
        if self.bits.digit(0, i):
            step(self.curve, w, w.P)
            put_chord(w, w.f)
            put_vertical(w, w.g)


@cython.final
cdef class LeLiu(AffineLoop):
    """Le and Liu's Algorithm 3; given `conjugate`, Algorithm 4, which multiplies by conjugates.

    The invariant is f / g = f_{j,P} V(jP)^pending.
    """

    cdef Map conjugate

    def __cinit__(self, Field F, curve, whole, n, Map conjugate=None):
        self.conjugate = acting_on(conjugate, F.c.words)

    cdef int divide_by(self, Walk *w, const word *value) except -1 nogil:
        cdef word *t = scratch(self.F, 1)
        if self.conjugate is None:
            fe_mul(self.F, w.g, w.g, value)
        else:
            self.conjugate.apply(t, value)
            fe_mul(self.F, w.f, w.f, t)
        return 0

    cdef int divide_by_vertical(self, Walk *w, const word *T) except -1 nogil:
        cdef word *t = scratch(self.F, 1)
        if is_finite(self.K, T):
            evaluate_vertical(self.F, self.K, t, T, w.Q)
            self.divide_by(w, t)
        return 0

    cdef int parabola_step(self, Walk *w, const word *x_squared) except -1 nogil:
        """T = 2 T + P and f *= L(T,T) L(2T,P) / V(2T): the parabola of Eisentrager, Lauter and
        Montgomery, (x - xT)(x + xT + x3 + a2 + s1 s2) - (s1 + s2 + a1)(y - yT)."""
        cdef const field *F = self.F
        cdef const field *K = self.K
        cdef word *value = scratch(F, 2)
        cdef word *t = value + F.words
        cdef word *doubled = scratch(K, 9)
        cdef word *c = doubled + 6 * K.words
        cdef word *d = c + K.words
        cdef word *constant = d + K.words
        cdef Chord tangent = new_chord(K, point_room(K, doubled, 1))
        self.curve.add_along(&tangent, doubled, w.T, w.T)
        self.curve.add_along(&w.chord, w.T, doubled, w.P)
        if tangent.shape != SLANTED or w.chord.shape != SLANTED:  # then L(2T,P) is V(2T), or 2T is O
            times_chord(F, K, w.f, &tangent, w.Q)
            if not is_finite(K, doubled):
                put_chord(w, w.f)
            return 0
        fe_mul(K, c, tangent.slope, w.chord.slope)
        fe_add(K, c, c, doubled)
        fe_add(K, c, c, self.curve.a2)
        fe_add(K, d, tangent.slope, w.chord.slope)
        fe_add(K, d, d, self.curve.a1)
        scale(F, K, value, w.Q, c)
        scale(F, K, t, w.Q + F.words, d)
        fe_sub(F, value, value, t)
        fe_add(F, value, value, x_squared)
        fe_add(K, c, c, tangent.through)
        difference_of_products(K, constant, d, tangent.through + K.words, c, tangent.through, scratch(K, 4))
        fe_add(K, value, value, constant)
        fe_mul(F, w.f, w.f, value)
        return 0

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        cdef const field *F = self.F
        cdef Walk w = new_walk(F, self.K, f, P, Q, scratch(F, 7))
        cdef word *x_squared = scratch(F, 2)
        cdef word *t = x_squared + F.words
        cdef bint pending = False, bit
        cdef Py_ssize_t i
        fe_sqr(F, x_squared, Q)
        for i in range(self.bits.length - 2, -1, -1):
            poll(F)
            bit = self.bits.digit(0, i)
            fe_sqr(F, f, f)
            if self.conjugate is None:
                fe_sqr(F, w.g, w.g)
            if pending:
                double_mirrored(self.curve, &w)
                evaluate_chord(F, self.K, t, &w.chord, Q)
                self.divide_by(&w, t)
                if bit:
                    step(self.curve, &w, P)
                    put_chord(&w, f)
            elif bit:
                self.parabola_step(&w, x_squared)
            else:
                step(self.curve, &w, w.T)
                put_chord(&w, f)
            pending = bit or not pending
        if pending:
            self.divide_by_vertical(&w, w.T)
        if self.conjugate is None:
            divide(F, f, w.g)
        return 0
