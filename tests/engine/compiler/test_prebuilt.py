"""The standalone build's choice of library, on processors that are not this one."""

import pytest

from crownhead.engine import CrownheadError
from crownhead.engine.compiler.prebuilt import CHOICE, X86_64, chosen_library

AVX2 = "AVX2 FMA3"


@pytest.fixture
def choose(tmp_path, monkeypatch):
    for name in X86_64:
        (tmp_path / f"{name}.dll").touch()

    def on_processor(features):
        monkeypatch.setattr(
            "numpy._core._multiarray_umath.__cpu_features__", dict.fromkeys(features.split(), True)
        )
        return chosen_library(tmp_path).stem

    return on_processor


@pytest.mark.parametrize(
    ("features", "best"),
    [
        ("SSE2", "x86-64"),
        ("AVX FMA3", "x86-64"),
        (AVX2, "avx2"),
        (f"{AVX2} AVX512F AVX512CD", "avx2"),
        (f"{AVX2} AVX512F AVX512CD AVX512BW AVX512DQ AVX512VL", "avx512"),
    ],
)
def test_the_best_that_runs_is_chosen(choose, features, best):
    assert choose(features) == best


def test_the_user_may_choose_only_what_runs(choose, monkeypatch):
    monkeypatch.setenv(CHOICE, "avx2")
    with pytest.raises(CrownheadError, match="is avx2, but this computer runs only x86-64"):
        choose("SSE2")


def test_a_folder_without_its_libraries_is_explained(tmp_path):
    with pytest.raises(CrownheadError, match="unpack the whole zip"):
        chosen_library(tmp_path)
