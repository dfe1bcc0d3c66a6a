"""The benchmarks compare like with like. Nothing is timed here."""

from dataclasses import replace

import pytest

from benchmarks.engine import Engine
from benchmarks.kernels import check_same_update
from benchmarks.plain_numba import PlainNumba
from benchmarks.workloads import workloads


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, 3, 4])
def test_plain_numba_computes_the_same_update_and_another_would_be_caught(number):
    work = workloads()[number]
    check_same_update(work, {"srnlab": Engine(work), "plain": PlainNumba(work)})
    other = replace(
        work, settings=work.settings.model_copy(update={"learning_rate": 1.02 * work.rate})
    )
    with pytest.raises(SystemExit, match="plain computes another"):
        check_same_update(work, {"srnlab": Engine(work), "plain": PlainNumba(other)})
