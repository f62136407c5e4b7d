def compress(data):
    table, codes, start = {bytes([i]): i for i in range(256)}, [], 0
    for end in range(1, len(data)):
        if data[start : end + 1] not in table:
            codes.append(table[data[start:end]])
            table[data[start : end + 1]] = len(table)
            start = end
    return [*codes, table[data[start:]]]


print(len(compress("".join(f"{i * i % 977} sheep; " for i in range(100_000)).encode())))
