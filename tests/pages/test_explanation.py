from trees import CAR, penn

import anaphora


def test_choosing_a_move_traces_it_in_the_tree(page, view, phone):
    view(anaphora.resolve(penn(*CAR), "hobbs").explain().to_html())
    card = page.locator(".account").nth(1)
    card.get_by_role("button", name="Step 2").click()
    assert card.locator(".traced text").all_text_contents() == ["S1", "VP", "NP2"]
    assert phone()
