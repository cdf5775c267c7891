"""`crownhead train` as a real process, on very small generations."""

import contextlib
import subprocess

import pytest

from crownhead.engine import get_variant
from crownhead.engine.network.model import Network
from crownhead.lab.training.run_folder import RunFolder
from tests.support.cluster import loopback_cluster
from tests.support.commands import CROWNHEAD, run
from tests.support.networks import network_file
from tests.support.waiting import wait_until

AMERICAN = get_variant("american")


def arguments(folder, *more, variant="american"):
    return ["train", "--variant", variant, "--out", folder, "--scale", 0.02, *more]


@contextlib.contextmanager
def running(*words):
    with subprocess.Popen([*CROWNHEAD, *map(str, words)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def history(folder):
    return RunFolder(folder, AMERICAN).load_checkpoint()[1]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "lock"}


def assert_refused(done, cause):
    assert done.returncode != 0
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.lowest
def test_a_killed_run_resumes_and_keeps_its_games(tmp_path):
    with running(*arguments(tmp_path)) as process:
        wait_until(lambda: list(tmp_path.glob("samples/00001-*.samples")) or process.poll(), 240)
        assert process.poll() is None
    before, games = history(tmp_path), files(tmp_path / "samples")
    assert before.generations >= 1
    draft = tmp_path / "samples" / ".00001-00000000000000ff.samples.0123abcd.tmp"
    draft.write_bytes(b"half")

    done = run(*arguments(tmp_path, "--generations", before.generations + 1, "--workers", 2))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Resuming")
    assert done.stdout.count("Generation") == 1
    assert not draft.exists()
    after = history(tmp_path)
    assert (after.generations, after.positions > before.positions) == (before.generations + 1, True)
    newest = max(path for path in games if path.suffix == ".samples")
    assert newest.read_bytes() == games[newest]
    assert Network.read(tmp_path / "american.network").made["method"] == "self-play"


def test_a_folder_in_use_or_of_another_variant_is_refused_and_left_alone(tmp_path):
    assert run(*arguments(tmp_path, "--generations", 0)).returncode == 0
    before = files(tmp_path)
    assert_refused(run(*arguments(tmp_path, variant="russian")), "a run for american, not russian")
    with RunFolder(tmp_path, AMERICAN).locked():
        assert_refused(run(*arguments(tmp_path)), "another training run")
    assert files(tmp_path) == before


def test_a_network_that_no_run_made_is_not_overwritten(tmp_path):
    network_file(AMERICAN, tmp_path)
    before = files(tmp_path)
    assert_refused(run(*arguments(tmp_path, "--generations", 0)), "american.network")
    assert files(tmp_path) == before


@pytest.mark.parametrize("scale", ["1e-9", "1e9"])
def test_a_scale_out_of_range_is_refused(tmp_path, scale):
    assert_refused(run(*arguments(tmp_path, "--generations", 1, "--scale", scale)), "--scale")


def test_a_run_on_a_cluster_outlives_a_worker(tmp_path):
    folder = tmp_path / "run"
    with loopback_cluster(tmp_path) as cluster:
        words = arguments(folder, "--generations", 2, "--scheduler", cluster.address)
        with running(*words) as process:
            wait_until(lambda: list(folder.glob("samples/*.samples")) or process.poll() is not None, 240)
            cluster.workers[0].kill()
            assert history(folder).generations < 2
            assert process.wait(240) == 0
    assert history(folder).generations == 2


def test_a_new_run_learns_the_samples_of_another_and_leaves_them(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    assert "held out" in run(*arguments(old, "--generations", 1)).stdout
    before = files(old)
    done = run(*arguments(new, "--samples", old, "--generations", 0, variant="italian"))
    assert "held-out error 0." in done.stdout and files(old) == before
    (origin,) = Network.read(new / "italian.network").made["started_from"]
    assert origin.endswith("American positions") and list(new.glob("samples/*.samples"))
    for variant, cause in (("turkish", "does not fit"), ("losing", "another goal")):
        assert_refused(run(*arguments(tmp_path / variant, "--samples", old, variant=variant)), cause)
    assert_refused(run(*arguments(tmp_path / "more", "--samples", tmp_path)), "holds no training run")
