import heapq
import math


def main(n=450):
    best, waiting = [math.inf] * (n * n), [(0, 0)]
    while waiting:
        so_far, cell = heapq.heappop(waiting)
        for to in (cell - n, cell + n, cell - 1, cell + 1):
            cost = so_far + 1 + to * to % 13
            if 0 <= to < n * n and cost < best[to]:
                best[to] = cost
                heapq.heappush(waiting, (cost, to))
    print(best[n * n // 2 + n // 2])


main()
