def main(n=40_000):
    edges = sorted(((i % n, i * i % 39_989, i * 7919 % 100_003) for i in range(4 * n)), key=lambda edge: edge[2])
    trees, total = list(range(n)), 0

    def root(i):
        while trees[i] != i:
            trees[i] = trees[trees[i]]
            i = trees[i]
        return i

    for start, end, weight in edges:
        a, b = root(start), root(end)
        if a != b:
            trees[a] = b
            total += weight
    print(total)


main()
