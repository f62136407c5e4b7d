print(sum(n * n % 7 for n in filter(lambda n: n % 3 != 0, range(30_000_000))))
