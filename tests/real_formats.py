"""Posits, fixed point and IEEE binary formats in exact rational arithmetic, from their definitions."""

import math
import os
import re
from fractions import Fraction
from functools import cache

TWO = Fraction(2)


@cache
def posit_value(size, bits):
    """Of a positive posit, read as the standard writes it: regime, two bits of exponent, fraction."""
    if bits == 0:
        return Fraction(0)
    text = format(bits, f"0{size - 1}b")
    run = len(text) - len(text.lstrip(text[0]))
    regime = run - 1 if text[0] == "1" else -run
    exponent, fraction = text[run + 1 : run + 3].ljust(2, "0"), text[run + 3 :]
    return TWO ** (4 * regime + int(exponent, 2)) * Fraction(int("1" + fraction, 2), 2 ** len(fraction))


def binade(value):
    guess = value.numerator.bit_length() - value.denominator.bit_length()
    return guess if TWO**guess <= value else guess - 1


def square_root(value):
    """Exact, or else strictly between the same two multiples of 2^-400 as the root."""
    scaled = value * 4**400
    root = math.isqrt(math.floor(scaled))
    return Fraction(2 * root + (root * root != scaled), 2**401)


class Posit:
    def __init__(self, size):
        self.size = size
        self.last = 2 ** (size - 1) - 1
        self.floor = self.value(1)
        self.greatest = self.value(self.last)

    def value(self, bits):
        """Of a signed pattern. NaR is None."""
        if bits == -self.last - 1:
            return None
        return -posit_value(self.size, -bits) if bits < 0 else posit_value(self.size, bits)

    def bits(self, value):
        """The standard's rounding: the posit of one more bit between two neighbours decides, and a tie goes to even."""
        if value is None:
            return -self.last - 1
        if value <= 0:
            return -self.bits(-value) if value else 0
        below, above = 1, self.last
        while above - below > 1:
            middle = (below + above) // 2
            below, above = (middle, above) if posit_value(self.size, middle) <= value else (below, middle)
        boundary = posit_value(self.size + 1, 2 * below + 1)
        return below if value < boundary or (value == boundary and below % 2 == 0) else above

    def round(self, value):
        return self.value(self.bits(value))

    def boundaries_near(self, value):
        bits = self.bits(value)
        return [posit_value(self.size + 1, 2 * b + 1) for b in range(max(bits - 1, 0), min(bits + 2, self.last))]


class Spaced:
    """A format that rounds to the nearest multiple of a step."""

    def round(self, value):
        step = self.step(abs(value))
        return round(value / step) * step

    def boundaries_near(self, value):
        step = self.step(value)
        return [self.round(value) + step * Fraction(halves, 2) for halves in (-1, 1, 3)]


class Binary(Spaced):
    def __init__(self, size):
        self.digits, limit = {16: (11, 15), 32: (24, 127), 64: (53, 1023)}[size]
        self.floor = TWO ** (1 - limit)
        self.greatest = TWO**limit * (2 - TWO ** (1 - self.digits))

    def step(self, magnitude):
        return TWO ** (binade(max(magnitude, self.floor)) + 1 - self.digits)


class Fixed(Spaced):
    def __init__(self, whole, fraction):
        self.floor = TWO**-fraction
        self.greatest = TWO ** (whole - 1) - self.floor

    def step(self, _):
        return self.floor

    def round(self, value):
        return max(-self.greatest - self.floor, min(self.greatest, super().round(value)))


def named(name):
    family, size, fraction = re.fullmatch(r"([a-z]+)(-?\d+)(?:\.(-?\d+))?", name).groups()
    return (
        Fixed(int(size), int(fraction)) if family == "fixed" else {"posit": Posit, "binary": Binary}[family](int(size))
    )


def error(form, exact, rounded):
    return abs(exact - rounded) / max(abs(exact), form.floor)


def sample(always, others):
    """`make test-reals` asks for the others too."""
    return [*always, *others] if os.environ.get("CLEF_EVERY_FORMAT") else always
