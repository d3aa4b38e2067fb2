"""Weka's sort, as short and plain as it can be, for the kernels to be tested against."""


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
