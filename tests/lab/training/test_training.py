"""Self-play, gradient descent and the run's files, in this process."""

import gzip
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from crownhead.engine import VARIANTS, CrownheadError, Game, Position, get_variant
from crownhead.engine.kernels.bitboards import bit_layout
from crownhead.engine.kernels.state import BANDS, BANK_UNITS, LOGIT, STAGES
from crownhead.engine.network.model import Network
from crownhead.lab.cluster import open_workers
from crownhead.lab.training.kernels.descent import FIRST_HEAD_ROW, HEAD_BIAS_ROW, INPUT_BIAS_ROW, ROWS_A_STAGE
from crownhead.lab.training.kernels.games import TARGET_ONE
from crownhead.lab.training.learner import Learner, from_four_bands, from_one_stage
from crownhead.lab.training.run_folder import RunFolder
from crownhead.lab.training.samples import carried_over, packed, unpacked
from crownhead.lab.training.self_play import Contestant, GameBatch, play
from crownhead.lab.training.trainer import Trainer, is_shown_stronger, recipe
from tests.support.endgames import shipped_oracle
from tests.support.networks import seeded_network

AMERICAN = get_variant("american")


def player(variant, nodes=60):
    return Contestant(seeded_network(variant).to_bytes(), nodes)


@cache
def samples_of(variant, seed, games):
    return play(GameBatch(player(variant), seed, games)).samples


def decoded(variant, samples):
    for own, other, kings, label in samples.tolist():
        yield bit_layout(variant).decode(own, other, kings, label & 1), (label >> 1) / TARGET_ONE


def error_of(network, samples):
    pairs = np.array([(network.evaluate(p), target) for p, target in decoded(network.variant, samples)])
    return np.sqrt(np.mean((1 / (1 + np.exp(-pairs[:, 0] / LOGIT)) - pairs[:, 1]) ** 2))


@pytest.mark.kernels
@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_self_play_gives_quiet_positions_and_repeats(variant):
    samples = samples_of(variant, 1, 10)
    assert len(samples) > 100
    for position, target in decoded(variant, samples):
        assert position.legal_moves()
        assert not position.must_capture()
        assert 0 <= target <= 1
    assert np.array_equal(play(GameBatch(player(variant), 1, 10)).samples, samples)
    assert not np.array_equal(samples_of(variant, 2, 10), samples)


@pytest.mark.kernels
def test_a_trial_credits_the_side_that_keeps_its_pieces():
    sound = seeded_network(AMERICAN)
    careless = replace(sound, man_value=0, king_bonus=0)
    players = [Contestant(network.to_bytes(), 200) for network in (sound, careless)]
    won, lost = (
        play(GameBatch(first, 1, 40, rival=second)).pairs for first, second in (players, players[::-1])
    )
    assert sum(won) == sum(lost) == 20
    assert won[4] > 10 > won[0] and lost[0] > 10 > lost[4]


