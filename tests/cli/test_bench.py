import json

from crownhead.engine.rules import FIRST_FIVE
from tests.support.commands import run


def test_text_and_json_give_one_signature():
    result = json.loads(run("bench", "--depth", 6, "--json").stdout)
    assert list(result["variants"]) == [variant.name for variant in FIRST_FIVE]
    assert result["signature"] == result["nodes"] == sum(v["nodes"] for v in result["variants"].values())
    assert min(each["nps"] for each in [result, *result["variants"].values()]) > 0
    assert f"Signature {result['signature']}, " in run("bench", "--depth", 6).stdout


def test_one_variant_on_two_threads():
    result = json.loads(run("bench", "--depth", 6, "--variant", "english", "--threads", 2, "--json").stdout)
    assert list(result["variants"]) == ["american"]
