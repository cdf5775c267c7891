import re

import pytest
from hypothesis import given

from crownhead.engine import VARIANTS
from crownhead.gui_adapters.terminal import board_words
from crownhead.gui_adapters.terminal.spoken_moves import as_written
from crownhead.gui_adapters.words import wording
from crownhead.protocol import read_pdn
from tests.gui_adapters.terminal.typist import ask, piped
from tests.support.strategies import positions

pytestmark = pytest.mark.filterwarnings("ignore:.*use of forkpty.*:DeprecationWarning")

FIRST = '[White "Anna"][Black "Bert"][GameType "20"]\r\n1. 32-28 {Old note} 19-23 (18-22 {Sharp}) *\r\n\r\n'
SECOND = '[Black "Cleo"][White "Dirk"][GameType "21"]\r\n1. 11-15   22-18 2. 15x22 25x18 3. 8-11 18-15 *\r\n'


@pytest.fixture
def club(tmp_path):
    path = tmp_path / "club night 2.pdn"
    path.write_bytes((FIRST + SECOND).encode())
    return path


@given(positions())
def test_every_move_is_understood_as_it_is_said(position):
    for move in position.legal_moves()[:8]:
        for said in (f"Hint: {wording.move_path(position, move)}.", wording.move_made(position, move)):
            assert position.parse_move(as_written(position, said)) == move


@pytest.mark.parametrize("variant", [each for each in VARIANTS if not each.algebraic], ids=repr)
def test_the_numbering_leads_to_the_squares_that_touch(variant):
    numbers = re.findall(r"(\d) and (\d) higher", " ".join(board_words.numbering(variant)))
    rows = board_words.rows(variant)
    assert rows[0][0] == 1
    for index, row in enumerate(rows[:-1]):
        for square in row:
            told = {square + int(step) for step in numbers[index % 2]} & set(rows[index + 1])
            assert told == {near for near in board_words.neighbours(variant, square) if near > square}


def test_questions_about_the_board_are_answered():
    said = piped("9 to 13; square 14; row 4; moves 22; last; status; fen; numbering", "--two-players")
    assert said.splitlines()[2:9] == [
        "Black moves 9 to 13. White's turn.",
        "Square 14: empty. Row 4. Next to it: 9 empty; 10 black man; 17 empty; 18 empty.",
        "Row 4: 13 black man; 14 empty; 15 empty; 16 empty.",
        "The white man on 22 has 2 moves: 22 to 17; 22 to 18.",
        "Move 1: Black moves 9 to 13.",
        "American draughts. Black has 12 pieces. White has 12 pieces. "
        "Move 1: Black moves 9 to 13. White's turn.",
        "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,12,13",
    ]
    assert "Black starts from row 1" in said


@pytest.mark.windows
def test_a_collection_is_opened_added_to_and_saved(club):
    said = piped(
        f"open {club}; games cleo; game 1; next; comment Très bien; mark !; next; variation; 37 to 32; save",
        "--two-players",
    )
    assert "1: Anna against Bert.\n2: Cleo against Dirk." in said and "1 found.\n2: Cleo" in said
    assert "Move 1: Black moves 18 to 22. In a variation. Sharp" in said
    assert club.read_bytes().endswith(SECOND.encode())
    opening, reply = next(read_pdn(club)).moves
    assert (opening.comment, opening.strength) == ("Old note Très bien", "!")
    assert len(reply.variations[0].moves) == 2
    assert "Opened Cleo against Dirk, American." in piped(f'open "{club}" 2')


def test_a_file_on_the_command_line_is_listed(club):
    assert "2 games in club night 2.pdn.\n1: Anna against Bert." in piped("", str(club))


@pytest.mark.parametrize(("answer", "games"), [("no", 2), ("yes", 3), ("replace", 1)])
def test_saving_over_a_collection_asks(club, answer, games):
    assert "would lose 2 games. Type yes, no or replace." in piped(f"save {club}; {answer}", "--two-players")
    assert len(list(read_pdn(club))) == games


def test_an_unsaved_study_comes_back_and_the_game_has_waited(club):
    assert "It will be back next time." in piped(f"9-13; open {club} 1; comment Mine", "--two-players")
    said = piped("comment; close; save; last")
    assert "\nMine\n" in said and said.endswith("Move 1: Black moves 9 to 13.\nGoodbye.\n")
    assert next(read_pdn(club)).comment == "Mine"


def test_analysis_and_review_are_read_out_and_a_mistake_can_be_retried(club):
    said = piped(f"open {club} 2; goto 2; analyse 0.05; last; review 6; retry; solution; close")
    assert re.search(r"Best moves at depth \d+, scored in men for White: 2\d to \d+, taking 22: ", said)
    assert "\nMove 2: Black jumps 15 to 22, taking 18.\n" in said
    assert "Review finished." in said and "Find a better move." in said


def test_a_problem_is_played_against_the_engine_and_its_solution_is_said(tmp_path):
    path = tmp_path / "problem.pdn"
    path.write_text('[GameType "21"][FEN "B:W18:B14"][Result "1-0"] 1. 14x23 1-0')
    said = piped(f"open {path}; solution")
    assert "Black to move and win." in said and "Solution: Black 14 to 23, taking 18." in said


def test_a_position_is_set_up_and_played_from():
    said = piped("fen W:W18,30:B5; new here two; 18 to 14; fen", "--two-players")
    assert "New game." in said and said.endswith("B:W14,30:B5\nGoodbye.\n")


def test_the_clock_and_a_draw_offer():
    said = piped("new two clock 5+3; time; 9-13; draw; no; draw; yes", "--two-players")
    assert "5 minutes each, plus 3 seconds a move." in said and "Black has 5 minutes. White has 5" in said
    assert "The draw is declined." in said and "Game over. Draw: both sides agreed." in said


def test_a_flag_falls_at_the_prompt(spawn):
    child = spawn("--two-players")
    child.expect_exact("> ")
    ask(child, "new clock 0.01")
    child.sendline("9 to 13")
    child.expect_exact("White ran out of time.\r\n> ")


def test_enter_cuts_a_long_analysis_short(spawn):
    child = spawn("--two-players")
    child.expect_exact("> ")
    child.sendline("analyse 3000")
    child.expect_exact("Press Enter to stop waiting.")
    child.sendline("")
    child.expect("Best moves|No line yet")
    child.sendline("9 to 13")
    child.sendline("history")
    child.expect_exact("Move 1: Black moves 9 to 13.")


def test_a_run_of_losses_suggests_a_step_down():
    said = piped("; ".join(["new skill 7; resign"] * 3) + "; new suggested; levels")
    assert 'in a row: try Skill 6.\nType "new suggested"' in said
    assert "against the computer (skill 6)" in said and "Skill 20, master: " in said
