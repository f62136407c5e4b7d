def strand(n, seed):
    return "".join("ACGT"[(seed := seed * 48271 % 2147483647) % 4] for _ in range(n))


def main():
    a, b = strand(4000, 1), strand(4000, 2)
    above = list(range(len(b) + 1))
    for i, x in enumerate(a):
        row = [i + 1]
        for j, y in enumerate(b):
            row.append(min(above[j] + (x != y), above[j + 1] + 1, row[j] + 1))
        above = row
    print(above[-1])


main()
