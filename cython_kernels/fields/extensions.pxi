# Extension fields, and the tables that turn their small constants into sums.

cdef int SMALL_COEFFICIENT = 40  # beyond this a product beats repeated sums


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


cdef bytes store_map(small_map *M, rows):
    """Point M at a copy of the rows. The result owns the memory."""
    cdef bytes storage = new_words(sum(map(len, rows)) + len(rows) + 1)
    cdef int filled = 0
    M.start = <int *>words_of(storage)
    M.terms = <term *>(words_of(storage) + <int>len(rows) + 1)
    for i, row in enumerate(rows):
        for M.terms[filled].column, M.terms[filled].coefficient in row:
            filled += 1
        M.start[i + 1] = filled
    return storage


cdef bytes basis_element(Field F, int i):
    return F.pack([0] * i + [1])


@cython.final
cdef class Plan:
    """Multiplication by elements with few non-zero coordinates, as sums of products."""

    cdef product_plan c
    cdef bytes combinations, pairs


cdef Plan new_plan(Field F, support):
    """The plan for a second factor that is zero outside `support`, or None if none pays."""
    if not prime_plans_fit(&F.c, len(support)):
        return None
    factors = [(column, basis_element(F, column)) for column in support]
    values, pairs = {(): 0}, [[] for _ in range(F.c.count)]
    for j in range(F.c.count):
        rows = small_rows(F, [(column, F.mul(basis_element(F, j), b)) for column, b in factors])
        if rows is None:
            return None
        for coordinate, row in zip(pairs, rows):
            if row:
                terms = tuple(sorted(row, key=lambda term: term[1] != 1))
                coordinate.append((j, values.setdefault(terms, len(values))))
    cdef int length = max(map(len, pairs))
    if not prime_plans_fit(&F.c, length) or len(values) > MAX_PLAN_VALUES:
        return None
    cdef Plan plan = Plan()
    plan.combinations, plan.pairs = store_map(&plan.c.combinations, list(values)), new_words(F.c.count * length)
    plan.c.length, plan.c.values, plan.c.pairs = length, len(values), <pair *>words_of(plan.pairs)
    for i, coordinate in enumerate(pairs):
        for j, (column, value) in enumerate(coordinate):
            plan.c.pairs[i * length + j] = pair(column, value)
    return plan


@cython.final
@cython.no_gc_clear
cdef class ExtensionField(Field):
    """K[x]/(x^d - sum tail[i] x^i). The polynomial's irreducibility is the caller's concern."""

    cdef bytes tail, unit, fold
    cdef Plan plan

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
            self.plan = new_plan(self, range(self.c.count))
        if self.plan is not None:
            prime_adopt_plan(&self.c, &self.plan.c)
