def pack(items, room):
    best = [[0] * (room + 1)]
    for weight, value in items:
        above = best[-1]
        best.append(above[:weight] + [max(a, b + value) for a, b in zip(above[weight:], above, strict=False)])
    chosen, w = [], room
    for i in range(len(items), 0, -1):
        if best[i][w] != best[i - 1][w]:
            chosen.append(i - 1)
            w -= items[i - 1][0]
    return chosen, best[-1][room]


for room in range(4000, 4010):
    chosen, value = pack([(1 + i * i % 97, 1 + i * 37 % 211) for i in range(400)], room)
    print(len(chosen), value)
