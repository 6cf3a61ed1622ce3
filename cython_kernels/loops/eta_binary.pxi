# eta and eta_T on y^2 + y = x^3 + x + b (BGOS, section 6), with values in the basis 1, s, t, s t.

cdef class EtaLoop(Loop):
    """What the eta loops share. `sign` is e in the order q + 1 + e p^((m+1)/2); 0 asks for T = q."""

    cdef const field *G
    cdef int m, sign

    def __cinit__(self, Field F, int sign, *args):
        refuse_abstract(self, EtaLoop)
        self.G, self.m, self.sign = F.c.ground, ground_degree(F), sign
        if self.m < 3 or self.m % 2 == 0:
            raise ValueError("m must be odd and at least 3")
        self.takes(2 * self.G.words + 1, 2 * self.G.words + 1)

    cdef inline void add_constant(self, word *a, int c) noexcept nogil:
        """a += c, for -2 <= c <= 2."""
        for _ in range(abs(c)):
            if c > 0:
                fe_add(self.G, a, a, self.G.one)
            else:
                fe_sub(self.G, a, a, self.G.one)

    cdef void fill_orbits(self, word *table, const word *Q, int length, int roots) noexcept nogil:
        """Row i becomes the p^i-th powers of (xP, yP, xQ, yQ), where row 0 starts with P's
        p^roots-th roots. Read backwards, the table gives every root without extracting one."""
        self.G.frobenius(self.G, table, table, (2 * self.m - roots) % self.m, 2)
        fe_copy_n(self.G, table + 2 * self.G.words, Q, 2)
        for _ in range(length - 1):
            self.G.frobenius(self.G, table + 4 * self.G.words, table, 1, 4)
            table += 4 * self.G.words


@cython.final
cdef class BinaryEta(EtaLoop):
    cdef int steps

    def __cinit__(self, Field F, int sign):
        require_tower(F, 2, [2, 2])
        self.steps = (self.m + 1) // 2 if sign else self.m
        self.work_words = 4 * (self.steps + 1) * self.G.words

    cdef inline void line(self, word *g, const word *table, int i) noexcept nogil:
        """The factor g[0] + g[1] s + t of step i."""
        cdef const field *G = self.G
        cdef int n = G.words
        cdef const word *Q = table + (4 * i + 2) * n
        cdef const word *root = table + 4 * (self.steps - 1 - i) * n
        cdef const word *u = root + 4 * n
        fe_add(G, g, root, Q)
        fe_add(G, g + n, u, Q)
        fe_mul(G, g, g, u)
        fe_add(G, g, g, root + n)
        fe_add(G, g, g, Q + n)

    cdef inline void times_pair(self, word *f, const word *a, const word *b, word *product) noexcept nogil:
        """f *= (a0 + a1 s + t)(b0 + b1 s + t), where t^2 = t + s."""
        cdef const field *G = self.G
        cdef const field *K = self.F.below
        fe_mul(K, product, a, b)
        fe_add(K, product + K.words, a, b)
        fe_add(G, product + G.words, product + G.words, G.one)
        fe_add(G, product + K.words, product + K.words, G.one)
        fe_mul(self.F, f, f, product)

    cdef int run(self, word *f, const word *P, const word *Q, word *table) except -1 nogil:
        cdef const field *G = self.G
        cdef int n = G.words, m = self.m, i
        cdef bint v1 = m % 4 == 1 or not self.sign
        cdef word *a = scratch(G, 8)
        cdef word *b = a + 2 * n

        # The constants of the lines lie in F_2, so they join P before its orbit is taken.
        fe_copy_n(G, table, P, 2)
        self.add_constant(table, v1)
        if not v1:
            fe_add(G, table + n, table + n, P)
        self.add_constant(table + n, (self.sign > 0) ^ (m % 8 > 4) if self.sign else m % 4 == 3)
        fe_zero(self.F, f)
        if self.sign:  # the line of the closing addition
            fe_add(G, a, table, G.one)
            fe_add(G, f + n, a, Q)
            fe_add(G, b, P, Q)
            self.add_constant(b, 1)
            fe_mul(G, f, a, b)
            fe_add(G, f, f, P + n)
            fe_add(G, f, f, Q + n)
            fe_copy(G, f + 2 * n, G.one)
        self.add_constant(f, 1)
        self.fill_orbits(table, Q, self.steps + 1, self.steps + (not self.sign))

        for i in range(0, self.steps - 1, 2):
            poll(G)
            self.line(a, table, i)
            self.line(b, table, i + 1)
            self.times_pair(f, a, b, b + 2 * n)
        if self.steps % 2:
            self.line(a, table, self.steps - 1)
            embed(self.F.below, G, b, G.one)
            fe_mul(self.F, f, f, a)
        return 0
