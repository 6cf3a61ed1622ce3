# Miller's algorithm on a Jacobian with a distortion map, and the loop of Duursma and Lee.
#
# Functions of x alone take values in a subfield, so only the factors y - v(x) are evaluated.

cdef struct Target:  # the product f of values at the distorted divisor
    void *loop
    word *f
    const word *divisor


cdef void probe_target(void *context, const Poly *v) noexcept nogil:
    cdef Target *target = <Target *>context
    (<CantorMiller>target.loop).times_function(target.f, v, target.divisor)


cdef class CantorMiller(Loop):
    """f_{n,D}(distortion(E)), for any two reduced divisors."""

    cdef Jacobian jacobian
    cdef Embedding distortion
    cdef Digits bits

    def __cinit__(self, Field F, Jacobian jacobian not None, Embedding distortion not None, n, *args):
        if distortion.source is not jacobian.field or distortion.domain is not F or n < 1:
            raise ValueError("need a distortion map from the Jacobian's field, and n > 0")
        self.jacobian, self.distortion, self.bits = jacobian, distortion, Digits([n], 2, 1, False)
        self.takes(jacobian.words, jacobian.words)

    cdef void times_function(self, word *f, const Poly *v, const word *E) noexcept nogil:
        """Pull y - v(x) back along the distortion map, and take its resultant with E's u."""
        cdef const field *F = self.F
        cdef const field *K = self.jacobian.F
        cdef int n = F.words, genus = self.jacobian.genus, weight = self.jacobian.weight(E), i
        cdef word *c = <word *>self.distortion.c
        cdef word *lifted = scratch(F, 3 * (2 * genus + 2) + 1)
        cdef Poly p[3]
        poly_carve(F, p, 3, lifted + n, 2 * genus + 2)
        cdef Poly *u = p
        cdef Poly *g = p + 1
        cdef Poly *t = p + 2
        cdef Poly x_image = Poly(c, 1), y_part = Poly(c + 2 * n, 2), constant = Poly(lifted, 0)
        poly_trim(F, &y_part)
        for i in range(weight):
            embed(F, K, u.c + i * n, E + i * K.words)
        u.degree = weight
        fe_copy(F, lead(F, u), F.one)
        for i in range(v.degree, -1, -1):
            poly_mul(F, t, g, &x_image)
            g, t = t, g
            embed(F, K, lifted, v.c + i * K.words)
            poly_add(F, g, &constant, -1)
        poly_add(F, g, &y_part, 1)
        for i in range(weight):
            scale(F, K, lifted, c + 5 * n, E + (genus + i) * K.words)
            poly_add_multiple(F, g, &constant, F.one, i, 1)
        times_resultant(F, f, u, g)

    cdef void add_at(self, word *f, word *T, const word *D, const word *E) noexcept nogil:
        """T += D, and f *= the function of that addition at E."""
        cdef Target target = Target(<void *>self, f, E)
        cdef Probe probe = Probe(probe_target, &target)
        self.jacobian.cantor(T, T, D, &probe)

    cdef int run(self, word *f, const word *D, const word *E, word *work) except -1 nogil:
        cdef word *T = <word *>alloca(self.jacobian.words * sizeof(word))
        cdef Py_ssize_t i
        self.jacobian.begin(T, D)
        fe_copy(self.F, f, self.F.one)
        for i in range(self.bits.length - 2, -1, -1):
            poll(self.F)
            fe_sqr(self.F, f, f)
            self.add_at(f, T, T, E)
            if self.bits.digit(0, i):
                self.add_at(f, T, D, E)
        return 0


@cython.final
cdef class DuursmaLee(CantorMiller):
    """f_{q,D} on y^2 = x^p - x + d, with values in F_q(rho)(i). Two points take the closed form
    of BGOS section 8; `offset` is (2m - 1) d, and `frobenius` is the p-th power in F_q."""

    cdef Map frobenius
    cdef bytes constant
    cdef const word *offset
    cdef int m

    def __cinit__(self, Field F, Jacobian jacobian, distortion, n, int m, bytes offset, Map frobenius not None):
        require_tower(F, 0, [2 * jacobian.genus + 1, 2])
        if F.below.below is not jacobian.field or not 1 <= m <= 4096:
            raise ValueError("need a tower over the Jacobian's field, and 1 <= m <= 4096")
        self.m, self.frobenius = m, acting_on(frobenius, jacobian.F.words)
        self.constant, self.offset = offset, jacobian.field.element(offset)
        self.work_words = 4 * m * jacobian.F.words

    cdef int run(self, word *f, const word *D, const word *E, word *table) except -1 nogil:
        if self.jacobian.weight(D) != 1 or self.jacobian.weight(E) != 1:
            return CantorMiller.run(self, f, D, E, table)
        cdef const field *K = self.jacobian.F
        cdef const field *middle = self.F.below
        cdef int n = K.words, genus = self.jacobian.genus, i, j, top
        cdef word *g = scratch(self.F, 2)
        cdef word *u = g + self.F.words
        cdef const word *root
        cdef const word *Q
        for i in range(2):
            fe_neg(K, table + 2 * i * n, E if i else D)
            fe_copy(K, table + (2 * i + 1) * n, (E if i else D) + genus * n)
        for i in range(4 * (self.m - 1)):
            self.frobenius.apply(table + (i + 4) * n, table + i * n)
        fe_copy(self.F, f, self.F.one)
        for i in range(self.m):
            poll(self.F)
            root, Q = table + 4 * (self.m - 1 - i) * n, table + (4 * i + 2) * n
            fe_add(K, u, root, Q)
            fe_add(K, u, u, self.offset)
            fe_neg(self.F, g, self.F.one)  # -(u - rho)^(genus + 1), one factor at a time
            for top in range(1, genus + 2):
                for j in range(top, -1, -1):
                    fe_mul(K, g + j * n, g + j * n, u)
                    if j:
                        fe_sub(K, g + j * n, g + j * n, g + (j - 1) * n)
            fe_mul(K, g + middle.words, root + n, Q + n)
            fe_mul(self.F, f, f, g)
        return 0
