# Extension fields, and the tables that turn their small constants into sums.

cdef int SMALL_COEFFICIENT = 64  # beyond this a product beats repeated sums
cdef int MAX_LIGHT_SUMS = 3  # beyond this one reduction beats a correction after each sum
cdef int MAX_DENSE_PLAN = 16  # beyond this Karatsuba over a planned level is faster


cdef list small_rows(Field F, columns):
    """The matrix with these elements as columns, as rows of (column, coefficient), if it is small."""
    p = F.characteristic
    rows = [[] for _ in range(F.c.count)]
    for column, element in columns:
        for row, value in zip(rows, F.unpack(element)):
            if value >= p or SMALL_COEFFICIENT < value < p - SMALL_COEFFICIENT:
                return None
            if value:
                row.append((column, value if 2 * value <= p else value - p))
    return rows


def negatives_first(term):
    return term[1]


def ones_first(term):
    return term[1] != 1


cdef bytes store_map(small_map *M, rows):
    """Point M at a copy of the rows. The result owns the memory."""
    cdef bytes storage = new_words(sum(map(len, rows)) + len(rows) + 1)
    cdef int filled = 0
    M.start = <int *>words_of(storage)
    M.terms = <term *>(words_of(storage) + <int>len(rows) + 1)
    for i, row in enumerate(rows):
        heavy = sum([c.bit_length() + c.bit_count() - 1 for _, c in row]) > MAX_LIGHT_SUMS
        for column, coefficient in sorted(row, key=negatives_first if heavy else ones_first):
            M.terms[filled] = term(column, coefficient, heavy)
            filled += 1
        M.start[i + 1] = filled
    return storage


cdef bytes basis_element(Field F, int i):
    return F.pack([0] * i + [1])


@cython.final
@cython.no_gc_clear
cdef class ExtensionField(Field):
    """K[x]/(x^d - sum tail[i] x^i). The polynomial's irreducibility is the caller's concern."""

    cdef bytes tail, unit, fold
    cdef Plan plan, square_plan

    def __cinit__(self, Field below not None, tail):
        cdef int degree = len(tail)
        if degree < 2 or degree * <long>below.c.words > MAX_ELEMENT_WORDS:
            raise ValueError(f"an extension needs degree 2 or more and elements of at most {MAX_ELEMENT_WORDS} words")
        self.below, self.characteristic = below, below.characteristic
        self.order = below.order ** <object>degree
        self.tail, self.unit = b"".join(tail), new_words(degree * below.c.words)
        extension_init(&self.c, &below.c, degree, checked(self.tail, degree * below.c.words), words_of(self.unit))

        high = range((degree - 1) * below.c.count)  # the coordinates of x^d, ..., x^(2d-2)
        rows = small_rows(self, ((i, self.mul(self.tail, basis_element(self, i))) for i in high))
        if rows is not None:
            self.fold = store_map(&self.c.fold, rows)
            if not prime_fuse_products(&self.c) and (self.c.count <= MAX_DENSE_PLAN or below.c.count == 1):
                self.plan = product_plan_for(self, range(self.c.count))
        if self.plan is not None:
            self.square_plan = quadratic_plan_for(self, lambda a: self.mul(a, a))
            prime_adopt_plans(&self.c, &self.plan.c, NULL if self.square_plan is None else &self.square_plan.c)
