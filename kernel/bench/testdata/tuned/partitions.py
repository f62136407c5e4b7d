import sys
from functools import cache

sys.setrecursionlimit(10_000)


@cache
def count(n, largest):
    if n == 0:
        return 1
    if n < 0 or largest == 0:
        return 0
    return (count(n - largest, largest) + count(n, largest - 1)) % 1_000_000_007


print(count(700, 700))
