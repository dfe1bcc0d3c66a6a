"""The cache of machine code is optional: no fault in it may stop training."""

import sys

import pytest

from srnlab.engine import cpu
from tests.project import ROOT, execute, with_files_up_to

TRAIN = """
import srnlab
net = srnlab.Network(w_input=[[1]], w_recurrent=[[1]], w_output=[[1]], inputs="a", outputs="x")
print(srnlab.fit(net, [("aa", "xx")]).weight_hash())
"""


@pytest.mark.slow
def test_a_cut_file_a_full_disk_and_a_disabled_jit_change_nothing(tmp_path):
    usual = [sys.executable, "-c", TRAIN]

    def train(command=usual, **env):
        return execute(command, ROOT / "workflow", NUMBA_CACHE_DIR=tmp_path, **env).stdout

    on_a_full_disk = train(with_files_up_to(2000, usual))
    assert not list(tmp_path.rglob("*.nbc"))
    assert train(NUMBA_DISABLE_JIT=1) == on_a_full_disk
    [code] = tmp_path.rglob("*.nbc")
    code.write_bytes(code.read_bytes()[:100])
    assert train() == on_a_full_disk
    assert not code.exists()  # so that the next job stores it afresh


def test_a_cpu_without_fma_is_warned_of(monkeypatch):
    monkeypatch.setattr(cpu.platform, "machine", lambda: "x86_64")
    monkeypatch.setattr(cpu, "cpu_features", lambda: "+avx,-fma")
    assert "hundreds of times slower" in cpu.slowness()
    monkeypatch.setattr(cpu, "cpu_features", lambda: "+avx,+fma,-fma4")
    assert cpu.slowness() is None
