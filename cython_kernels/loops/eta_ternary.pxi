# Pairings on y^2 = x^3 - x + b (BGOS, section 5; BKLS, section 5.1), with values in the basis
# 1, sigma, rho, sigma rho, rho^2, sigma rho^2, where sigma^2 = -1 and rho^3 = rho + b.

cdef inline void negate_if(const field *F, word *a, bint condition) noexcept nogil:
    if condition:
        fe_neg(F, a, a)


@cython.final
cdef class TernaryEta(EtaLoop):
    cdef int b, steps

    def __cinit__(self, Field F, int sign, int b):
        require_tower(F, 3, [2, 3])
        self.b, self.steps = 1 if b > 0 else -1, (self.m + 1) // 2 if sign else self.m
        self.work_words = 4 * self.steps * self.G.words

    cdef inline void line(self, word *g, const word *table, int i) noexcept nogil:
        """g = (u^2, y, u), for the factor -u^2 + y sigma - u rho - rho^2 of step i."""
        cdef const field *G = self.G
        cdef int n = G.words
        cdef const word *Q = table + (4 * i + 2) * n
        cdef const word *root = table + 4 * (self.steps - 1 - i) * n
        fe_add(G, g + 2 * n, root, Q)
        fe_mul(G, g + n, root + n, Q + n)
        fe_sqr(G, g, g + 2 * n)

    cdef void line_pair(self, word *c, const word *g, const word *h) noexcept nogil:
        """c = the product of the factors (U, y, u) and (V, z, v), in six products."""
        cdef const field *G = self.G
        cdef int n = G.words
        cdef word *uv = scratch(G, 5)
        cdef word *yz = uv + n
        cdef word *both = uv + 2 * n
        cdef word *s = uv + 3 * n
        cdef word *t = uv + 4 * n
        fe_mul(G, uv, g + 2 * n, h + 2 * n)
        fe_mul(G, yz, g + n, h + n)
        fe_add(G, both, g + 2 * n, h + 2 * n)

        fe_sqr(G, c, uv)  # U V - y z + b (u + v) - (U z + V y) sigma
        fe_add(G, s, g, g + n)
        fe_add(G, t, h, h + n)
        fe_mul(G, s, s, t)
        fe_add(G, t, c, yz)
        fe_sub(G, c + n, t, s)
        fe_sub(G, c, c, yz)
        if self.b > 0:
            fe_add(G, c, c, both)
        else:
            fe_sub(G, c, c, both)

        fe_add(G, s, g + n, g + 2 * n)  # ((u v + 1)(u + v) + b - (y v + z u) sigma) rho
        fe_add(G, t, h + n, h + 2 * n)
        fe_mul(G, s, s, t)
        fe_add(G, t, yz, uv)
        fe_sub(G, c + 3 * n, t, s)
        fe_add(G, uv, uv, G.one)
        fe_mul(G, c + 2 * n, uv, both)
        self.add_constant(c + 2 * n, self.b)

        fe_add(self.F.below, c + 4 * n, g, h)  # (u v + 1 + U + V - (y + z) sigma) rho^2
        fe_add(G, c + 4 * n, c + 4 * n, uv)
        fe_neg(G, c + 5 * n, c + 5 * n)

    cdef int run(self, word *f, const word *P, const word *Q, word *table) except -1 nogil:
        cdef const field *G = self.G
        cdef int n = G.words, m = self.m, i
        cdef word *g = scratch(G, 12)
        cdef word *h = g + 3 * n
        cdef word *c = g + 6 * n

        fe_copy_n(G, table, P, 2)
        fe_copy(self.F, f, self.F.one)
        if self.sign:  # the line of the closing addition
            negate_if(G, table + n, (self.sign > 0) == (m % 4 == 1))
            fe_add(G, g, P, Q)
            fe_mul(G, g, g, table + n)
            fe_sub(G, f, P + n, g)
            fe_copy(G, f + n, Q + n)
            fe_copy(G, f + 2 * n, table + n)
            self.add_constant(table, self.b if m % 3 == 1 else -self.b)
        else:
            self.add_constant(table, (2 * m + 2) % 3 * self.b)
        self.fill_orbits(table, Q, self.steps, self.steps - (self.sign != 0))

        for i in range(0, self.steps - 1, 2):
            poll(G)
            self.line(g, table, i)
            self.line(h, table, i + 1)
            self.line_pair(c, g, h)
            fe_mul(self.F, f, f, c)
        if self.steps % 2:  # the negative of the last factor
            fe_zero(self.F, c)
            self.line(c, table, self.steps - 1)
            fe_neg(G, c + n, c + n)
            fe_copy(G, c + 4 * n, G.one)
            fe_mul(self.F, f, f, c)
        return 0


@cython.final
cdef class Tripling(Loop):
    """The BKLS loop in base 3, without verticals: f_{3j} = f_j^3 L(T,T) L(2T,T)."""

    cdef TernaryCurve curve
    cdef Map cube
    cdef Digits digits

    def __cinit__(self, Field F, TernaryCurve curve not None, n, Map cube not None):
        require_subfield(curve.field, F)
        if n < 1:
            raise ValueError("need n > 0")
        self.curve, self.cube, self.digits = curve, acting_on(cube, F.c.words), Digits([n], 3, 1, True)
        self.takes(curve.words, 2 * F.c.words + 1)

    cdef void times_line(self, Walk *w, word *f, const word *dy, const word *dx) noexcept nogil:
        """Multiply by dx (y - yT) - dy (x - xT)."""
        cdef word *s = scratch(w.F, 2)
        cdef word *t = s + w.F.words
        evaluate_vertical(w.F, w.K, s, w.T + w.K.words, w.Q + w.F.words)
        evaluate_vertical(w.F, w.K, t, w.T, w.Q)
        scale(w.F, w.K, s, s, dx)
        scale(w.F, w.K, t, t, dy)
        fe_sub(w.F, s, s, t)
        fe_mul(w.F, f, f, s)

    cdef int run(self, word *f, const word *P, const word *Q, word *work) except -1 nogil:
        cdef const field *K = self.curve.F
        cdef int n = K.words
        cdef Walk w = new_walk(self.F, K, f, P, Q, scratch(self.F, 7))
        cdef word *tripled = scratch(K, 8)
        cdef word *delta = tripled + 3 * n
        cdef word *negated = delta + 2 * n
        cdef Py_ssize_t i
        self.curve.negate(negated, P)
        for i in range(self.digits.length - 2, -1, -1):
            poll(self.F)
            self.cube.apply(w.g, f)
            if is_finite(K, w.T):  # the order is prime to 6, so neither line is vertical
                fe_copy_n(K, tripled, w.T, 2)
                K.frobenius(K, tripled, tripled, 2, 2)
                fe_sub(K, tripled, tripled, self.curve.a6)  # this is -3T
                fe_sub(K, delta, tripled, w.T)
                fe_sub(K, delta + n, tripled + n, w.T + n)
                self.times_line(&w, w.g, K.one, w.T + n)
                self.times_line(&w, w.g, delta + n, delta)
                fe_copy(K, w.T, tripled)
                fe_neg(K, w.T + n, tripled + n)
            fe_copy(self.F, f, w.g)
            if self.digits.digit(0, i):
                step(self.curve, &w, P if self.digits.digit(0, i) > 0 else negated)
                put_chord(&w, f)
        return 0
