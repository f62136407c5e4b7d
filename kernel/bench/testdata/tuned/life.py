from collections import Counter

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
alive = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
for _ in range(600):
    neighbours = Counter((x + dx, y + dy) for x, y in alive for dx, dy in AROUND)
    alive = {p for p, n in neighbours.items() if n == 3 or n == 2 and p in alive}
print(len(alive))
