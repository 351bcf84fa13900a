import pytest

import anaphora


def speakers(*paragraphs):
    return [quotation.speaker for quotation in anaphora.resolve("\n\n".join(paragraphs)).quotations]


def test_turns_alternate_through_a_long_exchange():
    lines = ['"Is it far?"', '"It is a mile."'] * 10
    assert speakers('"Hello," said Tom.', '"Hello," said Agnes.', *lines) == ["Tom", "Agnes"] * 11


def test_later_tags_settle_earlier_lines():
    lines = '"Is it far?"', '"It is a mile."', '"Then we can walk," said Tom.', '"We can," said Agnes.'
    assert speakers(*lines) == ["Tom", "Agnes"] * 2


def test_whoever_is_called_answers():
    lines = (
        '"It is late," said Tom.',
        '"So it is," said Agnes.',
        '"Are you tired, Ruth?" asked Tom.',
        '"A little."',
    )
    assert speakers("Ruth sat by the fire with Tom and Agnes.", *lines)[-1] == "Ruth"


def test_a_speech_that_is_left_open_goes_on():
    lines = (
        '"Tell me," said Agnes.',
        '"Well," said Tom, "it began in May.',
        '"Then the rains came."',
        '"Did they?"',
    )
    assert speakers(*lines) == ["Agnes", "Tom", "Tom", "Tom", "Agnes"]


def test_one_who_is_quoted_in_a_report_keeps_the_floor():
    lines = (
        "The council closed the bridge on Monday.",
        '"We had no choice," said Maria Lopez, the city engineer.',
        '"The cracks are getting wider every week."',
    )
    assert speakers(*lines) == ["Maria Lopez"] * 2


@pytest.mark.parametrize("tag", ["said Tom's voice", "was Tom's reply", "Tom said, looking up"])
def test_less_usual_tags(tag):
    assert speakers("Agnes knocked, and Ruth waited.", f'"Who is there?" {tag}.') == ["Tom"]


def test_the_addressee_is_whoever_is_told_or_called():
    text = '"Sit down," said Tom to Ruth.\n\n"Thank you," said Ruth.\n\n"Agnes, bring the tea," said Tom.\n\n'
    result = anaphora.resolve(text + '"At once," said Agnes.')
    hearers = [result.entities[quotation.addressee].name for quotation in result.quotations]
    assert hearers == ["Ruth", "Tom", "Agnes", "Tom"]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("'I am sick o' this town,' said Tom.", "'I am sick o' this town,'"),
        ("‘The boys’ hats are wet,’ said Tom.", "‘The boys’ hats are wet,’"),
        ("Tom said 'I like cats' twice.", "'I like cats'"),
    ],
)
def test_an_apostrophe_closes_no_quotation(text, quoted):
    assert [text[quotation.start : quotation.end] for quotation in anaphora.resolve(text).quotations] == [
        quoted
    ]
