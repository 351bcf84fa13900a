from itertools import combinations

import pytest
from casts import with_cast

from anaphora.views.sociogram import MOST_NODES, sociogram_of


def meeting(count):
    names = [f"Person{letter}" for letter in "abcdefghijklmnopqrst"[:count]]
    return with_cast(f"{names[0]} came.\n\n" + " met ".join(names), [(name,) for name in names])


@pytest.mark.parametrize("count", range(3, MOST_NODES + 2))
def test_every_character_has_room_inside_the_drawing(count):
    drawing = sociogram_of(meeting(count))
    dots = list(drawing.dots.values())
    assert len(dots) == min(count, MOST_NODES) and len(drawing.ties) == len(dots) * (len(dots) - 1) / 2
    assert all(70 <= dot.x <= drawing.width - 70 and 40 <= dot.y <= drawing.height - 20 for dot in dots)
    assert all(abs(one.x - other.x) > 80 or abs(one.y - other.y) > 60 for one, other in combinations(dots, 2))


def test_two_characters_make_no_drawing():
    assert sociogram_of(meeting(2)) is None
