"""FIDE's two conversion tables, as array lookups in hundredths."""

import numpy as np

from elobatch.model.frames import Array

# fmt: off
# Table 8.1.2: the largest difference at which the higher player expects 0.50, 0.51 ... 0.99.
_LARGEST_DIFFERENCE = (
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# Table 8.1.1: dp for a fractional score of 0.50, 0.51 ... 1.00.
_DP_FROM_HALF = (
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,
     72,  80,  87,  95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# fmt: on

CERTAIN = _LARGEST_DIFFERENCE[-1] + 1
_EXPECTED_OF_HIGHER_RATED = 50 + np.searchsorted(_LARGEST_DIFFERENCE, np.arange(CERTAIN + 1))
_EXPECTED = np.concatenate([100 - _EXPECTED_OF_HIGHER_RATED[:0:-1], _EXPECTED_OF_HIGHER_RATED]).astype(
    np.int8
)
_DP = np.concatenate([np.negative(_DP_FROM_HALF[:0:-1]), _DP_FROM_HALF])


def expected_hundredths(difference: Array) -> Array:
    """Return the expected score in hundredths, for own rating minus the opponent's (table 8.1.2)."""
    return _EXPECTED.take(difference + CERTAIN, mode="clip")


def dp(half_points: Array, games: Array) -> Array:
    """Return the rating difference dp for a score, taken as a fraction to two decimals (table 8.1.1)."""
    return _DP.take(divide_half_up(50 * half_points, games))


def divide_half_up(dividend: Array, divisor: Array | int) -> Array:
    """Divide whole numbers, rounding to the nearest and halves up."""
    quotient: Array = (2 * dividend + divisor) // (2 * divisor)
    return quotient


def round_hundredths(hundredths: Array, *, halves_up: bool = False) -> Array:
    """Round hundredths to the nearest whole rating point, halves away from zero (8.3.4) or else up."""
    if halves_up:
        return divide_half_up(hundredths, 100)
    rounded: Array = np.sign(hundredths) * divide_half_up(np.abs(hundredths), 100)
    return rounded
