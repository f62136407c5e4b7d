import cmath
import math


def fft(x):
    n = len(x)
    if n == 1:
        return x
    even = fft(x[::2])
    turned = [cmath.rect(1, -2 * math.pi * k / n) * z for k, z in enumerate(fft(x[1::2]))]
    return [a + b for a, b in zip(even, turned, strict=True)] + [a - b for a, b in zip(even, turned, strict=True)]


print(f"{abs(fft([i % 64 / 64 for i in range(1 << 17)])[2048]):.2f}")
