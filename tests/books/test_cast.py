import pytest

from anaphora import Document, Entity, Mention, Resolution
from anaphora.books.cast import characters_of


@pytest.mark.parametrize(
    ("name", "is_named", "pronouns", "type"),
    [
        ("Herbert and I", False, "", "group"),
        ("the Bennets", True, "they their he", "group"),
        ("us all", False, "we you you", "group"),
        ("Sam", True, "they them", "person"),
        ("a vain and silly father", False, "he", "person"),
        ("the Admiral", True, "I he we", "person"),
    ],
)
def test_several_people_are_no_person(name, is_named, pronouns, type):
    mentions = tuple(Mention(0, 1, text) for text in [name, *pronouns.split()])
    entity = Entity(0, name, "person", mentions, (name,) if is_named else ())
    result = Resolution(Document("x"), (entity,))
    assert [kind for kind in ("person", "group", "all") if characters_of(result, kind)] == [type, "all"]
