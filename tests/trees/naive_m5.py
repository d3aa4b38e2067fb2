"""Weka's sort and M5's growing, as short and plain as they can be, for the kernels to be tested against."""


def weka_sort(rows, key):
    rows = list(rows)

    def order(a, b):
        if key(rows[a]) > key(rows[b]):
            rows[a], rows[b] = rows[b], rows[a]

    stretches = [(0, len(rows) - 1)]
    while stretches:
        a, b = stretches.pop()
        c = (a + b) // 2
        if b > a:
            for pair in (a, c), (a, b), (c, b):
                order(*pair)
        if b - a < 3:
            continue
        rows[c], rows[b - 1] = rows[b - 1], rows[c]
        pivot, inner = key(rows[b - 1]), range(a + 1, b - 1)
        upward = [i for i in inner if key(rows[i]) >= pivot] + [b - 1]
        downward = [i for i in reversed(inner) if key(rows[i]) <= pivot] + [a]
        exchanged = b - 1
        for up, down in zip(upward, downward, strict=False):
            if up >= down:
                break
            rows[up], rows[down], exchanged = rows[down], rows[up], down
        place = min(up, exchanged)
        rows[place], rows[b - 1] = rows[b - 1], rows[place]
        stretches += [(a, place - 1), (place + 1, b)]
    return rows


def sums(rows):
    total = squares = 0.0
    for row in rows:
        total, squares = total + row[-1], squares + row[-1] * row[-1]
    return total, squares


def variance(rows):
    (total, squares), n = sums(rows), len(rows)
    return abs((squares - total * total / n) / n)


def best_cut(rows, attribute):
    """(gain, threshold), for rows sorted by the attribute."""
    n, m, best = len(rows), max(1, len(rows) // 5), None
    (s, q), (rs, rq), root = sums(rows[:m]), sums(rows[m:]), variance(rows) ** 0.2
    for h in range(m + 1, n - m):
        y, k = rows[h - 1][-1], n - h
        s, q, rs, rq = s + y, q + y * y, rs - y, rq - y * y
        low, high = rows[h - 1][attribute], rows[h][attribute]
        gain = root - h / n * abs((h * q - s * s) / (h * h)) ** 0.2 - k / n * abs((k * rq - rs * rs) / (k * k)) ** 0.2
        if high - low >= 1e-6 and (best is None or gain > best[0]):
            best = gain, (low + high) * 0.5
    return best


def grow(rows, deviation):
    """In preorder: a leaf's number of rows, or (attribute, threshold, gain). The class is last."""
    leader = None
    if len(rows) >= 4 and variance(rows) ** 0.5 >= 0.05 * deviation:
        for attribute in range(len(rows[0]) - 1):
            rows = weka_sort(rows, lambda row, attribute=attribute: row[attribute])
            cut = best_cut(rows, attribute)
            if cut and (leader is None or cut[0] - leader[2] > 1e-6):
                leader = attribute, cut[1], cut[0]
    if leader is None:
        return [len(rows)]
    sides = ([row for row in rows if (row[leader[0]] > leader[1]) == right] for right in (False, True))
    return [leader, *(node for side in sides for node in grow(side, deviation))]
