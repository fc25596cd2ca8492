"""Learns labels from example phrases: ridge regression on TF-IDF of words, stems and word pairs."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_RIDGE = 0.5
_STEPS = 20
_STEM = 4


class Scorer:
    def __init__(self, examples: Sequence[tuple[Sequence[str], str]], labels: Sequence[str]) -> None:
        """Each example is its words and its label."""
        self._labels = labels
        features = [_features(words) for words, _ in examples]
        rows = np.repeat(np.arange(len(examples)), [len(found) for found in features])
        in_a_row = np.array([feature for found in features for feature in found], np.int64)
        self._known, columns = np.unique(in_a_row, return_inverse=True)
        self._unseen_idf = 1 + math.log(1 + len(examples))
        self._idf = self._unseen_idf - np.log1p(np.bincount(columns))

        values = self._idf[columns]
        values /= np.sqrt(np.bincount(rows, values**2))[rows]
        given = np.array([label for _, label in examples], dtype=str)
        self._weights = np.array(
            [_fit(rows, columns, values, given == label) for label in labels], np.float32
        )

    def score(self, words: Sequence[str]) -> dict[str, float]:
        """Near 1 for a label whose examples the words resemble, near 0 for the others."""
        features = _features(words)
        places = zip(features, np.searchsorted(self._known, features), strict=True)
        columns = [at for feature, at in places if at < len(self._known) and self._known[at] == feature]
        idf = self._idf[columns]
        # Unseen words count towards the length, so that a message about something else scores low.
        length = math.sqrt((idf**2).sum() + (len(features) - len(columns)) * self._unseen_idf**2 / 2)
        return dict(
            zip(self._labels, (self._weights[:, columns] @ idf / (length or 1)).tolist(), strict=True)
        )


def _features(words: Sequence[str]) -> list[int]:
    """As hashes, which take less memory than text. They never leave the process."""
    stems = [word[:_STEM] + "-" if len(word) >= _STEM else word for word in words]
    pairs = [f"{left} {right}" for left, right in pairwise(["^", *stems, "$"])]
    return list(map(hash, dict.fromkeys([*words, *stems, *pairs]))) if words else []


def _fit(
    rows: NDArray[np.intp], columns: NDArray[np.intp], values: NDArray[np.float64], wanted: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Solve (XᵀX + ridge)·w = Xᵀy by conjugate gradients, for the sparse X[rows, columns] = values."""
    residual = np.bincount(columns, values * wanted[rows]).astype(np.float64)
    weights, direction = np.zeros_like(residual), residual
    for _ in range(_STEPS):
        error = (residual**2).sum()
        if error < 1e-9:
            break
        predicted = np.bincount(rows, values * direction[columns])
        image = np.bincount(columns, values * predicted[rows]) + _RIDGE * direction
        step = error / (direction * image).sum()
        weights = weights + step * direction
        residual = residual - step * image
        direction = residual + (residual**2).sum() / error * direction
    return weights
