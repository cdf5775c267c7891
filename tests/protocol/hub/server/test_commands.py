"""What each command does for a well-behaved client."""

import re

import pytest

from crownhead.engine import VARIANTS, VERSION, Game, Position
from crownhead.engine.rules.variants import VARIANT_NAMES
from crownhead.protocol.hub.syntax import format_move, format_position, parse_move
from tests.support.commands import run
from tests.support.hub_process import HubProcess, infos, set_param

START = Position.start()
FORCED = "W:W28,50:B1,23"
KINGS = "W:WK46,K47,K48:BK2,K3,K4"
OUT_AND_BACK = "47-42 2-7 42-47 7-2"


def legal(position):
    return {format_move(move) for move in position.legal_moves()}


def commands(lines):
    return [line.command for line in lines]


def test_the_handshake_reads_as_the_fussiest_client_needs():
    lines = run("hub", stdin="hub\nquit\n").stdout.splitlines()
    assert lines[0].startswith(f"id name=Crownhead version={VERSION} author=")
    assert lines[-1] == "wait"
    value = r'(?:[^\s="]+|"[^="]*")'
    types = rf"bool|string|(?:int|real) min={value} max={value}|enum values={value}"
    assert all(re.fullmatch(rf"param name=\S+ value={value} type=(?:{types})", line) for line in lines[1:-1])
    assert lines[1].startswith('param name=variant value=normal type=enum values="normal ')


def test_released_options_keep_their_names_and_defaults(engine):
    released = {
        "variant": "normal",
        "level": "full",
        "numbering": "standard",
        "draw-rules": "official",
        "threads": "1",
        "tt-size": "22",
        "ponder": "false",
        "multipv": "1",
        "move-overhead": "0.01",
        "seed": "0",
        "network": "",
    }
    assert engine.options().items() >= released.items()


def test_flags_give_the_starting_values():
    with HubProcess("--variant", "English", "--level", "easy") as engine:
        assert engine.options().items() >= {"variant": "american", "level": "easy"}.items()
        assert engine.move() in legal(Position.start("american"))


@pytest.mark.parametrize("name", VARIANT_NAMES)
def test_a_new_variant_begins_at_its_start(engine, name):
    assert engine.move(set_param("variant", name), "level depth=3") in legal(Position.start(name))


def test_setting_the_same_variant_or_other_options_keeps_the_position(engine):
    changes = [set_param("variant", "international"), set_param("draw-rules", "casual"), "new-game"]
    changes += [set_param("numbering", "pydraughts"), set_param("tt-size", 12), set_param("threads", 2)]
    assert engine.move('pos start moves="32-28 19-23"', *changes) == "28x19x23"


@pytest.mark.parametrize(
    "line",
    [
        'pos start moves="32-28 19-23"',
        'pos moves="32-28 19-23"',
        f'pos pos={format_position(START)} moves="32-28 19-23" colour=green',
        'pos fen=W:W31-50:B1-20 moves="d4-e5 g7-f6"',
        f'pos fen="{FORCED}"',
        '\ufeff  pos \t fen = "W: W28, 50 : B1, 23."  moves=""\r',
    ],
)
def test_ways_to_give_a_position(engine, line):
    answer = engine.search(line)
    assert answer[-1].pairs["move"] == "28x19x23"
    assert infos(answer)[-1]["score"], "lidraughts-bot reads a move with no score as a win"


@pytest.mark.parametrize(
    ("variant", "standard", "pydraughts"),
    [("russian", "22-18", "10-14"), ("brazilian", "22-18", "10-14"), ("turkish", "41-33", "17-25")],
)
def test_both_numberings_mean_the_same_move(engine, variant, standard, pydraughts):
    def nodes(numbering, move):
        setup = set_param("variant", variant), set_param("numbering", numbering), "new-game"
        answer = engine.search(*setup, f"pos start moves={move}", "level depth=5", go="go analyze")
        return infos(answer)[-1]["nodes"], infos(answer)[-1]["score"]

    assert nodes("standard", standard) == nodes("pydraughts", pydraughts)


