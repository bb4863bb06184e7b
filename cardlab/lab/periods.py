"""The length of a generator's cycle, found by factoring instead of by stepping through it."""

import math
from collections.abc import Callable

import numpy as np

from .._input.arguments import whole_number
from ..rng import BBS_MODULUS, bbs_seq, lcg_seq
from ._bulk import blocks

MAX_MODULUS = 2**48
_SETTLED = 50  # With such a modulus, either generator is inside its cycle after 48 steps.


def lcg_period(x0: int, a: int, c: int, m: int) -> int:
    """The length of the cycle that lcg_seq ends in."""
    m = _modulus(m)
    x = lcg_seq(x0, _SETTLED, a, c, m)[-1]
    a, c = int(a) % m + 2 * m, int(c)  # the same generator, but a - 1 can't be zero

    def returns_after(steps: int) -> bool:
        power = pow(a, steps, (a - 1) * m)  # so that 1 + a + a² + … is (power - 1) / (a - 1)
        return (power * x + (power - 1) // (a - 1) * c) % m == x

    # There are m·φ(m) reversible maps x → ax + c, and a cycle's length divides that number.
    phi = _totient(m)
    return _shortest(m * phi, _primes(m) | _primes(phi), returns_after)


def bbs_period(x0: int, m: int = BBS_MODULUS) -> int:
    """The length of the cycle that bbs_seq ends in."""
    m = _modulus(m)
    x = bbs_seq(x0, _SETTLED, m)[-1]
    phi = _totient(m)

    def returns_after(steps: int) -> bool:
        return pow(x, pow(2, steps, phi) + phi, m) == x  # exponents repeat every φ(m)

    multiple = _totient(phi)
    return _shortest(multiple, _primes(multiple), returns_after)


def _modulus(m: int) -> int:
    return whole_number("The modulus m (at most 2**48, to factor it quickly)", m, 2, MAX_MODULUS)


def _shortest(steps: int, primes: set[int], returns_after: Callable[[int], bool]) -> int:
    """Cut a multiple of the period down to the period, one prime factor at a time."""
    for prime in primes:
        while steps % prime == 0 and returns_after(steps // prime):
            steps //= prime
    return steps


def _totient(n: int) -> int:
    """Euler's φ: how many of 1 … n share no factor with n."""
    for prime in _primes(n):
        n -= n // prime
    return n


def _primes(n: int) -> set[int]:
    """The prime factors of n, by trial division."""
    found = set()
    for first, length in blocks(2, math.isqrt(n) + 1, progress=False):
        if first * first > n:
            break
        trials = np.arange(first, first + length, dtype=np.int64)
        for divisor in trials[n % trials == 0].tolist():
            while n % divisor == 0:
                found.add(divisor)
                n //= divisor
    return found | {n} - {1}
