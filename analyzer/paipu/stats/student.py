"""Quantiles of Student's distribution. To import SciPy for them takes longer than most counts do.

With t = √ν · sinh(u), the density of u is in proportion to cosh(u) ** -ν. That is smooth and dies away
quickly, so a few points integrate it to a float's precision.
"""

from statistics import NormalDist

import numpy as np
from numpy.polynomial.laguerre import laggauss
from numpy.typing import NDArray

_POINTS, _WEIGHTS = laggauss(40)
#: The whole area is summed in steps of this size, in units of 1 / √ν.
_STEP = 0.25
_GRID = np.arange(1, 150) * _STEP
_MOST_STEPS, _SETTLED = 50, 1e-9


def student_beyond(chance: float, freedom: NDArray[np.number]) -> NDArray[np.float64]:
    """The t that is exceeded with this small chance, for each number of degrees of freedom from 1 up."""
    distinct, places = np.unique(freedom, return_inverse=True)
    nu = distinct.astype(np.float64)[:, None]

    def log_density(u: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(-nu / 2 * np.log1p(np.sinh(u) ** 2))

    area = _STEP / nu**0.5 * (1 + 2 * np.exp(log_density(_GRID / nu**0.5)).sum(axis=1, keepdims=True))
    u = np.arcsinh(-NormalDist().inv_cdf(chance) / nu**0.5)
    for _ in range(_MOST_STEPS):  # Newton's method, on the logarithm of the tail.
        here, decay = log_density(u), nu * np.tanh(u)
        onward = np.exp(log_density(u + _POINTS / decay) - here + _POINTS)
        tail_over_density = (onward * _WEIGHTS).sum(axis=1, keepdims=True) / decay
        step = (here + np.log(tail_over_density / area / chance)) * tail_over_density
        u += step
        if not (np.abs(step) > _SETTLED * u).any():
            break
    return np.asarray((nu**0.5 * np.sinh(u))[places, 0])
