import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from crownhead.engine import VARIANTS, Game, Info, Limit, Position, Score
from crownhead.protocol import (
    EngineOptionError,
    EngineProtocolError,
    EngineTerminatedError,
    EngineTimeoutError,
    HubEngine,
)
from crownhead.protocol.hub.client.messages import level_lines, position_line, read_decision
from crownhead.protocol.process.children import split_command
from tests.support.mock_engine import mock_command
from tests.support.waiting import has_ended, wait_until

pytestmark = pytest.mark.windows

QUICK = Limit(move_time=0.01)


@pytest.fixture(scope="module")
def engine():
    with HubEngine(mock_command()) as engine:
        yield engine


def impatient_with(*faults, timeout=0.3, **options):
    """Short deadlines, but only after start-up, which may be slow on a busy machine."""
    engine = HubEngine(mock_command(*faults, **options))
    engine.prepare()
    engine._link.timeout = timeout
    return engine


def test_it_reads_who_the_engine_is(engine):
    assert (engine.name, engine.version, engine.author) == ("Mock", "1.0", "The tests")
    assert engine.options["style"].values == ("random", "careful")
    assert (engine.options["tt-size"].minimum, engine.options["tt-size"].maximum) == (16, 30)
    assert engine.variants == VARIANTS


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.name)
def test_one_engine_plays_each_variant(engine, variant):
    game = Game(variant)
    while not game.outcome() and game.ply < 60:
        decision = engine.play(game, QUICK)
        assert decision.info.depth == 2
        assert decision.info.pv[0] == game.play(decision.move)
        assert decision.ponder == next(iter(game.legal_moves()), None)


def test_a_lost_position_has_no_move(engine):
    assert engine.play(Position.from_fen("B:W50:B")).move is None


def test_analysis_streams_until_it_is_stopped(engine):
    with engine.analyse(Game()) as search:
        lines = iter(search)
        assert [next(lines).depth, next(lines).depth] == [1, 2]
        assert not search.done
        threading.Thread(target=engine.stop).start()
        assert list(lines) == []
    assert search.result().info.score == Score(0)


def test_a_ponder_hit_ends_in_a_move(engine):
    search = engine.ponder(Game(), QUICK)
    engine.ping()
    assert not search.done
    search.ponder_hit()
    assert search.result().move in Game().legal_moves()


def test_a_ponder_miss_is_just_the_next_search(engine):
    missed, game = engine.ponder(Game(), QUICK), Game("russian")
    assert engine.play(game, QUICK).move in game.legal_moves()
    assert missed.result().move in Game().legal_moves()


def test_a_late_stop_never_reaches_the_next_search(engine):
    old = engine.analyse(Game())
    with engine.analyse(Game()) as new:
        old.stop()
        old.ponder_hit()
        engine.ping()
        assert not new.done


@pytest.mark.parametrize("act", ["stop", "close"])
def test_another_thread_can_break_in_while_the_engine_loads(tmp_path, act):
    log = tmp_path / "log"
    with HubEngine(mock_command("slow-start", delay=1.5, log=log)) as engine, ThreadPoolExecutor() as pool:
        future = pool.submit(engine.play, Game(), Limit(infinite=True))
        wait_until(lambda: "init" in log.read_text())
        getattr(engine, act)()
        if act == "stop":
            assert future.result().move in Game().legal_moves()
        else:
            assert isinstance(future.exception(), EngineTerminatedError)


def test_settings_come_before_init_and_only_when_they_change(tmp_path):
    log = tmp_path / "log"
    with HubEngine(mock_command(log=log), options={"ponder": True, "tt-size": 20}) as engine:
        for _ in range(2):
            engine.play(Game("english"), Limit(depth=3))
    search = [position_line(Game("american")), "level depth=3", "go think"]
    settings = ["set-param name=ponder value=true", "set-param name=variant value=american"]
    assert log.read_text().splitlines() == ["hub", *settings, "init", *search, *search, "quit"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"levle": "easy"}, "no option 'levle': it has variant, style"),
        ({"style": "wild"}, "one of random, careful"),
        ({"tt-size": 31}, "at most 30"),
        ({"tt-size": 2}, "at least 16"),
        ({"tt-size": 20.5}, "whole number"),
        ({"ponder": "1\nquit"}, "one of true, false"),
    ],
)
def test_a_bad_option_is_refused(engine, options, message):
    with pytest.raises(EngineOptionError, match=message):
        engine.configure(options)


def test_an_undeclared_variant_is_refused():
    with HubEngine(mock_command("international-only")) as engine:
        with pytest.raises(EngineOptionError, match="does not play russian"):
            engine.play(Game("russian"))
        assert engine.play(Game()).move


def test_a_refused_value_is_refused_each_time(tmp_path):
    with HubEngine() as engine:
        for _ in range(2):
            engine.configure({"network": tmp_path / "missing"})
            with pytest.raises(EngineOptionError, match="missing"):
                engine.prepare()
        assert engine.play(Game(), Limit(depth=1)).move


def test_an_error_in_loading_is_raised():
    with HubEngine(mock_command("refuses")) as engine, pytest.raises(EngineOptionError, match="no weights"):
        engine.play(Game())


