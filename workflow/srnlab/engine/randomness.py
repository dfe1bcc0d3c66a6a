"""Random streams that depend on a name alone, and give the same draws everywhere.

Only raw PCG64 words are used, because NumPy may change its distributions between releases.
"""

import hashlib

import numpy as np

_HALF_WORD = np.uint64(32)
_CERTAIN = 1 << 32


class Stream:
    """A sequence of random numbers that is fixed by a name, like (paper, task, seed, purpose)."""

    def __init__(self, *name: object) -> None:
        digest = hashlib.sha256("/".join(map(str, name)).encode()).digest()
        self._bits = np.random.PCG64(int.from_bytes(digest, "little"))

    def words(self, count: int) -> np.ndarray:
        return self._bits.random_raw(count)

    def uniform(self, limit: float, *shape: int) -> np.ndarray:
        """Draw an array of this shape from U(−limit, limit)."""
        unit = (self.words(int(np.prod(shape))) >> np.uint64(11)) * 2.0**-52 - 1.0
        return (unit * limit).reshape(shape)

    def normal(self, *shape: int) -> np.ndarray:
        """Draw an array of this shape from the standard normal distribution (Box and Muller)."""
        count = int(np.prod(shape))
        size, angle = self.uniform(0.5, 2, -(-count // 2))
        radius, angle = np.sqrt(-2 * np.log(0.5 - size)), 2 * np.pi * angle
        return (radius * [np.cos(angle), np.sin(angle)]).ravel()[:count].reshape(shape)

    def below(self, bound: int, *shape: int) -> np.ndarray:
        return _scaled(self.words(int(np.prod(shape))), bound).reshape(shape)

    def permutation(self, count: int) -> np.ndarray:
        return np.argsort(self.words(count), kind="stable")


def _scaled(words: np.ndarray, bound: int) -> np.ndarray:
    return ((words >> _HALF_WORD) * np.uint64(bound) >> _HALF_WORD).view(np.int64)


class Sampler:
    """Weighted draws with replacement, in constant time each (Walker's alias method).

    The table is built in integers, so no rounding can differ between machines. A weight
    under 2⁻³² of the largest counts as zero.
    """

    def __init__(self, weights: np.ndarray) -> None:
        count = len(weights)
        shares = [int(share) * count for share in weights / weights.max() * _CERTAIN]
        bucket = sum(shares) // count
        small = [i for i, share in enumerate(shares) if share < bucket]
        large = [i for i, share in enumerate(shares) if share > bucket]
        self._alias = np.arange(count)
        while small:
            short, donor = small.pop(), large.pop()
            self._alias[short] = donor
            shares[donor] -= bucket - shares[short]
            if shares[donor] != bucket:
                (small if shares[donor] < bucket else large).append(donor)
        self._keep = np.array([share * _CERTAIN // bucket for share in shares], np.uint64)

    def draw(self, stream: Stream, *shape: int) -> np.ndarray:
        words = stream.words(int(np.prod(shape)))
        bucket = _scaled(words, len(self._alias))
        keep = words & np.uint64(_CERTAIN - 1) < self._keep[bucket]
        return np.where(keep, bucket, self._alias[bucket]).reshape(shape)
