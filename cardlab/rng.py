"""Two formulas whose numbers look random."""

from ._checks import check_size, whole

BBS_PRIMES = (44771, 44819)
BBS_MODULUS = BBS_PRIMES[0] * BBS_PRIMES[1]  # 2006591449


def lcg_seq(x0: int, n: int, a: int, c: int, m: int) -> list[int]:
    """n numbers from a linear congruential generator: x0, then each (a * x + c) % m."""
    x, n, m = _checked(x0, n, m)
    a, c = whole("a", a), whole("c", c)
    numbers = []
    for _ in range(n):
        numbers.append(x)
        x = (a * x + c) % m
    return numbers


def bbs_seq(x0: int, n: int, m: int = BBS_MODULUS) -> list[int]:
    """n numbers from the Blum Blum Shub generator: x0, then each x ** 2 % m."""
    x0, n, m = _checked(x0, n, m)
    if n == 0:
        return []
    numbers = [0] * n  # 1. Make room for n numbers.
    numbers[0] = x0  # 2. Store the seed.
    for i in range(1, n):  # 3. Fill each later place from the one before.
        numbers[i] = numbers[i - 1] ** 2 % m
    return numbers  # 4. Return them.


def _checked(x0: int, n: int, m: int) -> tuple[int, int, int]:
    """The arguments as Python ints, which never overflow as NumPy's do."""
    x0, n, m = whole("The seed x0", x0), whole("The count n", n), whole("The modulus m", m, 2)
    check_size(n, 36 + m.bit_length() // 7, "numbers")
    return x0, n, m
