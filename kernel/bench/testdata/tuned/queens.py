N = 11
column, rising, falling = ([False] * (2 * N) for _ in range(3))


def place(row):
    if row == N:
        return 1
    ways = 0
    for c in range(N):
        if column[c] or rising[row + c] or falling[row - c + N]:
            continue
        column[c] = rising[row + c] = falling[row - c + N] = True
        ways += place(row + 1)
        column[c] = rising[row + c] = falling[row - c + N] = False
    return ways


print(place(0) + place(0) + place(0))
