def rank(links, rounds):
    n = len(links)
    ranks = [1 / n] * n
    for _ in range(rounds):
        following = [0.15 / n] * n
        for own, out in zip(ranks, links, strict=True):
            share = 0.85 * own / len(out)
            for to in out:
                following[to] += share
        ranks = following
    return ranks


print(f"{max(rank([[(p * p + k * 7919) % 20_000 for k in range(1 + p % 9)] for p in range(20_000)], 300)):.8f}")
