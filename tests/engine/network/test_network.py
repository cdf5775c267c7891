"""Network files: sound, damaged, foreign and newer."""

import gzip
import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from crownhead.engine import VARIANTS, Game, Limit, Position, get_variant
from crownhead.engine.errors import DataFileError
from crownhead.engine.files.container import Format
from crownhead.engine.kernels.state import STAGES
from crownhead.engine.network.file import FORMAT
from crownhead.engine.network.model import Network, load_network
from tests.support.networks import network_file, seeded_network

pytestmark = pytest.mark.lowest

AMERICAN = get_variant("american")
SOUND = seeded_network(AMERICAN)
CONTENT = SOUND.to_bytes()


def rewritten(old, new):
    """An edit that the checksum does not give away."""
    body = CONTENT[:-32].replace(old, new, 1)
    assert body != CONTENT[:-32]
    return body + hashlib.sha256(body).digest()


def flipped(index):
    return CONTENT[:index] + bytes([CONTENT[index] ^ 1]) + CONTENT[index:][1:]


def changed(**values):
    return replace(SOUND, **values).to_bytes()


FAULTY = {
    "empty": (b"", "not a Crownhead network"),
    "text": (b"1. 32-28 19-23 *\n", "not a Crownhead network"),
    "another kind": (Format("samples", 1, 100).pack({}, {}), "not a Crownhead network"),
    "newer": (FORMAT._replace(version=FORMAT.version + 1).pack({}, {}), "needs a newer Crownhead"),
    "cut short": (CONTENT[:5000], "checksum"),
    "a bit in the header": (flipped(40), "checksum"),
    "a bit in the weights": (flipped(30_000), "checksum"),
    "a bit in the checksum": (flipped(-1), "checksum"),
    "line ends converted": (CONTENT.replace(b"\n", b"\r\n"), "checksum"),
    "not JSON": (rewritten(b"{", b"<"), "damaged"),
    "arrays too long": (rewritten(b"[1, 32, ", b"[1, 99, "), "damaged"),
    "a value missing": (rewritten(b'"man_value"', b'"other"'), "incomplete"),
    "an unknown variant": (rewritten(b"american", b"canadian"), "a variant or a size"),
    "another size": (changed(input_bias=SOUND.input_bias[:8]), "a variant or a size"),
    "two stages": (changed(inputs=SOUND.inputs.repeat(2, axis=0)), "a variant or a size"),
    "text for a number": (changed(man_value="100"), "wrong kind or size"),
    "no scale": (changed(units_per_man=0), "wrong kind or size"),
    "floating weights": (changed(inputs=SOUND.inputs / 2), "wrong kind or size"),
    "sums past 16 bits": (changed(inputs=SOUND.inputs * 100), "wrong kind or size"),
    "one stage past 16 bits": (
        changed(inputs=np.concatenate([SOUND.inputs] * (STAGES - 1) + [SOUND.inputs * 100])),
        "wrong kind or size",
    ),
    "format 1 with other arrays": (rewritten(b"network 3", b"network 1"), "damaged"),
    "output past 64 bits": (changed(output_scale=1 << 30), "wrong kind or size"),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, fault):
    content, message = FAULTY[fault]
    path = tmp_path / "mine.network"
    path.write_bytes(content)
    with pytest.raises(DataFileError, match=rf"mine\.network .*{message}"):
        load_network(AMERICAN, path)


def test_a_missing_file_a_folder_and_a_huge_file(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(FORMAT.most_bytes + 1)
    for name, message in [("absent", "no network file"), (".", "no network file"), ("huge", "too large")]:
        with pytest.raises(DataFileError, match=message):
            load_network(AMERICAN, tmp_path / name)


def test_a_network_for_another_variant_is_refused_and_the_search_goes_on(mind, tmp_path):
    game, limit = Game("russian"), Limit(nodes=500)
    before = mind.think(game, limit)
    with pytest.raises(DataFileError, match="for American, not Russian"):
        mind.think(game, limit, network=network_file(AMERICAN, tmp_path))
    assert mind.think(game, limit).info.score == before.info.score


def test_a_round_trip_changes_nothing():
    assert Network.from_bytes(CONTENT).to_bytes() == CONTENT


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_each_shipped_network_opens_and_says_how_it_was_made(variant):
    assert {"by", "method", "generations", "cpu_seconds"} <= set(load_network(variant).made)


def test_both_sides_are_judged_alike():
    position = Position.from_fen("W:W18,K5,30,31:B1,12,K27", AMERICAN)
    turned = Position(AMERICAN, "black", position.cells[::-1].translate(str.maketrans("wWbB", "bBwW")))
    assert SOUND.evaluate(position) == SOUND.evaluate(turned)


@pytest.mark.parametrize(
    ("pieces", "stage"), [(2, 0), (6, 0), (7, 1), (12, 1), (13, 2), (18, 2), (19, 3), (24, 3)]
)
def test_the_number_of_pieces_chooses_the_stage(pieces, stage):
    staged = seeded_network(AMERICAN, stages=STAGES)
    position = Position.from_fen(f"W:W{33 - pieces // 2}-32:B1-{pieces - pieces // 2}", AMERICAN)
    alone = [replace(staged, inputs=inputs[None]).evaluate(position) for inputs in staged.inputs]
    assert staged.evaluate(position) == alone[stage]
    assert len(set(alone)) > 1


@pytest.mark.parametrize(("version", "scores"), [(1, [131, -67]), (2, [102, 8]), (3, [116, -29])])
def test_every_format_still_opens(version, scores):
    content = gzip.decompress((Path(__file__).parent / "samples" / f"network-v{version}.gz").read_bytes())
    network = Network.from_bytes(content)
    assert (network.variant, network.units_per_man, network.made) == (AMERICAN, 100, {"seed": 1})
    fens = ["W:W18,K5,30,31:B1,12,K27", "B:W21-32:B1-12"]
    assert [network.evaluate(Position.from_fen(fen, AMERICAN)) for fen in fens] == scores
