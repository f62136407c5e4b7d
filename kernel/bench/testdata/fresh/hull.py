def turn(o, a, b):
    return (a[0] - o[0]) * (b[1] - o[1]) - (a[1] - o[1]) * (b[0] - o[0])


def half(points):
    chain = []
    for p in points:
        while len(chain) > 1 and turn(chain[-2], chain[-1], p) <= 0:
            chain.pop()
        chain.append(p)
    return chain


points = sorted((i * i % 30_011, i * 7919 % 30_013) for i in range(20_000))
for _ in range(60):
    outer = {*half(points), *half(reversed(points))}
    points = [p for p in points if p not in outer]
print(len(points))
