import json
from pathlib import Path

import pytest

from anaphora.formats.detection import detect
from anaphora.formats.inputs import parse


@pytest.mark.parametrize(
    "text", ["(S)he left.", "(A (very) short note)", "# A heading\n\n1 cup", "[1] See above", "{sic}"]
)
def test_prose_is_not_taken_for_a_format(text):
    assert detect(text, Path("-")) == "text"


def test_a_json_list_reads_as_its_records():
    text = json.dumps([{"text": "a", "id": 1}, {"text": "b"}], indent=2)
    assert [result.text for result in parse(text, Path("-"), entities=False)] == ["a", "b"]
