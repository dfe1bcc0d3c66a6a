"""The activation functions on vectors, without libm, whose last bit differs between systems."""

from typing import Any

from numba import njit

from srnlab.engine.vectors import clip, fma, low_bits_as_exponent

# No fastmath, which would reorder sums by CPU. No allocation, so no reference counting.
JIT_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
INLINE_OPTIONS = JIT_OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
inlined = njit(**INLINE_OPTIONS)
called = njit(**JIT_OPTIONS, no_cpython_wrapper=True)  # large functions compile faster apart

_ROUNDER = 1.5 * 2**23 + 127  # adding it leaves a whole number, plus 127, in the lowest bits
_LEAST_EXPONENT = -30.0  # smaller odds do not count, and would end in slow subnormal numbers


@inlined
def squash(drive: Any, logistic: bool, mask: Any) -> Any:
    """Compute `mask` × tanh or logistic.

    tanh is a rational minimax fit on ±8.5, and logistic(x) = ½ + ½ tanh(x / 2).
    """
    gain = 0.5 if logistic else 1.0
    x = clip(drive * gain, -8.5, 8.5)
    x2 = x * x
    x4 = x2 * x2
    top = fma(x4, 1.43330325e-8, fma(x2, 2.12993909e-5, 3.53707885e-3))
    bottom = fma(x4, 8.17189175e-7, fma(x2, 3.35377292e-4, 2.6034493e-2))
    top = fma(x4, top, fma(x2, 0.134158596, 1.0))
    bottom = fma(x4, bottom, fma(x2, 0.467491865, 1.0))
    return fma(top / bottom, x * (mask * gain), mask * (1.0 - gain))


@inlined
def exponential(x: Any) -> Any:
    """Compute e^x for x up to 0, as 2^n e^r with n whole, and a Taylor series for the small r."""
    x = clip(x, _LEAST_EXPONENT, 0.0)
    shifted = fma(x, 1.44269504, _ROUNDER)
    r = fma(shifted - _ROUNDER, -0.693147181, x)
    series = fma(fma(fma(r, 1 / 720, 1 / 120), r, 1 / 24), r, 1 / 6)
    return fma(fma(fma(series, r, 0.5), r, 1.0), r, 1.0) * low_bits_as_exponent(shifted)
