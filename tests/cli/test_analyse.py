import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest

from crownhead.engine import Limit
from crownhead.lab import review_game
from crownhead.protocol import parse_pdn, read_pdn
from tests.support.commands import CROWNHEAD, run
from tests.support.mock_engine import mock_command

GOOD = '[White "Crownhead"]\n1. 32-28 {mine} 17-21 *\n\n'
BAD = '[GameType "20"]\n1. 32-23 {kept} *\n\n'
# 33-29 gives a man to 24x33, and no White man can take back.
BLUNDER = '[GameType "20"]\n[FEN "W:W27,32,33,37,47:B3,4,18,19,24"]\n1. 33-29 24x33 *\n'


def mock(*faults, **options):
    return ["--engine", shlex.join(mock_command(*faults, **options))]


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.pdn"
    path.write_text(GOOD + BAD + GOOD)
    return path


@pytest.mark.lowest
@pytest.mark.windows
def test_our_engine_finds_a_blunder(tmp_path):
    page = tmp_path / "page.html"
    result = run("analyse", "-", "--depth", 6, "--html", page, stdin=BLUNDER, timeout=280)
    [game] = parse_pdn(result.stdout)
    assert [step.strength in ("?", "??") for step in game.moves] == [True, False]
    assert game.moves[0].variations[0].moves[0].move != game.moves[0].move
    assert result.returncode == 0 and "Black: no mistakes." in result.stderr
    assert page.read_text(encoding="utf-8").count('class="board"') == 1


def test_our_engine_gives_the_best_lines_in_order():
    result = run("analyse", "--fen", "W:W33,39,50:B1,18,19", "--depth", 6, "--lines", 2, timeout=280)
    lines = re.findall(r"^([-+]\S+) \(depth 6\)\n    1\. (\S+)", result.stdout, re.MULTILINE)
    (best_score, best), (second_score, second) = lines
    assert best != second and float(best_score) >= float(second_score)


def test_a_finished_position_needs_no_search():
    result = run("analyse", "--fen", "B:Wa1:B", "--variant", "russian", *mock("crash"))
    assert (result.returncode, result.stdout.splitlines()[-1]) == (0, "White wins: Black has no pieces left.")


def test_every_game_is_reviewed_or_copied(games):
    out = games.with_name("out.pdn")
    result = run("analyse", games, "-o", out, "--html", *mock())
    first, bad, last = read_pdn(out)
    assert (result.returncode, first) == (1, last)
    assert re.fullmatch(r"\[%eval 0.00\] (\[%.*\] )+mine", first.moves[0].comment)
    assert bad.error and BAD in out.read_text()
    assert games.with_suffix(".html").read_text(encoding="utf-8").count("<article") == 2


def test_one_game_can_be_chosen(games):
    result = run("analyse", games, "--game", 3, *mock())
    assert (result.returncode, len(list(parse_pdn(result.stdout)))) == (0, 1)
    assert "the file ends with game 3" in run("analyse", games, "--game", 4, *mock()).stderr


def test_finished_games_are_saved_when_the_engine_dies(games):
    out = games.with_name("out.pdn")
    result = run("analyse", games, "-o", out, *mock("crash", after=4))
    assert (result.returncode, len(list(read_pdn(out)))) == (1, 2)
    assert "out of cheese" in result.stderr and "LEFT OUT" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "give a PDN file"),
        (["--html", "games.pdn"], "put the PDN file before --html"),
        (["games.pdn", "--html", "games.pdn", "--force"], "is also an input"),
        (["games.pdn", "-o", "games.pdn", "--force"], "is also an input"),
        (["games.pdn", "-o", "same", "--html", "same"], "a file of its own"),
        (["games.pdn", "--fen", "W:W31:B1"], "--fen goes without a file"),
        (["--fen", "W:Wc3:Bd6"], "name one with --variant"),
        (["--fen", "W:W31,31:B1"], "square 31 twice"),
        (["--fen", "W:W31:B1", "--move-time", "nan"], "not a finite number"),
    ],
)
def test_refusals_leave_the_folder_as_it_was(games, arguments, words):
    result = run("analyse", *arguments, cwd=games.parent)
    assert result.returncode and words in result.stderr and "Traceback" not in result.stderr
    assert (list(games.parent.iterdir()), games.read_text()) == ([games], GOOD + BAD + GOOD)


