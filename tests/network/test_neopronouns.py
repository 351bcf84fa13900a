import pytest

from anaphora.network.neopronouns import stand_ins


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rowan left . Xe took xyr van , and I thanked xem .", ["She", "her", "her"]),
        ("Ey said that the van was eirs , so I paid em .", ["She", "hers", "her"]),
        ("I baked cakes and ate em .", []),
        ("The lamp holds Xe gas , says EY .", []),
        ("Ze Roberto scored .", []),
    ],
)
def test_only_a_pronoun_is_read_as_one(text, expected):
    assert list(stand_ins(text.split()).values()) == expected
