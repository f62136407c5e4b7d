from collections import deque


def moves(tiles):
    gap = tiles.index(0)
    for to in (gap - 3, gap + 3, gap - 1, gap + 1):
        if 0 <= to <= 8 and (to // 3 == gap // 3 or to % 3 == gap % 3):
            moved = list(tiles)
            moved[gap], moved[to] = moved[to], 0
            yield tuple(moved)


def main(start=(1, 2, 3, 4, 5, 6, 7, 8, 0)):
    distance, queue = {start: 0}, deque([start])
    while queue:
        tiles = queue.popleft()
        farthest = distance[tiles]
        for moved in moves(tiles):
            if moved not in distance:
                distance[moved] = farthest + 1
                queue.append(moved)
    print(len(distance), farthest)


main()
