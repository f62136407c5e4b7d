def main(n=10_000_000):
    composite, twins, last = bytearray(n), 0, 2
    for i in range(2, n):
        if composite[i]:
            continue
        twins += i - last == 2
        last = i
        for j in range(i * i, n, i):
            composite[j] = 1
    print(twins)


main()
