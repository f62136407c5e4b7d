def matches(pattern, name):
    if not pattern:
        return not name
    if pattern[0] == "*":
        return matches(pattern[1:], name) or bool(name) and matches(pattern, name[1:])
    return bool(name) and pattern[0] in ("?", name[0]) and matches(pattern[1:], name[1:])


names = [f"data/run{i % 97}/sample_{i * i % 1009}.csv" for i in range(25_000)]
for pattern in ["*1*2*.csv", "data/run?/*", "*/*/*_7*", "*a*a*a*9.c?v", "*.txt"]:
    print(pattern, sum(matches(pattern, name) for name in names))
