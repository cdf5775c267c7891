import sys

from crownhead.gui_adapters.words.speech import Speaker
from tests.support.waiting import wait_until


def test_control_characters_and_empty_phrases_never_reach_the_back_end(spoken):
    speaker = Speaker(print)
    speaker.say(" \n", interrupt=True)
    speaker.say("White\0 wins\n.", interrupt=False)
    wait_until(lambda: spoken)
    speaker.close()
    assert spoken == [("White wins .", False)]


def test_a_back_end_that_fails_is_reported_once_and_found_again(spoken, monkeypatch):
    failures, attempts, working = [], [], sys.modules["prism"].Context

    def context():
        attempts.append(None)
        if len(attempts) < 3:
            raise RuntimeError("no voices")
        return working()

    monkeypatch.setattr(sys.modules["prism"], "Context", context)
    speaker = Speaker(failures.append)
    for words in ("one", "two", "three"):
        speaker.say(words, interrupt=False)
    wait_until(lambda: spoken)
    speaker.close()
    assert (failures, spoken) == (["No screen reader or voice answers: no voices"], [("three", False)])
