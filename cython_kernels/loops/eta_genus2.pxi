# Pairings on y^2 + y = x^5 + x^3 + d (BGOS, section 7), with values in the basis w^i, w^i s0.
#
# The loop multiplies one factor for each pair of support points. A conjugate pair of points is
# held over F_q, as x0 + x1 tau with tau^2 = tau + 1, where x1 = u1 and x0 comes from a half-trace.
# A factor is then A + B tau, and the pair contributes its norm A (A + B) + B^2.

cdef struct Place:  # a point, or a conjugate pair, with its Frobenius orbit
    bint conjugate
    word *orbit  # rows of x0, x1, y0, y1


cdef struct Support:
    int count
    Place places[2]


@cython.final
cdef class Genus2Eta(EtaLoop):
    cdef Field pairs  # F_q(tau)
    cdef const field *S  # F_q(w)
    cdef Py_ssize_t orbit_words

    def __cinit__(self, Field F, int sign):
        require_tower(F, 2, [6, 2])
        cdef Field ground = F.below.below
        self.S, self.pairs = F.c.below, ExtensionField(ground, [ground.one, ground.one])
        self.takes(4 * self.G.words + 1, 4 * self.G.words + 1)
        self.orbit_words = 4 * (2 * self.m + 3) * self.G.words
        self.work_words = 4 * self.orbit_words

    cdef Support split(self, const word *D, bint negated, word *work) noexcept nogil:
        """The support of D, or of -D, each place with the first row of its orbit."""
        cdef const field *G = self.G
        cdef int n = G.words, i
        cdef word *c = scratch(G, 2)
        cdef word *root = c + n
        cdef word *x = work
        cdef Support s
        s.count = 2 if D[4 * n] == 2 else 1
        for i in range(2):
            s.places[i] = Place(False, work + i * self.orbit_words)
            fe_zero_n(G, s.places[i].orbit, 4)
        if s.count == 1:
            fe_copy(G, x, D)
        elif fe_is_zero(G, D + n):
            G.frobenius(G, x, D, self.m - 1, 1)
        else:  # x = u1 (root + tau), where root^2 + root + tau^2 + tau = u0 / u1^2
            fe_sqr(G, c, D + n)
            fe_inv(G, c, c)
            fe_mul(G, c, c, D)
            half_trace(G, self.m, root, c)
            fe_mul(G, x, root, D + n)
            fe_add(G, c, c, root)
            fe_sqr(G, root, root)
            if not fe_equal(G, c, root):
                s.count, s.places[0].conjugate = 1, True
                fe_copy(G, x + n, D + n)
                fe_mul(G, x + 3 * n, D + n, D + 3 * n)
        fe_add(G, s.places[1].orbit, x, D + n)
        for i in range(s.count):
            x = s.places[i].orbit
            fe_mul(G, x + 2 * n, x, D + 3 * n)
            fe_add(G, x + 2 * n, x + 2 * n, D + 2 * n)
            self.add_constant(x + 2 * n, negated)
            self.fill_orbit(s.places + i)
        return s

    cdef void fill_orbit(self, Place *place) noexcept nogil:
        """Rows 0 .. 2m + 2. From row m on they are the conjugates of those m earlier."""
        cdef const field *G = self.G
        cdef int n = G.words, m = self.m, i
        cdef word *a = place.orbit
        for _ in range(m - 1):
            if place.conjugate:
                G.frobenius(G, a + 4 * n, a, 1, 4)
                fe_add(G, a + 4 * n, a + 4 * n, a + 5 * n)
                fe_add(G, a + 6 * n, a + 6 * n, a + 7 * n)
            else:
                fe_zero_n(G, a + 4 * n, 4)
                fe_sqr(G, a + 4 * n, a)
                fe_sqr(G, a + 6 * n, a + 2 * n)
            a += 4 * n
        a = place.orbit + 4 * m * n
        fe_copy_n(G, a, place.orbit, 4 * m)
        for i in range(2 * m if place.conjugate else 0):
            fe_add(G, a + 2 * i * n, a + 2 * i * n, a + (2 * i + 1) * n)
        fe_copy_n(G, a + 4 * m * n, place.orbit, 12)

    cdef inline const word *row(self, const Place *place, int i) noexcept nogil:
        return place.orbit + 4 * (i % (2 * self.m)) * self.G.words

    cdef void step_factors(self, const field *R, word *c, const word *X, const word *x, bint delta, bint gamma) noexcept nogil:
        """The coefficients of 1, w, w^2 and w^4 in alpha and in beta, over R = F_q or F_q(tau).

        X and x are orbit rows of the two points, which the next two rows follow.
        """
        cdef int n = 2 * self.G.words, row = 2 * n
        cdef word *a = c
        cdef word *b = c + 6 * n
        cdef word *shared = scratch(R, 7)
        cdef word *s = shared + R.words
        cdef word *t = s + R.words
        cdef word *wide = t + R.words
        fe_add(R, a + n, x + 2 * row, x + row)
        fe_add(R, a + 2 * n, x + 2 * row, X)
        fe_add(R, a + 4 * n, X, X + row)
        fe_add(R, b + n, X + row, X + 2 * row)
        fe_add(R, b + 2 * n, x, X + 2 * row)
        fe_add(R, b + 4 * n, x + row, x)
        fe_add(R, s, x + row, X + row)
        if delta:
            fe_copy(R, shared, s)
        else:
            fe_zero(R, shared)
        self.add_constant(shared, gamma)

        difference_of_products(R, b, b + n, x, X + 2 * row, s, wide)
        fe_add(R, b, b, x + n)
        fe_add(R, b, b, X + row)
        fe_add(R, b, b, X + row + n)
        fe_add(R, b, b, shared)
        self.add_constant(a + 2 * n, 1)
        difference_of_products(R, a, a + 2 * n, x + row, a + 4 * n, x + 2 * row, wide)
        fe_add(R, a, a, x + row + n)
        fe_add(R, a, a, X + n)
        fe_add(R, a, a, shared)
        self.add_constant(a + 2 * n, delta)
        self.add_constant(b + 2 * n, not delta)

    cdef void closing_factor(self, const field *R, word *c, const word *X, const word *x) noexcept nogil:
        """The function of the last two doublings. X is the row m - 1."""
        cdef int n = 2 * self.G.words, row = 2 * n
        cdef bint delta = self.m % 4 == 1
        cdef word *A = scratch(R, 6)
        cdef word *t = A + R.words
        fe_copy(R, A, X)
        self.add_constant(A, not delta)
        fe_add(R, c + n, x + row, A)
        fe_add(R, c + 2 * n, X, X + row)
        fe_copy(R, c + 3 * n, R.one)
        fe_add(R, c + 4 * n, x + row, x)
        fe_add(R, t, x, c + 2 * n)
        self.add_constant(t, 1)
        difference_of_products(R, c, x + row, t, A, x, t + R.words)
        fe_add(R, c, c, x + n)
        fe_add(R, c, c, X + n)
        if not delta:
            fe_add(R, c, c, X + row)
        self.add_constant(c, self.m % 8 == 3 or self.m % 8 == 5)

    cdef inline void gather(self, word *A, const word *c) noexcept nogil:
        """Collect every other ground element: the part of a factor without tau, or with it."""
        cdef int n = self.G.words, i, j
        for i in range(6):
            for j in range(n):
                A[i * n + j] = c[2 * i * n + j]

    cdef void times_factors(self, word *f, const word *c, const word *d) noexcept nogil:
        """f *= (c + s0)(d + s0), or, without d, the norm of c + s0 from F_q(tau)."""
        cdef const field *S = self.S
        cdef int n = S.words
        cdef word *A = scratch(S, 8)
        cdef word *B = A + n
        cdef word *product = A + 2 * n
        cdef word *wide = A + 4 * n
        self.gather(A, c)
        if d:
            self.gather(B, d)
            fe_add(S, product + n, A, B)
            fe_mul(S, product, A, B)
        else:
            self.gather(product + n, c + self.G.words)
            fe_add(S, B, A, product + n)
            wide_mul(S, wide, A, B)
            wide_sqr(S, wide + 2 * n, product + n)
            wide_add(S, wide, wide, wide + 2 * n)
            fe_reduce(S, product, wide)
        fe_add(self.F, product, product, self.F.tail)  # s0^2
        fe_mul(self.F, f, f, product)

    cdef int multiply_steps(self, word *f, const Support *D, const Support *E, int start, int stop) except -1 nogil:
        """Multiply in the steps start .. stop - 1 for all pairs of places; start = -1 is the closing."""
        cdef int m = self.m, n = self.G.words, i, a, b, turn, X, x
        cdef word *c = scratch(self.G, 24)
        cdef const Place *P
        cdef const Place *Q
        cdef const field *R
        cdef bint conjugate
        fe_zero_n(self.G, c, 24)
        for a in range(D.count):
            for b in range(E.count):
                P = &D.places[a]
                Q = &E.places[b]
                conjugate = P.conjugate or Q.conjugate
                R = self.G
                if conjugate:
                    R = &self.pairs.c
                for turn in range(1 + (P.conjugate and Q.conjugate)):  # P, then its conjugate
                    if start < 0:
                        self.closing_factor(R, c, self.row(P, m - 1 + turn * m), self.row(Q, 0))
                        self.times_closing(f, c, conjugate)
                    for i in range(max(start, 0), stop):
                        poll(self.F)
                        if self.sign:
                            X, x = (3 * m - 3) // 2 + 3 * i, (3 * m - 9) // 2 - 3 * i
                        else:
                            X, x = 3 * m + 3 * i, 3 * m - 3 - 3 * i
                        self.step_factors(
                            R, c, self.row(P, X + turn * m), self.row(Q, x),
                            self.sign and m % 4 == 1, m % 8 < 4 if self.sign else m % 4 == 1,
                        )
                        if conjugate:
                            self.times_factors(f, c, NULL)
                            self.times_factors(f, c + 12 * n, NULL)
                        else:
                            self.times_factors(f, c, c + 12 * n)
        return 0

    cdef void times_closing(self, word *f, const word *c, bint conjugate) noexcept nogil:
        cdef word *t = scratch(self.F, 1)
        if conjugate:
            self.times_factors(f, c, NULL)
        else:
            self.gather(t, c)
            fe_copy(self.S, t + self.S.words, self.S.one)
            fe_mul(self.F, f, f, t)

    cdef int run(self, word *f, const word *D, const word *E, word *work) except -1 nogil:
        cdef Support first = self.split(D, self.sign > 0, work)
        cdef Support second = self.split(E, False, work + 2 * self.orbit_words)
        fe_copy(self.F, f, self.F.one)
        self.multiply_steps(f, &first, &second, 0, (self.m - 1) // 2 if self.sign else self.m)
        if self.sign:
            fe_sqr(self.F, f, f)
            fe_sqr(self.F, f, f)
            self.multiply_steps(f, &first, &second, -1, 0)
        return 0


@cython.final
cdef class Octupling(CantorMiller):
    """BKLS-GHS for an order with few signed bits, the additions postponed (BGOS, section 7.7).

    The first c steps of the long eta loop give f_{8^c,D}^(8^(m-c)), so each term 2^a = 2^rho 8^c
    of the order needs one Frobenius map from `lifts`: the power 2^(3c - 3m).
    """

    cdef Genus2Eta eta
    cdef list lifts
    cdef void *lift[4]
    cdef int exponents[4]
    cdef int signs[4]

    def __cinit__(self, Field F, BinaryJacobian jacobian, distortion, n, terms):
        """n is 1 plus four terms (sign, a, lift), in increasing order."""
        self.eta, self.lifts = Genus2Eta(F, 0), []
        self.work_words = self.eta.work_words
        cdef Map lift
        if len(terms) != 4:
            raise ValueError("the order has four terms besides 1")
        for i, (sign, a, lift) in enumerate(terms):
            if acting_on(lift, F.c.words) is None or not 0 <= a <= 3 * self.eta.m:
                raise ValueError("a term is out of range, or lacks its map")
            self.lifts.append(lift)
            self.signs[i], self.exponents[i], self.lift[i] = sign, a, <void *>lift

    cdef int run(self, word *f, const word *D, const word *E, word *work) except -1 nogil:
        cdef const field *F = self.F
        cdef int words = self.jacobian.words, i, done = 0, steps
        cdef Support first = self.eta.split(D, False, work)
        cdef Support second = self.eta.split(E, False, work + 2 * self.eta.orbit_words)
        cdef word *prefix = scratch(F, 2)
        cdef word *g = prefix + F.words
        cdef word *total = <word *>alloca(3 * words * sizeof(word))
        cdef word *octupled = total + words
        cdef word *term = total + 2 * words
        self.jacobian.begin(total, D)
        self.jacobian.begin(octupled, D)
        fe_copy(F, f, F.one)
        fe_copy(F, prefix, F.one)
        for i in range(4):
            steps = self.exponents[i] // 3
            self.eta.multiply_steps(prefix, &first, &second, done, steps)
            self.jacobian.times_radix(octupled, max(steps - done, 0))
            done = steps
            (<Map>self.lift[i]).apply(g, prefix)
            self.jacobian.begin(term, octupled)
            for _ in range(self.exponents[i] % 3):
                fe_sqr(F, g, g)
                self.add_at(g, term, term, E)
            if self.signs[i] < 0:
                self.jacobian.negate(term, term)
                quadratic_conjugate(F, g, g)
            fe_mul(F, f, f, g)
            self.add_at(f, total, term, E)
        return 0
