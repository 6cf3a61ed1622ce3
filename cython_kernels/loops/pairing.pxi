# A pairing is a Miller loop followed by a final power.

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
        self.loop, self.power, self.embedding, self.swap = loop, power, embedding, swap
        self.second_words = loop.second_words if embedding is None else embedding.input_words
        if embedding is not None and embedding.output_words != loop.second_words:
            raise ValueError("the embedding does not fit the loop")
        if power is not None and not power.input_words == power.output_words == loop.F.words:
            raise ValueError("the final power does not fit the loop")

    cdef bint is_trivial(self, bytes first, bytes second) except -1:
        return not (
            checked(first, self.loop.first_words)[self.loop.first_words - 1]
            and checked(second, self.second_words)[self.second_words - 1]
        )

    cdef compute(self, const word *firsts, const word *prepared, const word *seconds, int count):
        cdef Loop loop = self.loop
        cdef bytes value = new_words(loop.F.words)
        cdef word *r = words_of(value)
        cdef word *f = allocate(loop.F.words + loop.work_words + count * (loop.table_words + loop.second_words))
        cdef word *work = f + loop.F.words
        cdef word *embedded = work + loop.work_words
        cdef word *tables = embedded + count * loop.second_words
        cdef bint vanished
        cdef int i
        try:
            with nogil:
                for i in range(count):
                    if not prepared:
                        loop.prepare(tables + i * loop.table_words, firsts + i * loop.first_words)
                    if self.embedding is not None:
                        self.embedding.apply(embedded + i * loop.second_words, seconds + i * self.second_words)
                if self.embedding is not None:
                    seconds = embedded
                loop.evaluate(f, prepared if prepared else tables, seconds, count, work)
                vanished = fe_is_zero(loop.F, f)
                if self.power is None or vanished:
                    fe_copy(loop.F, r, f)
                else:
                    self.power.apply(r, f)
        finally:
            free(f)
        return None if vanished else value

    def __call__(self, bytes P, bytes Q):
        if self.swap:
            P, Q = Q, P
        if self.is_trivial(P, Q):
            return self.loop.field.one
        return self.compute(words_of(P), NULL, words_of(Q), 1)

    def product(self, pairs):
        """The product of several pairings, with shared squarings and one final power."""
        pairs = [(Q, P) if self.swap else (P, Q) for P, Q in pairs]
        pairs = [pair for pair in pairs if not self.is_trivial(pair[0], pair[1])]
        if not pairs:
            return self.loop.field.one
        if len(pairs) > MAX_PAIRS:
            raise ValueError(f"at most {MAX_PAIRS} pairs at a time")
        cdef bytes firsts = b"".join([pair[0] for pair in pairs]), seconds = b"".join([pair[1] for pair in pairs])
        return self.compute(words_of(firsts), NULL, words_of(seconds), len(pairs))

    def fix(self, bytes first):
        """The function of the other argument, for the argument that the loop walks along."""
        cdef bytes table = new_words(self.loop.table_words)
        if checked(first, self.loop.first_words)[self.loop.first_words - 1]:
            self.loop.prepare(words_of(table), words_of(first))
            self.loop.polish(words_of(table))

        def fixed(bytes second):
            if self.is_trivial(first, second):
                return self.loop.field.one
            return self.compute(NULL, words_of(table), words_of(second), 1)

        return fixed

    @property
    def table_size(self):
        """Bytes that `fix` stores."""
        return self.loop.table_words * sizeof(word)


MAX_PAIRS = 64
