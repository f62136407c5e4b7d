from collections import Counter
from itertools import pairwise


def main(seed=1):
    text = []
    for _ in range(400_000):
        seed = seed * 48271 % 2147483647
        text.append("w" + str(seed % (1 + seed % 200)))
    counts = Counter(a + " " + b for a, b in pairwise(" ".join(text).split()))
    print(len(counts), max(counts.values()))


main()