def test_a_review_as_json_and_from_python_agree():
    result = run("analyse", "-", "--depth", 6, "--lines", 3, "--json", stdin=BLUNDER + BAD, timeout=280)
    game, bad = map(json.loads, result.stdout.splitlines())
    blunder, forced = game["moves"]
    assert (blunder["move"], blunder["refutation"][0], forced["grade"]) == ("33-29", "24x33", None)
    assert (
        len(blunder["lines"]) == 3 and game["accuracy"]["white"] < 0.3 and game["accuracy"]["black"] is None
    )
    assert (result.returncode, bad["game"], bad["moves"]) == (1, 2, []) and "32-23" in bad["error"]
    move = review_game(next(parse_pdn(BLUNDER)), limit=Limit(depth=6), lines=3)[0]
    assert (move.grade, move.after.men, round(move.loss, 3)) == (
        blunder["grade"],
        blunder["score"],
        blunder["loss"],
    )


def test_several_lines_become_variations_and_a_second_review_adds_nothing():
    once = run("analyse", "-", "--depth", 4, "--lines", 3, stdin=BLUNDER, timeout=280).stdout
    step = next(parse_pdn(once)).moves[0]
    assert len(step.variations) >= 3 and "Refuted by 24x33" in step.comment
    assert run("analyse", "-", "--depth", 4, "--lines", 3, "--again", stdin=once, timeout=280).stdout == once

    kept = run("analyse", "-", *mock("crash"), stdin=once)
    assert (kept.returncode, kept.stdout) == (0, once) and "depth 4 is kept: --again" in kept.stderr
    [replaced] = parse_pdn(run("analyse", "-", "--again", *mock(), stdin=once).stdout)
    assert "depth 4" not in replaced.tags["Annotator"] and len(replaced.moves[0].variations) == 1


def test_only_a_casual_game_is_judged_by_the_casual_draws():
    game = '[GameType "20"]\n[FEN "W:WK23:BK46,19"]\n1. 23x5 *\n'
    result = run("analyse", "-", "--depth", 6, stdin=f'{game}[DrawRules "casual"]\n{game}', timeout=280)
    official, casual = (each.moves[0].comment for each in parse_pdn(result.stdout))
    assert official.startswith("[%verdict White wins in 2 plies]") and casual.startswith("[%verdict Draw]")


@pytest.mark.parametrize(
    "flags", [["analyse", "--html", *mock()], ["pdn", "convert"]], ids=["analyse", "convert"]
)
def test_remarks_are_kept_and_control_characters_are_not(tmp_path, flags):
    codes = "\x1b]0;TITLE\x07\x9b31m"
    text = f'% from the club\n[White "A{codes}"]\n1. 32-28 {{{codes}}} % my remark{codes}\n19-23 *\n\n'
    path = tmp_path / "games.pdn"
    path.write_text(text + text.replace("19-23", f"19-33{codes}"), encoding="utf-8")
    name, *options = flags
    result = run(name, path, *options) if name == "analyse" else run(*flags, path)
    pages = [page.read_text(encoding="utf-8") for page in tmp_path.glob("*.html")]
    assert len(pages) == (name == "analyse")
    assert not re.search("[\x07\x1b\x9b]", "".join([result.stdout, result.stderr, *pages]))
    for output, games in [(result.stdout, 2), *((page, 1) for page in pages)]:
        assert (output.count("from the club"), output.count("my remark")) == (games, games)


def stop_in_the_second_game(folder, stop, **options):
    """The command's arguments, after a run that `stop` has ended. Each game takes three searches."""
    (folder / "two.pdn").write_text(GOOD + GOOD.replace("17-21", "18-22"))
    engine = mock("stall", after=4, log=folder / "log")
    arguments = ["analyse", "two.pdn", "-o", "out.pdn", "--html", *engine]
    with subprocess.Popen([*CROWNHEAD, *arguments], cwd=folder, **options) as process:
        try:
            while not (folder / "out.pdn").exists():
                assert process.poll() is None
                time.sleep(0.02)
            stop(process)
            process.wait(60)
        finally:
            process.kill()
    assert [str(game) for game in read_pdn(folder / "out.pdn")] == ["1. 32-28 17-21 *"]
    return arguments


