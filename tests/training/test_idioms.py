import gzip

from anaphora.training.idioms import idiom_table


def test_a_frame_is_kept_if_only_pronouns_fill_it():
    text = """Sue did her best. They did their best. The best was last, and the best won. All want the best.
        Tom sold his car. Bo sold the car. He, as it were, slept. So it ran on. So Bo ran on. So we ran on."""
    lines = gzip.decompress(idiom_table([text] * 8)).decode().splitlines()
    possessive, it = (line.split()[1:] for line in lines)
    assert possessive == ["did+_'s+best"]
    assert "as+_+were" in it
    assert not [frame for frame in it if "ran" in frame]
