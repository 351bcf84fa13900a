import pytest
from msgspec.structs import astuple
from stories import story

from anaphora import AnaphoraError, Document, Entity, Mention, Resolution


def test_who_is_only_talked_about_does_not_appear():
    network = story().network()
    assert [(node.name, node.count, node.quotations) for node in network.nodes] == [
        ("Zoë", 3, 2),
        ("Tom", 3, 1),
        ("Ann", 2, 0),
    ]
    assert [astuple(edge) for edge in network.edges] == [(0, 1, 4, 2, 1), (1, 2, 1, 0, 0)]


def test_top_keeps_the_edges_among_the_most_mentioned():
    assert [(edge.source, edge.target) for edge in story().network(top=2).edges] == [(0, 1)]


def test_a_text_without_paragraphs_does_not_join_everyone():
    text = "Ann" + " ran" * 1000 + " Bob Cy"
    starts = {name: text.index(name) for name in ("Ann", "Bob", "Cy")}
    entities = tuple(
        Entity(id, name, "person", (Mention(start, start + len(name), name),), (name,))
        for id, (name, start) in enumerate(starts.items())
    )
    [edge] = Resolution(Document(text), entities).network().edges
    assert (edge.source, edge.target) == (1, 2)


@pytest.mark.parametrize("method", ["cast", "network"])
def test_a_bad_choice_is_named(method):
    with pytest.raises(AnaphoraError, match="unknown type 'people': choose from person"):
        getattr(story(), method)("people")
    with pytest.raises(AnaphoraError, match="top cannot be -1"):
        getattr(story(), method)(top=-1)
