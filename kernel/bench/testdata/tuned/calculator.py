def evaluate(e, x):
    if type(e) is float:
        return e
    if type(e) is str:
        return x
    op, left, right = e
    a, b = evaluate(left, x), evaluate(right, x)
    return a + b if op == "+" else a * b


def main():
    horner = 1.0
    for k in range(30, 0, -1):
        horner = ("+", 1.0, ("*", ("*", "x", 1 / k), horner))
    print(f"{sum(evaluate(horner, i / 50_000) for i in range(50_000)):.4f}")


main()
