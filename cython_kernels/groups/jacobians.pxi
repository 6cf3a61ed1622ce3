# Jacobians of y^2 + h y = f(x), with h constant and f of degree 2g + 1.
#
# An element is its Mumford pair: the g low coefficients of u (without the leading 1), the g of v,
# and one word for the degree of u.

cdef struct Probe:  # where to evaluate the functions of Cantor's reduction
    void (*evaluate)(void *context, const Poly *v) noexcept nogil  # called for each y - v(x)
    void *context


cdef class Jacobian(Group):
    cdef readonly int genus
    cdef bytes coefficients
    cdef Poly f, h

    def __cinit__(self, Field F, f, bytes h):
        cdef int n = F.c.words
        self.genus = len(f) // 2 - 1
        if self.genus < 1 or len(f) % 2 or f[len(f) - 1] != F.one or len(f) * n > MAX_ELEMENT_WORDS:
            raise ValueError("f must be monic of odd degree, and not too large")
        self.coefficients = b"".join(f) + h
        self.f = Poly(<word *>checked(self.coefficients, (len(f) + 1) * n), len(f) - 1)
        self.h = Poly(self.f.c + <int>len(f) * n, 0)
        poly_trim(self.F, &self.h)
        self.words = self.sum_words = 2 * self.genus * n + 1

    cdef inline int weight(self, const word *D) noexcept nogil:
        """The degree of u."""
        return min(D[self.words - 1], <word>self.genus)

    cdef void load(self, Poly *u, Poly *v, const word *D) noexcept nogil:
        u.degree = self.weight(D)
        fe_copy_n(self.F, u.c, D, u.degree)
        fe_copy(self.F, lead(self.F, u), self.F.one)
        poly_set(self.F, v, D + self.genus * self.F.words, u.degree)

    cdef void negate(self, word *r, const word *D) noexcept nogil:
        cdef const field *F = self.F
        cdef word *v = r + self.genus * F.words
        cdef int i
        if r != D:
            memcpy(r, D, self.words * sizeof(word))
        if self.weight(r):
            fe_add(F, v, v, self.h.c)
        for i in range(self.weight(r)):
            fe_neg(F, v + i * F.words, v + i * F.words)

    cdef void plus(self, word *r, const word *A, const word *B) noexcept nogil:
        self.cantor(r, A, B, NULL)

    cdef void cantor(self, word *r, const word *A, const word *B, Probe *probe) noexcept nogil:
        """r = A + B by Cantor's composition and reduction. r may be either."""
        cdef const field *F = self.F
        cdef Poly p[13]
        cdef int capacity = 4 * self.genus + 3
        cdef word *inverse = scratch(F, 13 * capacity + 1)
        poly_carve(F, p, 13, inverse + F.words, capacity)
        cdef Poly *u1 = p
        cdef Poly *v1 = p + 1
        cdef Poly *u2 = p + 2
        cdef Poly *v2 = p + 3
        cdef Poly *d = p + 4
        cdef Poly *e1 = p + 5
        cdef Poly *e2 = p + 6
        cdef Poly *c1 = p + 7
        cdef Poly *c2 = p + 8
        cdef Poly *u = p + 9
        cdef Poly *v = p + 10
        cdef Poly *s = p + 11
        cdef Poly *t = p + 12
        self.load(u1, v1, A)
        self.load(u2, v2, B)

        # d = c1 e1 u1 + c1 e2 u2 + c2 (v1 + v2 + h)
        poly_xgcd(F, s, e1, e2, u1, u2)
        poly_copy(F, t, v1)
        poly_add(F, t, v2, 1)
        poly_add(F, t, &self.h, 1)
        poly_xgcd(F, d, c2, c1, t, s)
        # v = v1 + (c1 e1 u1 (v2 - v1) + c2 (f - h v1 - v1^2)) / d
        poly_add(F, v2, v1, -1)
        poly_mul(F, s, c1, e1)
        poly_mul(F, t, s, u1)
        poly_mul(F, s, t, v2)
        self.norm(t, v1)
        poly_add_product(F, s, t, c2, 1)
        poly_divide(F, v, s, d)
        poly_add(F, v, v1, 1)
        poly_mul(F, s, u1, u2)
        poly_mul(F, t, d, d)
        poly_divide(F, u, s, t)
        poly_divide(F, NULL, v, u)

        for _ in range(self.genus):
            if u.degree <= self.genus:
                break
            if probe:
                probe.evaluate(probe.context, v)
            self.norm(s, v)
            poly_divide(F, t, s, u)
            lead_inverse(F, inverse, t)
            poly_scale(F, t, inverse)
            poly_copy(F, u, t)
            s.degree = -1
            poly_add(F, s, v, -1)
            poly_add(F, s, &self.h, -1)
            poly_divide(F, NULL, s, u)
            poly_copy(F, v, s)

        self.set_identity(r)
        if 0 <= u.degree <= self.genus:  # always, unless the words were no Mumford pair
            fe_copy_n(F, r, u.c, u.degree)
            fe_copy_n(F, r + self.genus * F.words, v.c, v.degree + 1)
            r[self.words - 1] = u.degree

    cdef void norm(self, Poly *r, const Poly *v) noexcept nogil:
        """r = f - h v - v^2"""
        poly_copy(self.F, r, &self.f)
        poly_add_product(self.F, r, v, &self.h, -1)
        poly_add_product(self.F, r, v, v, -1)