def test_american_moves_keep_their_usual_numbers_for_pydraughts(engine):
    turned = "W" + Position.start("american").cells
    engine.answers(set_param("variant", "american"), set_param("numbering", "pydraughts"))
    assert engine.move(f'pos pos={turned} moves="11-15 22-18"') == "15x22x18"
    assert engine.move('pos start moves="11-15 22-18"') == "15x22x18"


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_info_lines_are_complete_and_their_moves_legal(engine, variant):
    answer = engine.search(set_param("variant", variant.name), "level depth=6", go="go analyze")
    last = infos(answer)[-1]
    assert list(last) == ["depth", "mean-depth", "score", "nodes", "time", "nps", "pv"]
    assert (int(last["depth"]), abs(float(last["score"])) < 3) == (6, True)
    game = Game(variant)
    for word in last["pv"].split():
        game.play(parse_move(word, game.position))
    assert list(answer[-1].pairs.items()) == list(zip(("move", "ponder"), last["pv"].split(), strict=False))


def test_a_line_of_one_move_is_not_quoted():
    output = run(stdin="pos fen=W:W28:B23\ngo\n").stdout.splitlines()
    assert output[-2].endswith(" pv=28x19x23")
    assert " score=99.99 " in output[-2]
    assert output[-1] == "done move=28x19x23"


def test_several_best_lines(engine):
    last = infos(engine.search(set_param("multipv", 3), "level depth=4", go="go analyze"))[-3:]
    assert [info["multipv"] for info in last] == ["1", "2", "3"]
    assert len({info["pv"].split()[0] for info in last}) == 3


def test_limits_add_up_and_are_forgotten(engine):
    def depth(*limits):
        return int(infos(engine.search("new-game", *limits, go="go analyze"))[-1]["depth"])

    assert depth("level depth=2", "level move-time=600") == 2
    assert depth("level move-time=600", "level depth=3") == 3
    assert depth("level nodes=2e5") > 3


@pytest.mark.parametrize(
    "limit",
    ["time=0", "time=-0.5 inc=0.52", "moves=75 time=0,180", "moves=0 time=.1", "move-time=0", "nodes=1"],
)
def test_odd_but_real_limits_get_a_move(engine, limit):
    assert engine.move(f"level {limit}") in legal(START)


def test_huge_limits_do_not_overflow(engine):
    huge = "level move-time=1e300 time=1e300 inc=1e300 nodes=1e30 moves=1e20"
    assert engine.move(huge, "level depth=2") in legal(START)
    assert engine.move("level depth=99999999999 nodes=100") in legal(START)


def test_a_named_level_lasts_and_analysis_ignores_it(engine):
    assert infos(engine.search("level easy"))[-1]["depth"] == "2"
    assert engine.options()["level"] == "easy"
    assert infos(engine.search("level depth=5", go="go analyze"))[-1]["depth"] == "5"


def test_no_legal_move_gives_a_bare_done(engine):
    for go in ("go think", "go ponder", "go analyze"):
        assert engine.search("pos fen=B:W50:B", "level infinite", go=go) == [("done", {})]


def test_a_drawn_game_of_5000_plies_gets_a_move_and_can_be_resent(engine):
    game = Game(fen=KINGS)
    long_game = " ".join([OUT_AND_BACK] * 1250)
    assert engine.move(f'pos fen={KINGS} moves="{long_game}"', "level depth=3") in legal(game.position)
    game.play("48-43")
    assert engine.move(f'pos fen={KINGS} moves="{long_game} 48-43"', "level depth=3") in legal(game.position)


def test_what_is_unknown_or_idle_gets_silence(engine):
    lines = ["", "uci", 'what "is this', "stop", "ponder-hit", "level colour=3", "level depth=1 quickly"]
    assert engine.answers(*lines, set_param("initial-time", 60), "set-param name=flag") == []


