# Plans: a bilinear or quadratic map on a small extension of a prime field, read off from the
# generic arithmetic and laid out for arithmetic/planned.c or arithmetic/vector.c.
#
# A form lists, for each coordinate of the result, {column of a: {column of b: coefficient}}.

cdef int CONSTANT_COLUMN = -1  # stands for the element 1


@cython.final
cdef class Plan:
    cdef product_plan c
    cdef bytes first, second  # the memory behind c


cdef tuple index_values(form):
    """The distinct combinations of b, zero first, and each coordinate's (column, value) pairs."""
    values = {(): 0}
    pairs = [
        [(j, values.setdefault(tuple(sorted(terms.items())), len(values))) for j, terms in sorted(row.items())]
        for row in form
    ]
    length = max(2, *map(len, pairs))
    return list(values), [row + [(0, 0)] * (length - len(row)) for row in pairs], length


cdef Plan scalar_plan(Field F, form, list support):
    """Each block of b multiplies a combination of a. Over GF(p)(u) a block has two coordinates."""
    cdef const field *quadratic = &F.c
    while quadratic.count > 2:
        quadratic = quadratic.below
    paired = is_small_quadratic(quadratic) and len(support) > 2 and all([c ^ 1 in support for c in support])
    block = 2 if paired else 1
    factors = support[::block]

    rows, places = [], [column * F.c.ground.words for column in factors]
    known = {tuple([((i + h, 1),) for h in range(block)]): i for i in range(0, F.c.count, block)}
    for i in range(0, F.c.count, block):
        for column in factors:
            value = tuple([tuple([(j, row[j][column]) for j in row if column in row[j]]) for row in form[i:i + block]])
            if value not in known:
                known[value] = F.c.count + len(rows)
                rows += value
            places.append(known[value] // block * (2 * block - 1) * F.c.ground.words)
    if len(rows) > MAX_PLAN_VALUES:
        return None

    cdef Plan plan = Plan()
    plan.first = store_map(&plan.c.combinations, rows)
    plan.second = array("i", places).tobytes()
    plan.c.run, plan.c.length, plan.c.values = scalar_planner(&F.c), len(factors), len(rows)
    plan.c.places, plan.c.square_of_u = <const int *>words_of(plan.second), quadratic.fold.terms if paired else NULL
    return plan


cdef list in_eights(items, filler):
    return [(items[i:i + 8] + [filler] * 8)[:8] for i in range(0, len(items), 8)]


cdef Plan vector_plan(Field F, form):
    values, pairs, length = index_values(form)
    if not vector_planner(&F.c) or length > MAX_VECTOR_LENGTH or len(values) > MAX_PLAN_VALUES:
        return None
    p, bits = F.characteristic, int(64 * F.c.ground.words)
    limbs = bits // 52 + 1
    weights = [sum([1 if column == CONSTANT_COLUMN else abs(c) for column, c in value]) for value in values]
    if max(weights) * p >> 52 * limbs or max([sum([weights[v] for _, v in row]) for row in pairs]) > MAX_VECTOR_WEIGHT:
        return None

    variable = [[term for term in value if term[0] != CONSTANT_COLUMN] for value in values]
    offsets = [
        (dict(value).get(CONSTANT_COLUMN, 0) << bits) % p - p * sum([min(c, 0) for _, c in terms])
        for value, terms in zip(values, variable)
    ]
    depth, lanes = max(map(len, variable)), []
    for group, constants in zip(in_eights(variable, []), in_eights(offsets, 0)):
        for t in range(depth):
            lanes += zip(*[terms[t] if t < len(terms) else (0, 0) for terms in group])
        lanes += [[offset >> 52 * i & (1 << 52) - 1 for offset in constants] for i in map(int, range(limbs))]
    for group in in_eights(pairs, [(0, 0)] * length):
        for column in zip(*group):
            lanes += zip(*column)

    cdef Plan plan = Plan()
    plan.first = b"".join([n.to_bytes(8, "little", signed=True) for vector in lanes for n in vector])
    plan.c.run, plan.c.length, plan.c.values = vector_planner(&F.c), length, len(values)
    plan.c.terms, plan.c.lanes = depth, words_of(plan.first)
    return plan


cdef list form_of(Field F, entries):
    """The form whose coefficients of a[j] b[column] are the entries (j, column, element), if small."""
    rows = small_rows(F, [((j, column), element) for j, column, element in entries])
    if rows is None:
        return None
    form = [{} for _ in rows]
    for coordinate, row in zip(form, rows):
        for (j, column), coefficient in row:
            coordinate.setdefault(j, {})[column] = coefficient
    return form


cdef Plan product_plan_for(Field F, support):
    """The plan for a second factor that is zero outside `support`, or None if none pays."""
    scalar = scalar_planner(&F.c) != NULL and 2 <= len(support) <= MAX_PLAN_LENGTH and F.c.count <= MAX_PLAN_COUNT
    if not scalar and not vector_planner(&F.c):
        return None
    basis = [basis_element(F, i) for i in range(F.c.count)]
    form = form_of(F, [(j, column, F.mul(a, basis[column])) for j, a in enumerate(basis) for column in support])
    if form is None:
        return None
    plan = vector_plan(F, form)
    return scalar_plan(F, form, list(support)) if plan is None and scalar else plan


cdef Plan quadratic_plan_for(Field F, function):
    """A vector plan for a map of degree 2 that fixes zero, found by polarisation; or None."""
    if not vector_planner(&F.c):
        return None
    basis = [basis_element(F, i) for i in range(F.c.count)]
    images, half, entries = list(map(function, basis)), F.pack([(F.characteristic + 1) // 2]), []
    for j, a in enumerate(basis):
        square = F.mul(F.add(images[j], function(F.neg(a))), half)
        entries += [(j, j, square), (j, CONSTANT_COLUMN, F.sub(images[j], square))]
        for i in range(j + 1, len(basis)):
            entries.append((j, i, F.sub(function(F.add(a, basis[i])), F.add(images[j], images[i]))))
    form = form_of(F, entries)
    return None if form is None else vector_plan(F, form)