@cython.final
cdef class BinaryJacobian(Jacobian):
    """y^2 + y = x^5 + x^3 + d: octupling by Frobenius, and explicit formulas for the usual sum."""

    def __cinit__(self, Field F, f, h):
        require_tower(F, 2, [])
        if self.genus != 2:
            raise ValueError("the genus must be 2")
        self.radix, self.frobenius_step, self.m = 8, 6, ground_degree(F)

    cdef void times_radix(self, word *D, int times) noexcept nogil:
        self.F.frobenius(self.F, D, D, 6 * times, 4)
        self.turn(D, times)

    cdef void turn(self, word *D, int times) noexcept nogil:
        """Apply the automorphism (x + 1, y + x^2 + 1), whose square is -1 (BGOS, Algorithm 5)."""
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *t = scratch(F, 1)
        if times & 1 and self.weight(D) == 1:
            fe_add(F, D, D, F.one)
            fe_sqr(F, t, D)
            fe_add(F, D + 2 * n, D + 2 * n, t)
        elif times & 1 and self.weight(D) == 2:
            fe_add(F, D, D, D + n)
            fe_add(F, D, D, F.one)
            fe_add(F, D + 2 * n, D + 2 * n, D + 3 * n)
            fe_add(F, D + 2 * n, D + 2 * n, D)
            fe_add(F, D + 3 * n, D + 3 * n, D + n)
        if times & 2:
            self.negate(D, D)

    cdef void plus(self, word *r, const word *A, const word *B) noexcept nogil:
        if self.weight(A) != 2 or self.weight(B) != 2 or not self.add_generic(r, A, B):
            self.cantor(r, A, B, NULL)

    cdef bint add_generic(self, word *r, const word *A, const word *B) noexcept nogil:
        """Cantor's algorithm written out, with one inversion. False if the supports meet or u drops."""
        cdef const field *F = self.F
        cdef int n = F.words
        cdef word *z0 = scratch(F, 13)  # A + B, coefficient by coefficient: z0, z1, w0, w1
        cdef word *z1 = z0 + n
        cdef word *w0 = z0 + 2 * n
        cdef word *w1 = z0 + 3 * n
        cdef word *z = z0 + 4 * n
        cdef word *resultant = z0 + 5 * n
        cdef word *s0 = z0 + 6 * n
        cdef word *s1 = z0 + 7 * n
        cdef word *t = z0 + 8 * n
        cdef word *wide = z0 + 9 * n
        cdef int i
        for i in range(4):
            fe_add(F, z0 + i * n, A + i * n, B + i * n)
        fe_mul(F, z, A + n, z1)  # z1 x + z = resultant / uB mod uA
        fe_add(F, z, z, z0)
        fe_mul(F, t, A, z1)
        difference_of_products(F, resultant, z0, z, z1, t, wide)
        difference_of_products(F, s0, w0, z, w1, t, wide)  # s = (vA + vB) resultant / uB mod uA
        difference_of_products(F, s1, w0, z1, w1, z0, wide)
        fe_mul(F, t, resultant, s1)
        if fe_is_zero(F, t):
            return False
        fe_inv(F, t, t)
        fe_mul(F, z, t, resultant)
        fe_mul(F, s0, s0, z)  # the composed v is s1 (x + s0) uB + vB
        fe_mul(F, z, z, resultant)
        fe_sqr(F, s1, s1)
        fe_mul(F, s1, s1, t)

        cdef word *u0 = w0
        cdef word *u1 = w1
        fe_sqr(F, u1, z)
        fe_add(F, u1, u1, z1)
        fe_add(F, z, B + n, s0)
        fe_sqr(F, t, z)
        difference_of_products(F, u0, A + n, B + n, z1, u1, wide)
        fe_add(F, u0, u0, z0)
        fe_add(F, u0, u0, t)
        fe_add(F, z, z, u1)
        difference_of_products(F, z0, u0, z, B, s0, wide)
        difference_of_products(F, z1, u1, z, B + n, s0, wide)
        fe_add(F, z1, z1, u0)
        fe_add(F, z1, z1, B)
        for i in range(2):
            fe_mul(F, t, z0 + i * n, s1)
            fe_add(F, r + (2 + i) * n, t, B + (2 + i) * n)
        fe_add(F, r + 2 * n, r + 2 * n, F.one)
        fe_copy_n(F, r, u0, 2)
        r[4 * n] = 2
        return True