@pytest.mark.parametrize(
    ("fault", "limit", "error", "message"),
    [
        ("crash", Limit(depth=1), EngineTerminatedError, "Mock exited with code 3: out of cheese"),
        ("stall", QUICK, EngineTimeoutError, "gave no move in"),
        ("stall", Limit(depth=1), EngineTimeoutError, "fell silent"),
        ("endless", Limit(time=0.1), EngineTimeoutError, "gave no move in"),
        ("flood", QUICK, EngineTimeoutError, "gave no move in"),
    ],
)
def test_a_dead_or_silent_engine_raises_and_is_gone(fault, limit, error, message):
    patient = fault == "crash"
    with HubEngine(mock_command(fault)) if patient else impatient_with(fault) as engine:
        with pytest.raises(error, match=message):
            engine.play(Game(), limit)
        assert not engine.alive
        assert has_ended(engine.pid)
        with pytest.raises(EngineTerminatedError):
            engine.play(Game())


def test_endless_info_does_not_hold_off_the_deadline():
    with impatient_with("flood") as engine, pytest.raises(EngineTimeoutError):
        for _ in engine.think(Game(), QUICK):
            time.sleep(0.01)


def test_a_quiet_analysis_goes_on_while_ping_is_answered(tmp_path):
    log = tmp_path / "log"
    with impatient_with(timeout=1, log=log) as engine, ThreadPoolExecutor() as pool:
        future = pool.submit(engine.play, Game(), Limit(infinite=True))
        wait_until(lambda: log.read_text().count("ping") >= 2 or future.done())
        engine.stop()
        assert future.result().move


def test_an_ignored_stop_times_out():
    with impatient_with("endless") as engine, pytest.raises(EngineTimeoutError):
        search = engine.analyse(Game())
        search.stop()
        search.result()


def test_an_engine_that_does_not_read_cannot_block_us():
    with impatient_with("stall") as engine, pytest.raises(EngineTimeoutError):
        search = engine.think(Game(), QUICK)
        engine._link.send("x" * 1_000_000)
        search.result()


@pytest.mark.parametrize(
    ("fault", "message"),
    [("illegal", "1-1 is illegal"), ("garbled", "'e2e4' is not a Hub move"), ("no-move", "gave no move")],
)
def test_a_lying_engine_raises(fault, message):
    with HubEngine(mock_command(fault)) as engine, pytest.raises(EngineProtocolError, match=message):
        engine.play(Game())


def test_noise_and_bad_extras_are_dropped():
    with HubEngine(mock_command("noisy", "bad-lines")) as engine:
        decision = engine.play(Game())
    assert (decision.ponder, decision.info) == (None, Info(pv=(decision.move,)))


def test_a_mute_engine_times_out():
    with pytest.raises(EngineTimeoutError, match="did not answer `hub`"):
        HubEngine(mock_command("mute"), start_timeout=0.3)


@pytest.mark.parametrize(
    ("command", "folder", "message"),
    [
        ("no-such-engine hub", None, "cannot start no-such-engine"),
        ("", None, "empty"),
        ("'unclosed", None, "no closing quotation"),
        ("engine\0", None, "cannot start"),
        (None, "no-such-folder", "no folder no-such-folder"),
    ],
)
def test_a_bad_command_is_named(command, folder, message):
    with pytest.raises(EngineTerminatedError, match=message):
        HubEngine(command, cwd=folder)


def test_a_program_is_found_in_its_folder_and_may_hold_spaces(tmp_path):
    program = tmp_path / "my engine.exe"
    program.touch(0o755)
    assert split_command(str(program)) == split_command(program) == [str(program)]
    assert split_command(f"{program} hub") == [str(program), "hub"]
    assert split_command("'my engine.exe' hub #1", tmp_path) == [str(program), "hub", "#1"]


def test_closing_ends_a_stubborn_engine_and_its_child():
    with HubEngine(mock_command("immortal")) as engine:
        child = int(engine.options["child"].default)
    assert has_ended(engine.pid)
    wait_until(lambda: has_ended(child))


def test_no_child_outlives_a_killed_parent():
    script = (
        "import sys; from crownhead.protocol import HubEngine; engine = HubEngine(sys.argv[1:]);"
        "print(engine.pid, engine.options['child'].default, flush=True); input()"
    )
    command = [sys.executable, "-c", script, *mock_command("immortal")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        engine, child = map(int, parent.stdout.readline().split())
        assert not has_ended(engine) and not has_ended(child)
        parent.kill()
    wait_until(lambda: has_ended(engine) and has_ended(child))


def test_a_frozen_build_starts_itself_as_the_engine():
    script = "import sys; sys.frozen = True; import crownhead.protocol as p; print(*p.hub.client.OUR_ENGINE)"
    printed = subprocess.check_output([sys.executable, "-P", "-c", script], text=True)
    assert printed == f"{sys.executable} hub\n"


def test_the_game_is_sent_from_its_last_capture():
    game = Game(fen="W:W32,K50:B19,K1")
    game.play("32-28")
    assert position_line(game).endswith(' moves="32-28"')
    game = Game()
    for move in ("32-28", "19-23", "28x19", "14x23"):
        game.play(move)
    after_capture = f"pos pos=W{game.position.cells}"
    assert position_line(game) == after_capture
    game.play("37-32")
    assert position_line(game) == f'{after_capture} moves="37-32"'


def test_limits_are_written_without_exponents():
    limit = Limit(nodes=1e6, move_time=5e-5, time=100, increment=0.5, moves=40)
    lines = ["level nodes=1000000", "level move-time=0.00005", "level moves=40 time=100 inc=0.5"]
    assert level_lines(limit) == lines


def test_the_decision_carries_the_line_of_its_own_move():
    infos = ["info depth=5 score=0.3 pv=32-28", "info depth=5 multipv=2 score=0.1 pv=33-29", "info nodes=9"]
    assert read_decision("done move=32-28", infos, Position.start()).info.score == Score(0.3)
    assert read_decision("done move=31-26", infos, Position.start()).info.score is None
