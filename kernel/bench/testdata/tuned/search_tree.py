class Tree:
    __slots__ = ("key", "left", "right")

    def __init__(self, key):
        self.key, self.left, self.right = key, None, None


def insert(t, key):
    if t is None:
        return Tree(key)
    if key < t.key:
        t.left = insert(t.left, key)
    elif key > t.key:
        t.right = insert(t.right, key)
    return t


def walk(t):
    if t:
        yield from walk(t.left)
        yield t.key
        yield from walk(t.right)


def main():
    tree, seed, digest = None, 1, 0
    for _ in range(150_000):
        seed = seed * 48271 % 2147483647
        tree = insert(tree, seed % 1_000_000)
    for key in walk(tree):
        digest = (digest * 31 + key) % 1_000_003
    print(digest)


main()
