from string import ascii_lowercase


def edits(word):
    splits = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    inserted = [head + c + tail for head, tail in splits for c in ascii_lowercase]
    replaced = [head + c + tail[1:] for head, tail in splits if tail for c in ascii_lowercase]
    return inserted + replaced + [head + tail[1:] for head, tail in splits if tail]


known = {"surface", "service", "gradient", "radiant", "integral", "interval", "vector", "sector", "tangent"}
for word in ["surfice", "gradiant", "intergal", "vecter", "tanjent"]:
    print(word, len({twice for once in edits(word) for twice in edits(once) if twice in known}))