@pytest.mark.windows
def test_the_same_command_resumes_after_a_kill(tmp_path):
    arguments = stop_in_the_second_game(tmp_path, subprocess.Popen.kill)
    first = (tmp_path / "out.pdn").read_text()
    result = run(*arguments, cwd=tmp_path)
    assert result.returncode == 0 and "earlier run" in result.stderr.splitlines()[0]
    assert (tmp_path / "log").read_text().rpartition("\nhub\n")[2].count("\ngo") == 3
    assert len(list(read_pdn(tmp_path / "out.pdn"))) == 2 and (tmp_path / "out.pdn").read_text().startswith(
        first
    )
    assert (tmp_path / "two.html").read_text(encoding="utf-8").count("<article") == 2
    assert "out.pdn exists" in run(*arguments, cwd=tmp_path).stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_closing_terminal_leaves_the_page_too_and_edited_output_is_not_replaced(tmp_path):
    terminal, device = os.openpty()

    def hang_up(process):
        os.close(terminal)
        process.send_signal(signal.SIGHUP)

    arguments = stop_in_the_second_game(tmp_path, hang_up, stdout=device, stderr=device)
    os.close(device)
    assert (tmp_path / "two.html").read_text(encoding="utf-8").count("<article") == 1
    out = tmp_path / "out.pdn"
    written = out.read_bytes()
    out.write_bytes(written + b"% mine")
    assert "out.pdn exists" in run(*arguments, cwd=tmp_path).stderr
    out.write_bytes(written)
    assert run(*arguments, cwd=tmp_path).returncode == 0


def test_a_data_folder_that_cannot_be_written_costs_only_the_resuming(games):
    result = run("analyse", games, "--game", 1, *mock(), env=os.environ | {"CROWNHEAD_HOME": str(games)})
    assert (result.returncode, result.stderr.count("cannot be resumed")) == (0, 1) and "mine" in result.stdout


def test_ranges_of_games_are_taken_from_each_file(tmp_path):
    long, short = tmp_path / "long.pdn", tmp_path / "short.pdn"
    long.write_text(GOOD * 6)
    short.write_text(GOOD * 2)
    result = run("analyse", short, long, "--games", "5-,1, 3-3", "--json", *mock())
    places = [(game["file"], game["game"]) for game in map(json.loads, result.stdout.splitlines())]
    assert places == [(str(short), 1), *((str(long), number) for number in (1, 3, 5, 6))]
    assert result.returncode == 0 and "short.pdn: warning: the file ends with game 2" in result.stderr


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--games 3-2", "3-2 holds no game"),
        ("--games 1,,2", "is no number or range"),
        ("{other} --html", "--html needs a file name"),
        ("{other} --out {other} --force", "is also an input"),
        ("--html {other} --force", "put the PDN files before --html"),
        ("--forever", "--forever needs --fen"),
    ],
)
def test_flags_that_do_not_fit_the_files_are_refused(games, flags, reason):
    (other := games.with_name("other.pdn")).write_text(GOOD)
    result = run("analyse", games, *(word.format(other=other) for word in flags.split()))
    assert (result.returncode, other.read_text()) == (2, GOOD) and reason in result.stderr


def test_a_review_of_several_files_resumes(tmp_path):
    files, out = [tmp_path / "a.pdn", tmp_path / "b.pdn"], tmp_path / "out.pdn"
    files[0].write_text(GOOD)
    files[1].write_text(GOOD.replace("17-21", "18-22"))
    command = ["analyse", *files, "--out", out, *mock("crash", after=4)]
    assert re.search(r"after .*a\.pdn: game 1: error", run(*command).stderr)
    resumed = run(*command)
    assert (resumed.returncode, resumed.stderr.count("Reviewed in an earlier run.")) == (0, 1)
    assert [str(game.moves[1]) for game in read_pdn(out)] == ["17-21", "18-22"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_position_is_thought_about_until_ctrl_c():
    flags = ["--fen", "W:W31-50:B1-20", "--forever", "--lines", "4", "--table-size", "16", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*CROWNHEAD, "analyse", *flags], text=True, **pipes) as process:
        assert any(line.startswith("depth ") for line in process.stderr)
        process.send_signal(signal.SIGINT)
        lines = json.loads(process.communicate(timeout=60)[0])["lines"]
    assert process.returncode == 0 and len({line["move"] for line in lines}) == len(lines) >= 3
