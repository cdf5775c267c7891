import os
import re
import signal
import subprocess
import sys

import pexpect
import pytest

from crownhead.engine import VARIANTS, get_variant
from crownhead.engine.rules import FIRST_FIVE
from crownhead.gui_adapters.saving.store import Store
from tests.gui_adapters.support import SHARED_END, TAKE_THE_MOST, WIN_IN_ONE, save_game
from tests.gui_adapters.terminal.typist import ask, engine, piped
from tests.support.commands import CROWNHEAD, run

pytestmark = [pytest.mark.filterwarnings("ignore:.*use of forkpty.*:DeprecationWarning"), pytest.mark.windows]


def first_move(said):
    """The first move of those listed, word for word, or None if this is no such list."""
    path = re.search(r"(?:moves?|captures?): ([^;.]*)", said)
    return path and path[1]


def test_a_whole_game_through_a_pipe_that_stays_open():
    command = [*CROWNHEAD, "play", "--text", "--depth", "4"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as game:
        for said in game.stdout:
            if "Game over" in said:
                break
            if line := "moves" if "Your turn" in said else first_move(said):
                print(line, file=game.stdin, flush=True)
        assert "The computer wins" in said
        assert "American, custom: 0 wins, 0 draws, 1 loss." in game.communicate("score\n")[0]


@pytest.mark.parametrize("variant", [*FIRST_FIVE, get_variant("frisian")], ids=lambda variant: variant.name)
def test_a_whole_game_can_be_played_from_what_is_said(spawn, variant):
    ours = variant is VARIANTS[0]
    child = spawn("--variant", variant.name, *(("--level", "hard") if ours else engine()))
    child.expect_exact("Your turn.\r\n> ")
    said = transcript = ""
    while "Game over" not in said:
        said = ask(child, first_move(ask(child, "moves")))
        assert re.search("(moves|jumps) ", said)
        transcript += said
    assert re.search(rf"{variant.title}, {'hard' if ours else 'other engine'}: .*\b1 ", ask(child, "score"))
    assert not re.search("[\x1b\x08]|\r(?!\n)", transcript)


def test_undo_and_quit_act_while_the_engine_thinks(spawn):
    child = spawn(*engine("slow", delay=600))
    child.expect_exact("> ")
    child.sendline("11-15")
    child.expect_exact("The computer is thinking.")
    assert "Took back 11 to 15. Your turn." in ask(child, "undo")
    child.sendline("9-13")
    child.sendline("quit")
    child.expect_exact("Goodbye.")


@pytest.mark.parametrize("key", ["c", "d"])
def test_control_keys_leave_quietly(spawn, key):
    child = spawn("--two-players")
    child.expect_exact("> ")
    child.sendcontrol(key)
    child.expect(pexpect.EOF)
    assert child.before.split()[-1] == "Goodbye." and "Traceback" not in child.before


def test_a_killed_game_resumes(spawn):
    child = spawn("--two-players", "--variant", "russian")
    child.expect_exact("> ")
    ask(child, "c3-d4")
    child.kill(signal.SIGKILL)
    assert "Resumed. Move 1: White moves c3 to d4. Black's turn." in piped("")


def test_every_command_answers_through_a_pipe():
    said = piped(
        "11-15; history; pieces; moves; hint; board; rules; undo; resign; score; help look; quit; 9-13",
        *engine(),
    )
    for words in (
        "Black moves 11 to 15. The computer is thinking.\nWhite moves ",
        "Move 1: Black moves 11 to 15.\nMove 1: White moves ",
        "Black has 12 men on 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12 and 15.",
        "Hint: ",
        "  b   b   b   b        4   3   2   1\n",
        "Capturing: ",
        "Took back 11 to 15, and the reply. Your turn.",
        "Game over. The computer wins: Black resigned.",
        "American, other engine: 0 wins, 0 draws, 1 loss.",
        "pieces: say where",
    ):
        assert words in said
    assert said.endswith("for game files.\nGoodbye.\n")
    assert said.isascii() and "> " not in said


def test_the_board_can_be_drawn_after_every_move():
    said = piped("board on; c3-d4; board off; f6-e5", "--two-players", "--variant", "russian")
    assert said.count("    a b c d e f g h") == 2
    assert " 4    .   w   .   .\n" in said


@pytest.mark.parametrize(
    ("where", "line", "answer"),
    [
        (TAKE_THE_MOST, "45x34", "45x34 is illegal: you must take the most pieces."),
        (TAKE_THE_MOST, "1-99", "the International board has no square 99."),
        (TAKE_THE_MOST, "\x1b[2Jhello", "'\\x1b[2Jhello' is not a move"),
        (TAKE_THE_MOST, "1" * 50_000, "is not a move"),
        (TAKE_THE_MOST, "new chess", "'chess' is not a choice for a new game"),
        (TAKE_THE_MOST, "new depth 0", "The depth must be a whole number from 1 to 60."),
        (TAKE_THE_MOST, "new time nan", "The thinking time must be from"),
        (TAKE_THE_MOST, "new skill 21", "The skill must be a whole number from 1 to 20."),
        (TAKE_THE_MOST, "new clock soon", "'soon' is no clock"),
        (TAKE_THE_MOST, "square 51", "The International board has no square '51'"),
        (TAKE_THE_MOST, "row 11", "rows run from 1 to 10."),
        (TAKE_THE_MOST, "open " + "x" * 400, "No game was opened."),
        (TAKE_THE_MOST, "save", "This game has no file yet"),
        (TAKE_THE_MOST, "fen junk", "FEN 'junk' must start with the side to move"),
        (TAKE_THE_MOST, "comment " + "long " * 300, "too long for one line"),
        (SHARED_END, "h4 to a8, taking a1", "Those are not the pieces that it takes"),
        (SHARED_END, "h4xa8", "h4xa8 is ambiguous: write h4xe4xe8xa8 or h4xc4xc8xa8."),
    ],
    ids=range(17),
)
def test_bad_input_is_explained_and_changes_nothing(home, where, line, answer):
    save_game(home, *where, two_players=True)
    *_, said, history, _ = piped(f"{line}; history").splitlines()
    assert answer in said
    assert history == "No move has been played."


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_moves_from_a_file_that_windows_saved(encoding):
    moves = "11-15\r\n\r\n22-18\r\n".encode(encoding)
    result = subprocess.run([*CROWNHEAD, "play", "--text", "--two-players"], input=moves, capture_output=True)
    assert result.stdout.count(b" moves ") == 2 and b"not a move" not in result.stdout


@pytest.mark.parametrize(("answers", "left"), [("", False), ("no", False), ("c3-d4; yes", True)])
@pytest.mark.parametrize("how", ["flag", "command"])
def test_leaving_an_unfinished_game_asks_first(home, how, answers, left):
    piped("11-15", "--two-players")
    said = piped(answers, "--variant", "russian") if how == "flag" else piped(f"new russian; {answers}")
    assert "Leave the unfinished American game? It will not count as a loss." in said
    saved = Store(home, print)
    assert (saved.saved_record().game.variant.name, saved.scores) == ("russian" if left else "american", {})


def test_new_takes_every_choice_and_remembers_it():
    assert "You play White against the computer (depth 3)" in piped(
        "new turkish depth 3 white official", *engine()
    )
    assert "New game. Turkish draughts. You play White against the computer (0.5 s a move)" in piped(
        "new time 0,5", *engine()
    )


def test_scores_are_reset_only_on_yes(home):
    save_game(home, *WIN_IN_ONE)
    said = piped("14x23; score reset; no; score; score reset; yes; score", *engine())
    assert said.count("1 win, 0 draws, 0 losses") == 1
    assert said.endswith("No game against the computer has been finished yet.\nGoodbye.\n")


def test_a_newer_file_is_announced(home):
    (home / "play.json").write_text('{"version": 99}')
    assert "Warning: The saved file comes from a newer Crownhead. It has been kept as" in piped("", *engine())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--engine", "no-such-engine"), "cannot start no-such-engine"),
        ((*engine("international-only"), "--variant", "russian"), "Mock does not play Russian"),
        (("--two-players", "--level", "hard"), "a two-player game takes no level"),
        (("--depth", "3", "--level", "hard"), "only one of"),
        (("--depth", "0"), "from 1 to 60"),
    ],
)
def test_bad_flags_are_named(flags, message):
    result = run("play", "--text", *flags)
    assert result.returncode and message in result.stderr and "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a window needs no DISPLAY")
def test_without_a_display_the_terminal_is_offered():
    result = run("play", env={name: value for name, value in os.environ.items() if name != "DISPLAY"})
    assert result.returncode == 1
    assert "desktop session" in result.stderr and "crownhead play --text" in result.stderr


def test_without_tk_the_way_to_get_it_is_given_and_the_terminal_works(tmp_path):
    (tmp_path / "tkinter.py").write_text("raise ImportError")
    without = os.environ | {"PYTHONPATH": str(tmp_path)}
    message = run("play", env=without).stderr
    assert "apt install python3-tk" in message and "crownhead play --text" in message
    assert "Black moves 11 to 15" in run("play", "--text", "--two-players", stdin="11-15", env=without).stdout
