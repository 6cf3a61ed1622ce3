# A pairing is a Miller loop followed by a final power.

cdef enum:
    BATCH = 16


cdef class Loop(Kernel):
    """A Miller loop with values in F. It walks along multiples of `first`, and evaluates at `second`.

    A loop either overrides `run`, or splits its work into `prepare` and `evaluate`. The value is
    zero if a line vanished. Neither argument is the identity.
    """

    cdef readonly Field field
    cdef const field *F
    cdef int first_words, second_words
    cdef Py_ssize_t table_words, work_words

    def __cinit__(self, Field F not None, *args, **kwargs):
        refuse_abstract(self, Loop)
        self.field, self.F = F, &F.c

    cdef void takes(self, int first_words, int second_words) noexcept:
        self.table_words = self.first_words = first_words
        self.second_words = second_words

    cdef expect(self, const word *second):
        """Get ready for second arguments that are zero wherever this one is."""

    cdef int run(self, word *f, const word *first, const word *second, word *work) except -1 nogil:
        return 0

    cdef int prepare(self, word *table, const word *first) except -1 nogil:
        """Tabulate what depends on `first` alone."""
        memcpy(table, first, self.first_words * sizeof(word))
        return 0

    cdef int polish(self, word *table) except -1 nogil:
        """Spend more on a table that will be used many times."""
        return 0

    cdef int evaluate(self, word *f, const word *tables, const word *seconds, int count, word *work) except -1 nogil:
        """f = the product of the values of `count` pairs."""
        cdef word *t = scratch(self.F, 1)
        cdef int i
        self.run(f, tables, seconds, work)
        for i in range(1, count):
            self.run(t, tables + i * self.table_words, seconds + i * self.second_words, work)
            fe_mul(self.F, f, f, t)
        return 0


@cython.final
cdef class Pairing(Kernel):
    """(P, Q) -> power(loop(P, embedding(Q))), or with P and Q exchanged if `swap`.

    The result is None if a line vanished. Arguments end in a word that is 0 for the identity.
    """

    cdef readonly Loop loop
    cdef readonly Map power, embedding
    cdef readonly bint swap
    cdef int second_words

    def __cinit__(self, Loop loop not None, Map power=None, Map embedding=None, bint swap=False):
        self.loop, self.power, self.embedding, self.swap = loop, acting_on(power, loop.F.words), embedding, swap
        self.second_words = loop.second_words if embedding is None else embedding.input_words
        if embedding is not None and embedding.output_words != loop.second_words:
            raise ValueError("the embedding does not fit the loop")
        if isinstance(embedding, Embedding):
            typical = (<Embedding>embedding).typical_image()
            loop.expect(words_of(typical))

    cdef bint is_trivial(self, bytes first, bytes second) except -1:
        return not (
            checked(first, self.loop.first_words)[self.loop.first_words - 1]
            and checked(second, self.second_words)[self.second_words - 1]
        )

    cdef int multiply_loops(
        self, word *f, const word *firsts, const word *prepared, const word *seconds, int count
    ) except -1 nogil:
        """f = the product of `count` loops, from the first arguments or from their tables."""
        cdef word *work = allocate(self.loop.work_words + count * (self.loop.table_words + self.loop.second_words))
        cdef word *embedded = work + self.loop.work_words
        cdef word *tables = embedded + count * self.loop.second_words
        cdef int i
        try:
            for i in range(count):
                if not prepared:
                    self.loop.prepare(tables + i * self.loop.table_words, firsts + i * self.loop.first_words)
                if self.embedding is not None:
                    self.embedding.apply(embedded + i * self.loop.second_words, seconds + i * self.second_words)
            if self.embedding is not None:
                seconds = embedded
            self.loop.evaluate(f, prepared if prepared else tables, seconds, count, work)
        finally:
            free(work)
        return 0

    cdef int compute(
        self, word *r, const word *firsts, const word *prepared, const word *seconds, Py_ssize_t count
    ) except -1 nogil:
        """r = the product of `count` pairings, or zero. A batch shares its squarings."""
        cdef const field *F = self.loop.F
        cdef word *f = scratch(F, 1)
        cdef Py_ssize_t done = 0
        while done < count:
            self.multiply_loops(
                r if done else f, firsts + done * self.loop.first_words, prepared,
                seconds + done * self.second_words, min(count - done, BATCH),
            )
            if done:
                fe_mul(F, f, f, r)
            done += BATCH
        if self.power is None or fe_is_zero(F, f):
            fe_copy(F, r, f)
        else:
            self.power.apply(r, f)
        return 0

    cdef value(self, bytes firsts, const word *prepared, bytes seconds, Py_ssize_t count):
        cdef bytes value = new_words(self.loop.F.words)
        cdef word *r = words_of(value)
        cdef const word *A = words_of(firsts)
        cdef const word *B = words_of(seconds)
        with nogil:
            self.compute(r, A, prepared, B, count)
        return None if fe_is_zero(self.loop.F, r) else value

    def __call__(self, bytes P, bytes Q):
        if self.swap:
            P, Q = Q, P
        return self.loop.field.one if self.is_trivial(P, Q) else self.value(P, NULL, Q, 1)

    cdef tuple gather(self, pairs):
        """The places of the pairs without an identity, and their arguments end to end."""
        pairs = [(Q, P) if self.swap else (P, Q) for P, Q in pairs]
        places = [i for i, pair in enumerate(pairs) if not self.is_trivial(pair[0], pair[1])]
        return places, b"".join([pairs[i][0] for i in places]), b"".join([pairs[i][1] for i in places])

    def product(self, pairs):
        """The product of several pairings, with one final power."""
        places, firsts, seconds = self.gather(pairs)
        return self.value(firsts, NULL, seconds, len(places)) if places else self.loop.field.one

    def each(self, list pairs not None):
        """The value of each pair. The GIL is released once for all of them."""
        cdef bytes firsts, seconds
        cdef list values = [self.loop.field.one] * len(pairs)
        places, firsts, seconds = self.gather(tuple(pairs))
        cdef Py_ssize_t n = self.loop.F.words, count = len(places), i
        cdef bytes results = new_words(count * n)
        cdef word *r = words_of(results)
        cdef const word *A = words_of(firsts)
        cdef const word *B = words_of(seconds)
        with nogil:
            for i in range(count):
                self.compute(r + i * n, A + i * self.loop.first_words, NULL, B + i * self.second_words, 1)
        for i in range(count):
            values[places[i]] = None if fe_is_zero(self.loop.F, r + i * n) else results[8 * n * i:8 * n * (i + 1)]
        return values

    def fix(self, bytes first):
        """The function of the other argument, for the argument that the loop walks along."""
        cdef bytes table = new_words(self.loop.table_words)
        if checked(first, self.loop.first_words)[self.loop.first_words - 1]:
            self.loop.prepare(words_of(table), words_of(first))
            self.loop.polish(words_of(table))

        def fixed(bytes second):
            if self.is_trivial(first, second):
                return self.loop.field.one
            return self.value(first, words_of(table), second, 1)

        return fixed

    @property
    def table_size(self):
        """Bytes that `fix` stores."""
        return self.loop.table_words * sizeof(word)
