# Short polynomials over any field, for Cantor's algorithm. Callers provide the room.

cdef struct Poly:
    word *c
    int degree  # -1 for zero


cdef inline word *lead(const field *F, const Poly *a) noexcept nogil:
    return a.c + a.degree * F.words


cdef inline void poly_trim(const field *F, Poly *a) noexcept nogil:
    while a.degree >= 0 and fe_is_zero(F, lead(F, a)):
        a.degree -= 1


cdef void poly_carve(const field *F, Poly *polys, int count, word *space, int capacity) noexcept nogil:
    """Make `count` zero polynomials of `capacity` coefficients each."""
    cdef int i
    for i in range(count):
        polys[i] = Poly(space + i * capacity * F.words, -1)


cdef void poly_set(const field *F, Poly *r, const word *c, int length) noexcept nogil:
    fe_copy_n(F, r.c, c, length)
    r.degree = length - 1
    poly_trim(F, r)


cdef inline void poly_copy(const field *F, Poly *r, const Poly *a) noexcept nogil:
    poly_set(F, r, a.c, a.degree + 1)


cdef void poly_add_multiple(const field *F, Poly *r, const Poly *a, const word *c, int shift, int sign) noexcept nogil:
    """r += sign c x^shift a"""
    cdef word *t = scratch(F, 1)
    cdef word *target
    cdef int i
    if a.degree < 0:
        return
    if r.degree < a.degree + shift:
        fe_zero_n(F, r.c + (r.degree + 1) * F.words, a.degree + shift - r.degree)
        r.degree = a.degree + shift
    for i in range(a.degree + 1):
        target = r.c + (i + shift) * F.words
        if c == F.one:
            fe_copy(F, t, a.c + i * F.words)
        else:
            fe_mul(F, t, a.c + i * F.words, c)
        if sign > 0:
            fe_add(F, target, target, t)
        else:
            fe_sub(F, target, target, t)
    poly_trim(F, r)


cdef inline void poly_add(const field *F, Poly *r, const Poly *a, int sign) noexcept nogil:
    poly_add_multiple(F, r, a, F.one, 0, sign)


cdef void poly_add_product(const field *F, Poly *r, const Poly *a, const Poly *b, int sign) noexcept nogil:
    cdef int i
    for i in range(b.degree + 1):
        poly_add_multiple(F, r, a, b.c + i * F.words, i, sign)


cdef inline void poly_mul(const field *F, Poly *r, const Poly *a, const Poly *b) noexcept nogil:
    r.degree = -1
    poly_add_product(F, r, a, b, 1)


cdef void poly_scale(const field *F, Poly *a, const word *c) noexcept nogil:
    cdef int i
    for i in range(a.degree + 1):
        fe_mul(F, a.c + i * F.words, a.c + i * F.words, c)


cdef void lead_inverse(const field *F, word *r, const Poly *a) noexcept nogil:
    if a.degree < 0 or fe_equal(F, lead(F, a), F.one):
        fe_copy(F, r, F.one)
    else:
        fe_inv(F, r, lead(F, a))


cdef void poly_divide(const field *F, Poly *quotient, Poly *a, const Poly *b) noexcept nogil:
    """Replace a by its remainder. `quotient` may be NULL."""
    cdef word *inverse = scratch(F, 2)
    cdef word *c = inverse + F.words
    cdef int shift = a.degree - b.degree
    if quotient:
        quotient.degree = -1 if shift < 0 or b.degree < 0 else shift
        fe_zero_n(F, quotient.c, quotient.degree + 1)
    if shift < 0 or b.degree < 0:
        return
    lead_inverse(F, inverse, b)
    while shift >= 0:
        fe_mul(F, c, lead(F, a), inverse)
        if quotient:
            fe_copy(F, quotient.c + shift * F.words, c)
        poly_add_multiple(F, a, b, c, shift, -1)
        a.degree = min(a.degree, b.degree + shift - 1)
        shift = a.degree - b.degree


cdef void poly_xgcd(const field *F, Poly *d, Poly *s, Poly *t, const Poly *a, const Poly *b) noexcept nogil:
    """d = s a + t b is the monic gcd."""
    cdef Poly p[7]
    cdef int capacity = max(a.degree, b.degree) + 2, i
    cdef word *inverse = scratch(F, 7 * capacity + 1)
    poly_carve(F, p, 7, inverse + F.words, capacity)
    cdef Poly *this = p  # (remainder, s, t)
    cdef Poly *following = p + 3
    poly_copy(F, this, a)
    poly_copy(F, following, b)
    poly_set(F, this + 1, F.one, 1)
    poly_set(F, following + 2, F.one, 1)
    while following.degree >= 0:
        if following.degree > 0:
            poly_divide(F, p + 6, this, following)
            for i in range(1, 3):
                poly_add_product(F, this + i, p + 6, following + i, -1)
        else:
            this.degree = -1
        this, following = following, this
    lead_inverse(F, inverse, this)
    for i in range(3):
        poly_scale(F, this + i, inverse)
    poly_copy(F, d, this)
    poly_copy(F, s, this + 1)
    poly_copy(F, t, this + 2)


cdef void times_resultant(const field *F, word *f, Poly *u, Poly *g) noexcept nogil:
    """Multiply f, up to sign, by the values of g at the roots of the monic u. Both are overwritten."""
    cdef int before
    poly_divide(F, NULL, g, u)
    while g.degree > 0:
        before = u.degree
        poly_divide(F, NULL, u, g)
        for _ in range(before - u.degree):
            fe_mul(F, f, f, lead(F, g))
        u, g = g, u
    if g.degree < 0:
        fe_zero(F, f)
        return
    for _ in range(u.degree):
        fe_mul(F, f, f, g.c)
