# Final powers: straight-line programs whose steps are products, Frobenius maps and fixed powers.

@cython.final
cdef class Power(Map):
    """z -> z^n in a multiplicative group."""

    cdef Units group
    cdef Digits digits

    def __cinit__(self, Units group not None, n, int window):
        self.act_on(group.field)
        self.group, self.digits = group, Digits([n], group.radix, window, group.signed)

    cdef int apply(self, word *r, const word *a) except -1 nogil:
        return self.group.combine_points(r, a, self.digits)


cdef int lucas_ladder(const field *K, word *V, const word *trace, Digits bits) except -1 nogil:
    """V[0], V[1] = the traces of z^n and z^(n+1), for z of norm one: two products a bit."""
    cdef int n = K.words, bit
    cdef word *two = scratch(K, 1)
    cdef Py_ssize_t i
    fe_add(K, two, K.one, K.one)
    fe_copy(K, V, two)
    fe_copy(K, V + n, trace)
    for i in range(bits.length - 1, -1, -1):
        poll(K)
        bit = bits.digit(0, i)
        fe_mul(K, V + (1 - bit) * n, V, V + n)
        fe_sqr(K, V + bit * n, V + bit * n)
        fe_sub(K, V + (1 - bit) * n, V + (1 - bit) * n, trace)
        fe_sub(K, V + bit * n, V + bit * n, two)
    return 0


@cython.final
cdef class TracePower(Map):
    """The trace of z -> the trace of z^n, for z of norm one over this field."""

    cdef Digits bits

    def __cinit__(self, Field K not None, n):
        self.act_on(K)
        self.bits = Digits([abs(n)], 2, 1, False)

    cdef int apply(self, word *r, const word *trace) except -1 nogil:
        cdef word *V = scratch(self.F, 2)
        lucas_ladder(self.F, V, trace, self.bits)
        fe_copy(self.F, r, V)
        return 0


@cython.final
cdef class LucasPower(Map):
    """z -> z^n = (V[n+1] - V[n] conj(z)) / (z - conj(z)), for z of norm one in K(x), x^2 in K."""

    cdef Digits bits

    def __cinit__(self, Field F not None, n):
        if F.c.degree != 2 or not F.c.binomial or n < 1:
            raise ValueError("a Lucas power needs a square root on top of the tower, and n > 0")
        self.act_on(F)
        self.bits = Digits([n], 2, 1, False)

    cdef int apply(self, word *r, const word *z) except -1 nogil:
        cdef const field *K = self.F.below
        cdef int n = K.words
        cdef word *V = scratch(K, 4)
        cdef word *s = V + 2 * n
        cdef word *t = s + n
        if fe_is_zero(K, z + n):  # z is 1 or -1
            fe_copy(self.F, r, z if self.bits.digit(0, 0) else self.F.one)
            return 0
        fe_add(K, t, z, z)
        lucas_ladder(K, V, t, self.bits)
        fe_mul(K, t, V, z)
        fe_sub(K, V + n, V + n, t)  # z^n = V[n] / 2 + x (V[n+1] - V[n] z0) / (2 x^2 z1)
        fe_zero(K, s)
        add_nonresidue_multiple(self.F, s, s, z + n)
        fe_add(K, t, s, s)
        fe_inv(K, t, t)
        fe_mul(K, r + n, V + n, t)
        fe_mul(K, t, t, s)
        fe_mul(K, r, V, t)
        return 0


cdef struct Instruction:
    void *step  # a Map, or NULL for a product
    int target, left, right


@cython.final
cdef class Program(Map):
    """Instructions (map or None, target, left, right) on registers. The input is in register 0."""

    cdef list steps
    cdef bytes storage
    cdef Instruction *code
    cdef int length, registers, result

    def __cinit__(self, Field F not None, instructions, int result):
        self.act_on(F)
        cdef Map step
        cdef int target, left, right
        instructions = list(instructions)
        self.steps, self.registers, self.result = [], 1, result
        self.storage = new_words(len(instructions) * sizeof(Instruction) // sizeof(word))
        self.code = <Instruction *>words_of(self.storage)
        for step, target, left, right in instructions:
            if not (0 <= target <= self.registers > left >= 0 and 0 <= right < self.registers):
                raise ValueError("an instruction names a register that is not in use")
            if acting_on(step, F.c.words) is not None and target == left:
                raise ValueError("a map cannot act in place")
            self.steps.append(step)
            self.code[self.length] = Instruction(NULL, target, left, right)
            if step is not None:
                self.code[self.length].step = <void *>step
            self.length += 1
            self.registers = max(self.registers, target + 1)
        if not 0 <= result < self.registers:
            raise ValueError("the result is in no register")

    cdef int apply(self, word *r, const word *a) except -1 nogil:
        cdef Py_ssize_t n = self.F.words
        cdef word *z = allocate(self.registers * n)
        cdef Instruction *now
        cdef int i
        try:
            fe_copy(self.F, z, a)
            for i in range(self.length):
                poll(self.F)
                now = self.code + i
                if now.step:
                    (<Map>now.step).apply(z + now.target * n, z + now.left * n)
                else:
                    fe_mul(self.F, z + now.target * n, z + now.left * n, z + now.right * n)
            fe_copy(self.F, r, z + self.result * n)
        finally:
            free(z)
        return 0
