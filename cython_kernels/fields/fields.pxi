# Python objects that own the C fields.

MAX_PRIME_BITS = 4096
MAX_SMALL_DEGREE = 32768  # of a ground field of characteristic 2 or 3
MAX_ELEMENT_WORDS = 4096  # loops keep a few dozen elements on the stack


cdef int choose_path() except -1:
    ceilings = {"portable": PORTABLE_PATH, "no-avx512": TUNED_PATH, "tuned": AVX512_PATH}
    requested = os.environ.get("SAGE_PAIRINGS_CPU") or "tuned"
    if requested not in ceilings:
        raise ImportError(f"SAGE_PAIRINGS_CPU must be one of {', '.join(ceilings)}, not {requested!r}")
    return min(ceilings[requested], cpu_path())


cdef int PATH = choose_path()
TUNED, AVX512 = PATH != PORTABLE_PATH, PATH == AVX512_PATH


cdef class Field(Kernel):
    """A finite field. Coordinates lie in its ground field, and are the integers sum c_i p^i."""

    cdef field c
    cdef readonly Field below
    cdef readonly object characteristic, order

    def __cinit__(self, *args, **kwargs):
        refuse_abstract(self, Field)

    cdef bytes encode(self, value):
        """The words of one ground coordinate."""
        return self.below.encode(value)

    cdef decode(self, const word *a):
        return self.below.decode(a)

    cdef inline const word *element(self, bytes a) except NULL:
        return checked(a, self.c.words)

    @property
    def size(self):
        """Bytes in an element."""
        return self.c.words * sizeof(word)

    @property
    def count(self):
        return self.c.count

    @property
    def degree(self):
        return self.c.degree

    @property
    def zero(self):
        return new_words(self.c.words)

    @property
    def one(self):
        return (<char *>self.c.one)[:self.size]

    def pack(self, coordinates):
        """The element with these leading coordinates."""
        data = b"".join([self.encode(int(value)) for value in coordinates]).ljust(self.size, b"\0")
        self.element(data)
        return data

    def unpack(self, bytes a):
        cdef const word *x = self.element(a)
        return [self.decode(x + i * self.c.ground.words) for i in range(self.c.count)]

    def add(self, bytes a, bytes b):
        r = new_words(self.c.words)
        fe_add(&self.c, words_of(r), self.element(a), self.element(b))
        return r

    def sub(self, bytes a, bytes b):
        r = new_words(self.c.words)
        fe_sub(&self.c, words_of(r), self.element(a), self.element(b))
        return r

    def mul(self, bytes a, bytes b):
        r = new_words(self.c.words)
        fe_mul(&self.c, words_of(r), self.element(a), self.element(b))
        return r

    def neg(self, bytes a):
        return self.sub(self.zero, a)

    def inv(self, bytes a):
        if fe_is_zero(&self.c, self.element(a)):
            raise ZeroDivisionError("zero has no inverse")
        r = new_words(self.c.words)
        fe_inv(&self.c, words_of(r), words_of(a))
        return r


@cython.final
cdef class PrimeField(Field):
    """F_p for an odd prime p, in Montgomery form."""

    cdef bytes r_squared

    def __cinit__(self, p, tuned=TUNED):
        p = int(p)
        if p < 3 or p % 2 == 0 or p.bit_length() > MAX_PRIME_BITS:
            raise ValueError(f"the kernels need an odd prime of at most {MAX_PRIME_BITS} bits")
        n = (p.bit_length() + 63) // 64
        self.characteristic = self.order = p
        self.r_squared = pow(<object>2, 128 * n, p).to_bytes(8 * n, "little")
        modulus = p.to_bytes(8 * n, "little")
        if prime_field_init(&self.c, words_of(modulus), words_of(self.r_squared), n, PATH if tuned else PORTABLE_PATH):
            raise MemoryError

    def __dealloc__(self):
        free(self.c.data)

    cdef bytes encode(self, value):
        return self.mul((value % self.order).to_bytes(self.size, "little"), self.r_squared)

    cdef decode(self, const word *a):
        cdef word *t = scratch(&self.c, 2)
        fe_copy(&self.c, t, a)
        fe_zero(&self.c, t + self.c.words)
        fe_reduce(&self.c, t, t)
        return int.from_bytes((<char *>t)[:self.size], "little")