@pytest.mark.parametrize("unknown", ["v2", "x64", "2.1", "utf-8", "id=7", 'note="32-28 and more"'])
def test_every_command_ignores_an_unknown_argument(engine, unknown):
    def extended(*lines):
        return [f"{line} {unknown}" for line in lines]

    assert commands(engine.answers(*extended("hub")))[-1] == "wait"
    quiet = extended(set_param("book", "false"), "new-game", "level", "stop", "ponder-hit")
    assert engine.answers(*quiet) == []
    engine.send(*extended("ping", "init"))
    assert commands(engine.until("ready")) == ["pong", "ready"]
    cells = "b" * 20 + "e" * 10 + "w" * 20
    for origin in ("start", f"pos=W{cells}"):
        lines = extended(f'pos {origin} moves="32-28 19-23"', "level depth=1")
        answer = engine.search(*lines, go=f"go think {unknown}")
        assert "error" not in commands(answer) and answer[-1].pairs["move"] == "28x19x23"
    assert engine.move("pos fen=W:W28:B23 v2", "level depth=1") == "28x19x23"


def test_ping_is_answered_in_a_search_while_other_commands_wait(engine):
    engine.send("level infinite", "go analyze")
    engine.until("info")
    engine.send("hub", "ping")
    assert set(commands(engine.until("pong"))) <= {"info", "pong"}
    engine.send("stop")
    assert "id" not in commands(engine.until("done"))
    assert commands(engine.until("wait"))[0] == "id"


def test_pong_keeps_its_place_among_quick_commands(engine):
    engine.send("level depth=none", "ping")
    assert commands(engine.until("pong")) == ["error", "pong"]


def outlasts_its_limit(engine, go):
    """With no time, a search ends within a few plies, unless it is pondering."""
    engine.send(set_param("book", "false"), "level move-time=0", go)
    while (line := engine.read()).command != "done":
        if int(line.pairs["depth"]) >= 16:
            return True
    return False


def test_pondering_waits_for_the_hit(engine):
    assert not outlasts_its_limit(engine, "go think")
    assert outlasts_its_limit(engine, "go ponder")
    engine.send("ponder-hit")
    assert engine.until("done")[-1].pairs["move"] in legal(START)


@pytest.mark.parametrize("unknown", ['note="a ponder b"', "note = ponder", "ponder=false"])
def test_only_the_flag_makes_it_ponder(engine, unknown):
    assert not outlasts_its_limit(engine, f"go think {unknown}")


def test_a_ponder_miss_stops_only_the_ponder_search(engine):
    engine.send("level time=600", "go ponder", "stop", "pos start moves=32-28", "level depth=7", "go analyze")
    assert engine.until("done")[-1].pairs["move"] in legal(START)
    assert infos(engine.until("done"))[-1]["depth"] == "7"


def test_stop_and_hit_act_on_the_latest_go(engine):
    engine.send("level nodes=300000", "go analyze", "level move-time=600", "go analyze", "stop")
    assert int(infos(engine.until("done"))[-1]["nodes"]) > 50_000
    assert engine.until("done")[-1].pairs["move"] in legal(START)
    engine.send("level nodes=300000", "go analyze", "level depth=2", "go ponder", "ponder-hit")
    engine.until("done")
    assert engine.until("done")[-1].pairs["move"] in legal(START)


def test_stop_also_ends_an_endless_search_that_blocks_the_latest(engine):
    engine.send("level infinite", "go analyze", "go ponder", "stop")
    assert all("move" in engine.until("done")[-1].pairs for _ in range(2))


@pytest.mark.parametrize(
    ("lines", "depth"),
    [
        ([set_param("level", "hard"), set_param("skill", 1)], 1),
        ([set_param("skill", 1), set_param("level", "hard")], 6),
        ([set_param("skill", 15)], 8),
        ([set_param("skill", 15), "level easy"], 2),
    ],
)
def test_of_skill_and_level_the_one_set_last_holds(engine, lines, depth):
    answer = engine.search(set_param("book", "false"), *lines, "pos start", "level move-time=60")
    assert int(infos(answer)[-1]["depth"]) == depth