@pytest.mark.kernels
@pytest.mark.parametrize(("staged", "width", "threads"), [(False, 256, 1), (True, 256, 2), (True, 512, 1)])
@pytest.mark.parametrize("variant", [AMERICAN, get_variant("turkish")], ids=lambda variant: variant.name)
def test_descent_lowers_the_error_of_the_quantised_network(variant, staged, width, threads):
    samples, learner = samples_of(variant, 3, 60), Learner(variant, 1, width)
    if staged:
        learner.split_into_stages()
    some = samples[:: len(samples) // 400]
    before = error_of(learner.quantised({}), some)
    assert list(learner.learn(samples, 200_000, 0.003, threads))[-1] == 1
    after = error_of(learner.quantised({}), some)
    assert after < 0.8 * before
    assert learner.error == pytest.approx(learner.error_on(samples), rel=0.25)
    assert learner.error_on(some.copy()) == pytest.approx(after, rel=0.25)
    assert len({inputs.tobytes() for inputs in learner.quantised({}).inputs}) == (STAGES if staged else 1)


@pytest.mark.parametrize(
    ("source", "fen", "name", "same"),
    [
        ("russian", "W:Wa1,c3,Kh4:Bb8,g7", "spanish", "W:Wh1,f3,Ka4:Bg8,b7"),
        ("american", "B:Wa1,c3,Kh4:Bb8,g7", "italian", "B:Wh1,f3,Ka4:Bg8,b7"),
        ("frisian", "W:W31,47,48,K50:B1,2,9,14,20", "frysk", "W:W31,47,48,K50:B1,2,9,14,20"),
    ],
)
def test_a_network_carries_over_to_a_mirrored_board_and_to_fewer_pieces(source, fen, name, same):
    network, scores = seeded_network(get_variant(source), stages=4), []
    for position in (Position.from_fen(fen, source), Position.from_fen(same, name)):
        learner = Learner(position.variant, seed=1)
        learner.adopt(network)
        scores.append(learner.quantised({}).evaluate(position))
    assert scores[0] == scores[1]


def test_a_learner_that_adopts_a_network_judges_as_it_does():
    network, learner = Learner(AMERICAN, seed=1).quantised({}), Learner(AMERICAN, seed=2)
    learner.adopt(network)
    again = learner.quantised({})
    for position, _ in decoded(AMERICAN, samples_of(AMERICAN, 1, 10)[::10]):
        assert again.evaluate(position) == pytest.approx(network.evaluate(position), abs=1)


def test_a_wider_run_begins_by_judging_as_its_start_does_and_resumes_as_wide(tmp_path):
    start, folder = Learner(AMERICAN, seed=1).quantised({}), RunFolder(tmp_path, AMERICAN)
    with open_workers(1) as workers:
        trainer = Trainer(folder, workers, 2, start, 0.02, width=768)
        wide = folder.load_checkpoint()[0].quantised({})
        for position, _ in decoded(AMERICAN, samples_of(AMERICAN, 1, 10)[::10]):
            assert wide.evaluate(position) == pytest.approx(start.evaluate(position), abs=1)
        trainer.advance(lambda *_: None)
    learnt = folder.load_checkpoint()[0].quantised({})
    assert learnt.width == 768
    assert not wide.heads[..., 256:].any() and learnt.heads[..., 512:].any()
    with pytest.raises(CrownheadError, match="768 wide cannot start one that is 256 wide"):
        Learner(AMERICAN, seed=1).adopt(learnt)


def test_stages_begin_as_copies_and_are_split_only_once():
    learner = Learner(AMERICAN, seed=1)
    (whole,) = learner.quantised({}).inputs
    learner.split_into_stages()
    assert np.array_equal(learner.quantised({}).inputs, [whole] * STAGES)
    staged = seeded_network(AMERICAN, stages=STAGES)
    learner.adopt(staged)
    learner.split_into_stages()
    assert np.array_equal(learner.quantised({}).inputs, staged.inputs)


@pytest.mark.parametrize(("generations", "stages"), [(0, 1), (20, STAGES)])
def test_a_long_run_splits_its_network_and_resumes_so(tmp_path, generations, stages):
    folder, start = (
        RunFolder(tmp_path, AMERICAN),
        Learner(AMERICAN, 1).quantised({"generations": generations}),
    )
    with open_workers(1) as workers:
        Trainer(folder, workers, 1, start, 0.005).advance(lambda *_: None)
    assert len(folder.load_checkpoint()[0].quantised({}).inputs) == stages


def test_a_start_for_another_board_is_refused(tmp_path):
    with open_workers(1) as workers, pytest.raises(CrownheadError, match="does not fit the American board"):
        Trainer(RunFolder(tmp_path, AMERICAN), workers, 1, seeded_network(get_variant("turkish")), 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("origin", "pace"), [(None, 1), ("american", 1 / 7), ("russian", 1 / 7)])
def test_a_run_learns_gently_while_it_lacks_the_games_of_its_start(tmp_path, monkeypatch, origin, pace):
    rates = []
    monkeypatch.setattr(
        Learner, "learn", lambda _, samples, positions, rate, threads: rates.append(rate) or ()
    )
    start = origin and Learner(get_variant(origin), seed=1).quantised({"generations": 10})
    with open_workers(1) as workers:
        trainer = Trainer(RunFolder(tmp_path, AMERICAN), workers, 1, start, 0.05)
        full_rate = recipe(trainer.history.generations).rate
        trainer.advance(lambda *_: None)
    assert rates == [pytest.approx(pace * full_rate, rel=0.4)]


def test_held_out_samples_are_never_learnt_from(tmp_path):
    folder, played = RunFolder(tmp_path, AMERICAN), play(GameBatch(player(AMERICAN), 1, 10))
    folder.save_games(0, played)
    learnt, held_out = folder.newest_samples(10_000)
    assert 0 < len(held_out) < len(learnt) / 20
    assert np.array_equal(np.concatenate([held_out, learnt]), played.samples)


@pytest.mark.parametrize(
    ("pairs", "shown"),
    [([20, 100, 250, 110, 20], False), ([15, 90, 250, 120, 25], True), ([25, 120, 250, 90, 15], False)],
)
def test_a_bare_majority_is_no_ground_for_promotion(pairs, shown):
    assert is_shown_stronger(pairs) is shown


def test_samples_carry_over_to_a_mirrored_board():
    italian = get_variant("italian")
    samples = np.array([bit_layout(AMERICAN).encode(Position.from_fen("B:Wa1,c3,Kh4:Bb8,g7", AMERICAN))])
    samples[:, 3] |= TARGET_ONE
    mirrored = Position.from_fen("B:Wh1,f3,Ka4:Bg8,b7", italian)
    assert list(decoded(italian, carried_over(samples, AMERICAN, italian))) == [(mirrored, 0.5)]


def unpack(sample, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(gzip.decompress((Path(__file__).parent / sample).read_bytes()))


def test_the_four_heads_of_a_format_1_checkpoint_judge_as_before():
    old = Network.from_bytes(
        gzip.decompress((Path(__file__).parents[2] / "engine/network/samples/network-v1.gz").read_bytes())
    )
    learner = Learner(AMERICAN, seed=1)
    learner.adopt(old)
    weights = learner.matrix("weights").copy()
    heads = weights[FIRST_HEAD_ROW:HEAD_BIAS_ROW].reshape(-1, 2, BANK_UNITS)[:BANDS:3].reshape(-1, BANK_UNITS)
    biases = np.pad(weights[HEAD_BIAS_ROW, :BANDS:3], (0, BANK_UNITS - 4))
    assert heads.any() and biases.any()
    stored = np.vstack([weights[:ROWS_A_STAGE], weights[INPUT_BIAS_ROW], heads, biases])
    assert np.array_equal(from_one_stage(from_four_bands(stored)), weights)


@pytest.mark.parametrize(("version", "stages"), [(1, 1), (2, 1), (3, STAGES)])
def test_every_checkpoint_format_still_opens(tmp_path, version, stages):
    unpack(f"checkpoint-v{version}.gz", tmp_path / "checkpoint")
    learner, history = RunFolder(tmp_path, AMERICAN).load_checkpoint()
    assert (history.seed, history.generations, history.games, history.positions) == (5, 3, 40, 1200)
    assert [learner[name][2, 3] for name in ("weights", "momentum", "variance")] == [0.25, -0.5, 2]
    assert learner.stages == stages


def test_samples_format_1_still_opens_beside_a_damaged_file(tmp_path):
    unpack("samples-v1.gz", tmp_path / "samples" / "00003-0000000000000001.samples")
    (tmp_path / "samples" / "00003-0000000000000002.samples").write_bytes(b"crownhead samples 1\n")
    folder = RunFolder(tmp_path, AMERICAN)
    assert (folder.totals(3).games, folder.totals(3).positions, folder.totals(4).games) == (1, 82, 0)
    position, target = next(decoded(AMERICAN, folder.newest_samples(1000)[1]))
    assert (position.fen(), round(target, 3)) == (
        "W:W21,22,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,7,8,11,12,13,15",
        0.513,
    )


def test_positions_in_the_endgame_tables_get_exact_labels():
    oracle, results = shipped_oracle(AMERICAN), []
    for position, target in decoded(AMERICAN, samples_of(AMERICAN, 5, 300)):
        if len(position.pieces()) <= 3:
            results.append(oracle.result(Game.from_position(position)))
            assert target == pytest.approx(0.5 + results[-1] / 2, abs=0.07 * abs(results[-1])), position
    assert set(results) == {-1, 0, 1}


def test_samples_are_packed_small_and_whole(tmp_path):
    samples = samples_of(get_variant("turkish"), 1, 30)
    assert np.array_equal(unpacked(packed(samples)), samples) and packed(samples).nbytes < samples.nbytes / 3
    unpack("samples-v2.gz", tmp_path / "samples" / "00003-0000000000000001.samples")
    assert np.array_equal(RunFolder(tmp_path, AMERICAN).held_out_samples()[0], [34271657984, 47327, 0, 67212])


def test_a_continued_run_plays_for_all_its_time_and_learns_once_from_every_sample(tmp_path, monkeypatch):
    parts, folder = [], RunFolder(tmp_path, AMERICAN)
    monkeypatch.setattr("crownhead.lab.training.trainer._SAMPLES_AT_ONCE", 1)
    monkeypatch.setattr("crownhead.lab.training.trainer._LONG_TRIAL_NODES", 50)
    monkeypatch.setattr(Learner, "learn", lambda _, *given: parts.append((given[1], *given[-1])) or ())
    with open_workers(1) as workers:
        trainer = Trainer(folder, workers, 1, seeded_network(AMERICAN), 0.002)
        before = replace(trainer.history)
        after = trainer.advance(lambda *_: None, 0.5, 50).history
    assert after.cpu_seconds >= before.cpu_seconds + 0.5 and after.nodes_a_move == 50
    sizes, starts, ends = zip(*parts, strict=True)
    assert sum(sizes) == 4 * (after.positions - before.positions - len(folder.held_out_samples()))
    assert (0, *ends) == (*starts, 1) and len(parts) > 4


@pytest.mark.parametrize("earlier_positions", [0, 30_000])
def test_a_continued_run_weighs_its_weights_against_the_earlier_ones_by_their_positions(
    tmp_path, monkeypatch, earlier_positions
):
    folder, start = RunFolder(tmp_path, AMERICAN), seeded_network(AMERICAN)
    monkeypatch.setattr("crownhead.lab.training.trainer._LONG_TRIAL_NODES", 50)
    monkeypatch.setattr(Learner, "learn", lambda learner, *_: learner.matrix("weights").fill(0) or ())
    with open_workers(1) as workers:
        trainer = Trainer(folder, workers, 1, replace(start, made={"positions": earlier_positions}), 0.002)
        before = folder.load_checkpoint()[0].matrix("weights")[INPUT_BIAS_ROW:]
        positions = trainer.advance(lambda *_: None, 0.1, 50).history.positions
    after = folder.load_checkpoint()[0].matrix("weights")[INPUT_BIAS_ROW:]
    share = earlier_positions / (earlier_positions + 4 * (positions - earlier_positions))
    assert before.any() and after == pytest.approx(before * share, abs=1e-6)


@pytest.mark.parametrize(("name", "is_one_game"), [("portuguese", True), ("italian", False)])
def test_a_network_keeps_its_record_only_for_the_same_game(tmp_path, name, is_one_game):
    made = {"positions": 30_000, "cpu_seconds": 60.0}
    start = replace(seeded_network(get_variant("spanish")), made=made)
    folder = RunFolder(tmp_path, get_variant(name))
    with open_workers(1) as workers:
        history = Trainer(folder, workers, 1, start, 0.002).history
    best = folder.load_best()
    assert (best.variant.name, history.continued) == (name, is_one_game)
    assert (history.positions, best.made["cpu_seconds"]) == ((30_000, 60) if is_one_game else (0, 0))