cdef bytes barrett_quotient(int p, bytes modulus):
    """The m low coefficients of z^(2m) div f."""
    cdef int m = len(modulus) - 1, i, j, c
    cdef bytearray rest = bytearray(2 * m) + b"\1"
    cdef unsigned char *r = rest
    cdef list terms = [j for j in range(m) if modulus[j]]
    cdef const unsigned char *f = modulus
    for i in range(2 * m, m - 1, -1):
        c = r[i]
        if c:
            PyErr_CheckSignals()
            for j in terms:
                r[i - m + j] = (r[i - m + j] + (p - c) * f[j]) % p
    return bytes(rest[m:2 * m])


@cython.final
cdef class SmallField(Field):
    """F_p[z]/(f) for p = 2 or 3, in bit planes. `modulus` lists f's coefficients, low first."""

    cdef readonly int m

    def __cinit__(self, int p, modulus, tuned=TUNED):
        cdef bytes f = bytes([int(c) for c in modulus])
        cdef int m = len(f) - 1
        if p not in (2, 3) or not 1 <= m <= MAX_SMALL_DEGREE or f[m] != 1 or max(f) >= p:
            raise ValueError(f"need p = 2 or 3 and a monic modulus of degree 1 to {MAX_SMALL_DEGREE}")
        self.m, self.characteristic, self.order = m, p, pow(<object>p, <object>m)
        quotient = barrett_quotient(p, f)
        if small_field_init(&self.c, p, m, f, quotient, PATH if tuned else PORTABLE_PATH):
            raise MemoryError

    def __dealloc__(self):
        free(self.c.data)

    cdef bytes encode(self, value):
        if -self.characteristic < value < 0:
            value += self.characteristic
        if not 0 <= value < self.order:
            raise ValueError(f"{value} does not encode an element of GF({self.characteristic}^{self.m})")
        if self.characteristic == 2:
            return value.to_bytes(self.size, "little")
        cdef bytes r = new_words(self.c.words), digits = radix_digits(value, 3)
        cdef const unsigned char *digit = digits
        cdef word *planes = words_of(r)
        cdef int i
        for i in range(len(digits)):
            planes[i // 128 * 4 + i // 64 % 2] |= <word>(digit[i] > 0) << i % 64
            planes[i // 128 * 4 + i // 64 % 2 + 2] |= <word>(digit[i] > 1) << i % 64
        return r

    cdef decode(self, const word *a):
        if self.characteristic == 2:
            return int.from_bytes((<const char *>a)[:self.size], "little")
        cdef const word *planes
        cdef word group = 0
        cdef int i
        value = 0
        for i in range(self.m - 1, -1, -1):
            planes = a + i // 128 * 4 + i // 64 % 2
            group = 3 * group + (planes[0] >> i % 64 & 1) + (planes[2] >> i % 64 & 1)
            if i % 20 == 0:
                value = value * TRITS_20 + group
                group = 0
        return value


cdef word TRITS_20 = 3486784401


cdef bytes radix_digits(n, int radix):
    """The digits of n >= 0 in base 2, 3 or 8, low first, without leading zeros."""
    cdef Py_ssize_t bits = n.bit_length(), length = (bits + 31) // 32, i, position, count = 0
    cdef bytearray number = bytearray(n.to_bytes(4 * length + 4, "little"))
    cdef bytearray digits = bytearray(bits + 20)
    cdef unsigned char *octets = number
    cdef unsigned char *digit = digits
    cdef unsigned int *limbs = <unsigned int *>octets
    cdef word rest
    if radix != 3:
        count = bits if radix == 2 else (bits + 2) // 3
        for i in range(count):
            position = i if radix == 2 else 3 * i
            digit[i] = (octets[position >> 3] | octets[(position >> 3) + 1] << 8) >> (position & 7) & (radix - 1)
    while radix == 3 and length:
        PyErr_CheckSignals()
        rest = 0
        for i in range(length - 1, -1, -1):
            rest = rest << 32 | limbs[i]
            limbs[i], rest = rest // <word>3486784401, rest % <word>3486784401
        for i in range(20):
            digit[count + i], rest = rest % 3, rest // 3
        count += 20
        while length and not limbs[length - 1]:
            length -= 1
    while count and not digit[count - 1]:
        count -= 1
    return (<char *>digit)[:count]


@cython.final
cdef class CountingField(Field):
    """A field that behaves as `inner` does, and counts its products and inversions."""

    cdef readonly Field inner
    cdef long tallies[COUNTED_KINDS]

    def __cinit__(self, Field inner not None):
        self.inner, self.below = inner, inner.below
        self.characteristic, self.order = inner.characteristic, inner.order
        counting_init(&self.c, &inner.c, self.tallies)

    cdef bytes encode(self, value):
        return self.inner.encode(value)

    cdef decode(self, const word *a):
        return self.inner.decode(a)

    def take_counts(self):
        """Multiplications, squarings, inversions and Frobenius maps since the last call."""
        counts = [self.tallies[kind] for kind in range(<int>COUNTED_KINDS)]
        memset(self.tallies, 0, sizeof(self.tallies))
        return counts


cdef int require_subfield(Field small, Field large) except -1:
    cdef Field level = large
    while level is not None:
        if level is small:
            return 0
        level = level.below
    raise ValueError("the fields do not lie in one tower")


cdef int require_tower(Field top, int characteristic, degrees) except -1:
    """Check that `top` is built by steps of these degrees, on a small field if characteristic is set."""
    for degree in reversed(degrees):
        if top.c.degree != degree:
            raise ValueError(f"this kernel needs a tower of degrees {degrees}")
        top = top.below
    if characteristic and (top.c.small_characteristic != characteristic or top.c.count != 1):
        raise ValueError(f"this kernel needs a ground field of characteristic {characteristic}")
    return 0


cdef int ground_degree(Field F) except -1:
    """The degree of F's ground field over F_p."""
    while F.below is not None:
        F = F.below
    if isinstance(F, CountingField):
        return ground_degree((<CountingField>F).inner)
    return (<SmallField>F).m if isinstance(F, SmallField) else 1


cdef inline void scale(const field *F, const field *K, word *r, const word *a, const word *c) noexcept nogil:
    """r = c a, for a in F and c in its subfield K."""
    cdef int i
    for i in range(F.count // K.count):
        if fe_is_zero(K, a + i * K.words):
            fe_zero(K, r + i * K.words)
        else:
            fe_mul(K, r + i * K.words, a + i * K.words, c)


cdef inline void embed(const field *F, const field *K, word *r, const word *a) noexcept nogil:
    fe_copy(K, r, a)
    memset(r + K.words, 0, (F.words - K.words) * sizeof(word))


cdef void invert_many(const field *F, word *a, Py_ssize_t count, Py_ssize_t stride, word *work) noexcept nogil:
    """Invert a[0], a[stride], ... with one inversion, leaving zeros. `work` holds count elements."""
    cdef word *product = scratch(F, 2)
    cdef word *t = product + F.words
    cdef Py_ssize_t i, first = -1
    for i in range(count):
        if fe_is_zero(F, a + i * stride):
            continue
        if first < 0:
            first = i
            fe_copy(F, product, a + i * stride)
        else:
            fe_copy(F, work + i * F.words, product)
            fe_mul(F, product, product, a + i * stride)
    if first < 0:
        return
    if not fe_equal(F, product, F.one):
        fe_inv(F, product, product)
    for i in range(count - 1, first, -1):
        if not fe_is_zero(F, a + i * stride):
            fe_mul(F, t, product, work + i * F.words)
            fe_mul(F, product, product, a + i * stride)
            fe_copy(F, a + i * stride, t)
    fe_copy(F, a + first * stride, product)
