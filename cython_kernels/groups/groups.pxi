# The group interface, and the general algorithm for multiples: interleaved sliding windows, in the
# radix by which the group multiplies cheaply (2, 3 or 8).

@cython.final
cdef class Digits(Kernel):
    """Integers in sliding-window form: digit(j, i) is the coefficient of radix^i in scalar j."""

    cdef bytes storage
    cdef short *digits
    cdef readonly int count, radix, window, largest
    cdef readonly Py_ssize_t length, weight
    cdef Py_ssize_t scalar_stride

    def __cinit__(self, scalars, int radix, int window, bint signed):
        if radix not in (2, 3, 8) or not 1 <= window <= 12 or pow(<object>radix, <object>window) > 4096:
            raise ValueError("unsupported radix or window")
        self.count, self.radix, self.window = len(scalars), radix, window
        plain = [radix_digits(abs(int(n)), radix) for n in scalars]
        cdef Py_ssize_t room = max([len(d) for d in plain], default=0) + window + 1
        self.storage = new_words(room * self.count // 4 + 1)
        self.digits, self.scalar_stride = <short *>words_of(self.storage), room
        for j in range(self.count):
            self.recode(j, plain[j], -1 if scalars[j] < 0 else 1, signed)

    cdef void recode(self, int j, bytes plain, int sign, bint signed) noexcept:
        cdef const unsigned char *digit = plain
        cdef Py_ssize_t length = len(plain), i = 0, t
        cdef int carry = 0, value, span
        while i < length or carry:
            value = carry + (digit[i] if i < length else 0)
            if value == 0 or value == self.radix:
                i += 1
                continue
            span = self.radix
            for t in range(i + 1, i + self.window):
                value += span * (digit[t] if t < length else 0)
                span *= self.radix
            carry = signed and 2 * value > span
            value = sign * (value - carry * span)
            self.digits[j * self.scalar_stride + i] = value
            self.largest, self.length = max(self.largest, abs(value)), max(self.length, i + 1)
            self.weight += 1
            i += self.window

    cdef inline int digit(self, int j, Py_ssize_t i) noexcept nogil:
        return self.digits[j * self.scalar_stride + i]

    def row(self, int j):
        if not 0 <= j < self.count:
            raise IndexError(j)
        return [self.digit(j, i) for i in range(self.length)]


cdef class Group(Kernel):
    """A group, written additively. Elements are canonical; a running sum has a form of its own."""

    cdef readonly Field field
    cdef const field *F
    cdef int words, sum_words
    cdef readonly int radix
    cdef readonly bint signed  # whether negation is cheap
    cdef int frobenius_step, m  # if set, the radix acts as this power of Frobenius on GF(p^m), then `turn`

    def __cinit__(self, Field F not None, *args, **kwargs):
        refuse_abstract(self, Group)
        self.field, self.F, self.radix, self.signed = F, &F.c, 2, True

    cdef const word *element(self, bytes a) except NULL:
        return checked(a, self.words)

    cdef void set_identity(self, word *r) noexcept nogil:
        memset(r, 0, self.words * sizeof(word))

    cdef void plus(self, word *r, const word *a, const word *b) noexcept nogil:
        """r = a + b, on elements. r may be either."""

    cdef void negate(self, word *r, const word *a) noexcept nogil:
        pass

    cdef void begin(self, word *total, const word *a) noexcept nogil:
        memcpy(total, a, self.words * sizeof(word))

    cdef void accumulate(self, word *total, const word *a) noexcept nogil:
        self.plus(total, total, a)

    cdef void times_radix(self, word *total, int times) noexcept nogil:
        for _ in range(times):
            self.plus(total, total, total)

    cdef void turn(self, word *a, int times) noexcept nogil:
        """Apply to an element the automorphism that, after a Frobenius map, multiplies by the radix."""

    cdef void add_pairs(self, word **pairs, Py_ssize_t count, word *work) noexcept nogil:
        """Add each pairs[2i + 1] to pairs[2i]. `work` has room for two field elements a pair."""
        cdef Py_ssize_t i
        for i in range(count):
            self.plus(pairs[2 * i], pairs[2 * i], pairs[2 * i + 1])

    cdef void finish(self, word *r, word *totals, int count) noexcept nogil:
        """Turn running sums into elements, using r as work space."""
        memcpy(r, totals, count * self.words * sizeof(word))

    cdef inline int table_length(self, int largest) noexcept nogil:
        """A table holds the multiples of a point up to `largest`: in radix 2, the odd ones."""
        return (largest + 1) // 2 if self.radix == 2 else largest

    cdef int tabulate(self, word *table, const word *points, int count, int length) except -1 nogil:
        cdef word *totals = allocate((count * length + 1) * self.sum_words + self.words)
        cdef word *total = totals
        cdef word *difference = totals + (count * length + 1) * self.sum_words
        cdef int i, j
        try:
            for j in range(count):
                memcpy(difference, points + j * self.words, self.words * sizeof(word))
                if self.radix == 2 and length > 1:
                    self.begin(total, difference)
                    self.times_radix(total, 1)
                    self.finish(difference, total, 1)
                self.begin(total, points + j * self.words)
                for i in range(length):
                    poll(self.F)
                    memcpy(total + self.sum_words, total, self.sum_words * sizeof(word))
                    total += self.sum_words
                    if i + 1 < length:
                        self.accumulate(total, difference)
            self.finish(table, totals, count * length)
        finally:
            free(totals)
        return 0

    cdef int combine_tables(self, word *r, const word *table, int length, Digits digits) except -1 nogil:
        cdef word *total = <word *>alloca((self.sum_words + self.words) * sizeof(word))
        cdef word *negated = total + self.sum_words
        cdef const word *entry
        cdef int j, d, waiting = 0
        cdef bint started = False
        cdef Py_ssize_t i
        for i in range(digits.length - 1, -1, -1):
            poll(self.F)
            for j in range(digits.count):
                d = digits.digit(j, i)
                if not d:
                    continue
                entry = table + (j * length + self.table_length(abs(d)) - 1) * self.words
                if d < 0:
                    self.negate(negated, entry)
                    entry = negated
                if started:
                    self.times_radix(total, waiting)
                    self.accumulate(total, entry)
                else:
                    self.begin(total, entry)
                started, waiting = True, 0
            if waiting == 64 or i == 0:
                self.times_radix(total, waiting)
                waiting = 0
            waiting += 1
        if started:
            self.finish(r, total, 1)
        else:
            self.set_identity(r)
        return 0

    cdef int combine_points(self, word *r, const word *points, Digits digits) except -1 nogil:
        if self.table_length(digits.largest) <= 1:
            return self.combine_tables(r, points, 1, digits)
        return self.combine_images(r, points, digits.count, digits, None)

    cdef int combine_images(self, word *r, const word *points, int count, Digits digits, Map endomorphism) except -1 nogil:
        """Tabulate `count` points. The table of any further scalar is the image of the one before."""
        cdef int length = max(self.table_length(digits.largest), 1), i
        cdef word *table = allocate(digits.count * length * self.words)
        try:
            self.tabulate(table, points, count, length)
            for i in range(count * length, digits.count * length):
                endomorphism.apply(table + i * self.words, table + (i - length) * self.words)
            self.combine_tables(r, table, length, digits)
        finally:
            free(table)
        return 0

    cdef bytes joined(self, points):
        for point in points:
            self.element(point)
        return b"".join(points)

    @property
    def identity(self):
        r = new_words(self.words)
        self.set_identity(words_of(r))
        return r

    def add(self, bytes a, bytes b):
        r = new_words(self.words)
        self.plus(words_of(r), self.element(a), self.element(b))
        return r

    def neg(self, bytes a):
        r = new_words(self.words)
        self.negate(words_of(r), self.element(a))
        return r

    def combine(self, points, scalars, int window, Map endomorphism=None):
        """The sum of scalars[j] points[j]; or, for one point, of scalars[j] endomorphism^j (point)."""
        if self.frobenius_step and self.radix == 2 and window > 4:
            window -= 1  # an orbit has no table to repay, and each size of digit costs sums at the end
        cdef Digits digits = Digits(scalars, self.radix, window, self.signed)
        cdef bytes joined = self.joined(points), r = new_words(self.words)
        cdef bint derived = acting_on(endomorphism, self.words) is not None and digits.count > 0
        cdef const word *source = checked(joined, (1 if derived else digits.count) * self.words)
        cdef word *target = words_of(r)
        with nogil:
            if derived:
                self.combine_images(target, source, 1, digits, endomorphism)
            elif self.frobenius_step and digits.count == 1 and digits.largest > 1 and 8 * digits.length > self.m:
                multiple_by_orbit(self, target, source, digits)
            else:
                self.combine_points(target, source, digits)
        return r


@cython.final
cdef class Table(Kernel):
    """Stored multiples of fixed points."""

    cdef Group group
    cdef bytes table
    cdef int count, length, window

    def __cinit__(self, Group group not None, points, int window):
        Digits([], group.radix, window, True)  # refuses a window that is too wide
        span = pow(<object>group.radix, <object>window)
        cdef bytes joined = group.joined(points)
        self.group, self.count, self.window = group, len(points), window
        self.length = group.table_length(span // 2 if group.signed else span - 1)
        self.table = new_words(self.count * self.length * group.words)
        group.tabulate(words_of(self.table), words_of(joined), self.count, self.length)

    def combine(self, scalars):
        if len(scalars) > self.count:
            raise ValueError(f"the table has {self.count} points")
        cdef Digits digits = Digits(scalars, self.group.radix, self.window, self.group.signed)
        cdef bytes r = new_words(self.group.words)
        cdef word *target = words_of(r)
        cdef const word *table = words_of(self.table)
        with nogil:
            self.group.combine_tables(target, table, self.length, digits)
        return r
