import os

import pytest

from tests.support.commands import run

pytestmark = [pytest.mark.lowest, pytest.mark.windows]

NAME = "Шашки-ğ"


@pytest.fixture
def code_page():
    return os.environ | {"PYTHONIOENCODING": "cp1252"}


@pytest.mark.parametrize("arguments", [[NAME], ["perft", "--variant", NAME], ["pdn", "check", NAME]])
def test_piped_errors_are_utf_8(arguments, code_page):
    assert NAME in run(*arguments, env=code_page).stderr


def test_piped_output_is_utf_8(tmp_path, code_page):
    code_page["CROWNHEAD_HOME"] = str(tmp_path / NAME)
    assert (
        NAME in run("tables", "build", "--variant=russian", "--pieces=2", "--dry-run", env=code_page).stdout
    )
