"""The polynomial kernel's feature map, written out.

(γx·z + c)^d = c^d + Σₖ weightₖ²·xᵏ·zᵏ, over the monomials xᵏ of degree 1 to d. The constant is left
out, because it only moves b.
"""

import math
from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.model.arrays import Floats
from svmviz.model.kernels import Kernel

MAX_MONOMIALS = 130  # beyond this the kernel trick is much cheaper

Term = tuple[int, ...]  # x₀·x₀·x₂ is (0, 0, 2)


def has_features(kernel: Kernel, n: int) -> bool:
    """Whether the kernel on n features is a dot product of few enough explicit ones."""
    if kernel.name != "poly":
        return kernel.name == "linear"
    if kernel.degree == 1:
        return True
    return kernel.coef0 >= 0 and math.comb(n + kernel.degree, n) - 1 <= MAX_MONOMIALS


def monomials(kernel: Kernel, columns: NDArray[Any]) -> NDArray[Any]:
    """(r, m): the kernel's monomials of the (n, m) `columns`, which may hold exact fractions."""
    if kernel.name == "linear" or kernel.degree == 1:
        return columns
    values: dict[Term, NDArray[Any]] = {}
    for term in _terms(len(columns), 1, kernel.degree):
        last = columns[term[-1]]
        values[term] = last if len(term) == 1 else values[term[:-1]] * last
    return np.array([values[term] for term in _kept_terms(kernel, len(columns))])


def feature_map(kernel: Kernel, columns: Floats) -> Floats:
    """(r, m): φ of each column, so that φ(x)·φ(z) = K(x, z) − K(0, 0)."""
    if kernel.name == "linear":
        return columns
    return _weights(kernel, len(columns)) * monomials(kernel, columns)


@lru_cache(maxsize=64)
def _terms(n: int, lowest: int, highest: int) -> tuple[Term, ...]:
    degrees = range(lowest, highest + 1)
    return tuple(term for k in degrees for term in combinations_with_replacement(range(n), k))


def _kept_terms(kernel: Kernel, n: int) -> tuple[Term, ...]:
    return _terms(n, 1 if kernel.coef0 else kernel.degree, kernel.degree)


@lru_cache(maxsize=64)
def _weights(kernel: Kernel, n: int) -> Floats:
    """(r, 1): the roots of the multinomial theorem's coefficients."""
    d, terms = kernel.degree, _kept_terms(kernel, n)
    k = np.array([len(term) for term in terms])
    repeats = [math.prod(map(math.factorial, Counter(term).values())) for term in terms]
    ways = [math.perm(d, len(term)) / same for term, same in zip(terms, repeats, strict=True)]
    return np.sqrt(ways * kernel.gamma**k * kernel.coef0 ** (d - k))[:, None]
