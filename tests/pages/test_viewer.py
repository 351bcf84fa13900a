import pytest
from casts import book, with_cast

import anaphora
from anaphora.views import html

TEXT = "John said that Bill thanked him.\n\nSue bought a van. Her brother loves it. It is raining."
HOSTILE = '<script>window.hit=1</script> Sue left </template><img src=x onerror="window.hit=1"> \x1b[31m. She ran &amp; hid.'


@pytest.fixture(scope="module")
def novel():
    return book().to_html()


def settled(page):
    """Wait out the frames in which paragraphs take their heights."""
    page.evaluate("async () => { for (let i = 0; i < 8; i++) await new Promise(requestAnimationFrame); }")


def top(locator):
    return locator.evaluate("element => element.getBoundingClientRect().top")


def click_in_place(page, locator):
    """Playwright's own click may scroll first."""
    box = locator.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settled(page)


def paragraph(page, words):
    return page.locator(".text p", has_text=words)


def current(page):
    return page.locator(".current").evaluate(
        "span => [span.textContent, span.closest('p').textContent.trim()]"
    )


def member(page, name):
    return page.locator(".cast li", has_text=name)


def test_pointing_at_a_pronoun_shows_its_antecedent_and_its_reasons_or_why_it_has_none(page, view):
    view(anaphora.resolve(TEXT).to_html())
    page.get_by_text("him", exact=True).hover()
    assert page.locator(".antecedent").inner_text() == "John"
    said = page.locator("output").inner_text()
    assert said.startswith("him → John") and "%" in said and "Bill" in said and "rewrite" in said
    page.get_by_text("It", exact=True).hover()
    assert "refers to nothing" in page.locator("output").inner_text()


def test_a_quotation_is_marked_with_its_speaker(page, view, novel):
    view(novel)
    quotation = page.locator("q").first
    assert quotation.inner_text() == "“Good day 1,”"
    label = "q => [getComputedStyle(q, '::before').display, q.dataset.by]"
    assert quotation.evaluate(label) == ["inline-block", "Bob"]
    quotation.click()
    assert page.locator("output").inner_text().strip() == "Said by Bob to Ann."


def test_a_search_finds_any_of_the_cast_by_any_of_its_names(page, view, monkeypatch):
    monkeypatch.setattr(html, "CAST", 2)
    cast = [("Ann", "she"), ("Bob", "Mr Ray"), ("Zoë",)]
    view(with_cast("Ann ran, and she fell.\n\nBob is Mr Ray.\n\nZoë slept.", cast).to_html())
    names, search = page.locator(".cast b"), page.get_by_role("searchbox")
    assert names.all_inner_texts() == ["Ann", "Bob"]
    for query, found in [("ray", ["Bob"]), ("nobody", []), ("", ["Ann", "Bob"]), ("ZOE", ["Zoë"])]:
        search.fill(query)
        assert names.all_inner_texts() == found
    search.press("Enter")
    assert page.locator(".text p:visible").all_text_contents() == ["Zoë slept."]


def test_a_filter_keeps_paragraphs_and_headings_and_marks_the_gaps(page, view):
    view(book(3).to_html())
    member(page, "Bob").get_by_role("button").click()
    assert [text.strip(" ⋯\n") for text in page.locator(".text > :visible").all_text_contents()] == [
        *("CHAPTER 1", "6 paragraphs left out", "“Good day 1,” said Bob to Ann."),
        *("CHAPTER 2", "8 paragraphs left out"),
        *("CHAPTER 3", "6 paragraphs left out", "“Good day 3,” said Bob to Ann.", "1 paragraph left out"),
    ]
    assert "2 of 23 paragraphs: those with Bob" in page.locator("output").inner_text()
    page.locator(".gap").first.click()
    assert paragraph(page, "Ann walked on day 1,").is_visible()
    page.keyboard.press("Escape")
    assert page.locator(".gap, .text > [hidden]").count() == 0


def test_a_filter_keeps_the_readers_place(page, view, novel):
    view(novel)
    page.get_by_label("Go to a chapter").select_option(label="CHAPTER 7")
    settled(page)
    page.evaluate("scrollBy(0, 100)")
    rain, speech = paragraph(page, "day 7, hour 1"), paragraph(page, "Good day 7")
    speech.locator("span").first.click()
    places = top(rain), top(speech)
    click_in_place(page, page.get_by_role("button", name="Only Bob"))
    assert not rain.is_visible() and top(speech) == pytest.approx(places[1], abs=2)

    # One who is nowhere near leaves the reader in the same chapter, and the way back is exact.
    click_in_place(page, member(page, "Zoë").get_by_role("button"))
    assert 0 < top(page.get_by_role("heading", name="CHAPTER 8")) < 700
    click_in_place(page, page.get_by_role("button", name="Show all"))
    assert (top(rain), top(speech)) == pytest.approx(places, abs=2)


def test_the_plot_jumps_to_a_place(page, view, novel):
    view(novel)
    plot = member(page, "Bob").locator("svg")
    plot.click(position={"x": 0.75 * plot.bounding_box()["width"], "y": 9})
    settled(page)
    assert current(page) == ["Bob", "“Good day 9,” said Bob to Ann."]
    assert 0 < top(page.locator(".current")) < 600


def test_the_text_stands_as_it_was_typed(page, view):
    text = "  Ann sang:\n\tla   la\n\n\n" + "Then she ran on. " * 200 + "\nThe end."
    view(with_cast(text, [("Ann", "she")]).to_html())
    assert page.locator(".text").text_content() == text
    cut = page.locator(".text").bounding_box()["height"]
    page.locator(".text").evaluate(
        "text => { text.firstChild.textContent = text.textContent; text.replaceChildren(text.firstChild); }"
    )
    settled(page)
    assert page.locator(".text").bounding_box()["height"] == pytest.approx(cut, abs=2)  # as in one piece


def test_the_keyboard_reaches_the_text_at_once_and_stops_at_its_ends(page, view):
    view(with_cast("Ann met Bob.\n\nThen she left.", [("Ann", "she"), ("Bob",)]).to_html())
    for key, mention in [
        ("Right", "Ann"),
        ("Left", "Ann"),
        ("Right", "Bob"),
        ("Right", "she"),
        ("Right", "she"),
    ]:
        page.keyboard.press(f"Arrow{key}")
        assert current(page)[0] == mention
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.className") == "text"
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    assert page.locator(".text p:visible").all_text_contents() == ["Ann met Bob.\n\n"]


def test_a_resting_pointer_leaves_the_arrow_keys_alone(page, view):
    page.set_viewport_size({"width": 1280, "height": 300})
    view(with_cast("Ann\n" * 40, [("Ann",)]).to_html())
    box = page.locator(".text span").nth(2).bounding_box()
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    for number in range(3, 9):
        page.keyboard.press("ArrowRight")
        settled(page)
        page.mouse.move(box["x"] + 10 + number % 2, box["y"] + 10)  # no hand is quite still
        assert page.locator(".current").get_attribute("data-m") == str(number)
    assert page.evaluate("scrollY") > 50
    page.locator(".text span").nth(7).hover()
    assert page.locator(".current").get_attribute("data-m") == "7"


def test_a_finger_does_it_all_on_a_phone(page, view, novel, phone):
    def tap(locator):
        if page.context.browser.browser_type.name == "chromium":
            locator.tap()
        else:  # Playwright has no finger for a stock Firefox
            locator.click()

    view(novel)
    tap(page.get_by_text("she", exact=True).first)
    assert page.locator("output").inner_text().startswith("she → Ann")
    tap(page.get_by_label("Next mention"))
    assert current(page)[0] == "Bob"
    tap(page.get_by_role("button", name="Only Bob"))
    assert page.locator(".text p:visible").count() == 6
    tap(page.get_by_role("button", name="Cast"))
    tap(member(page, "Zoë").get_by_role("button"))
    assert page.locator(".text p:visible").count() == 2 and not page.locator(".cast").is_visible()
    assert phone()


def test_a_phone_joins_wrapped_lines_and_breaks_an_endless_word(page, view, phone):
    line = "Ann walked down to the harbour in the morning and looked at all the"
    view(with_cast(f"{line}\nboats and\n\nOne\nTwo\n\n{'x' * 300}\n\n{line}\nnets", [("Ann",)]).to_html())
    assert page.locator(".text p").first.inner_text() == f"{line} boats and"
    assert "One\n" in page.locator(".text").inner_text() and phone()


def test_the_network_shows_ties_and_leads_to_their_paragraphs(page, view, novel):
    view(novel)
    page.get_by_role("button", name="Who talks to whom").click()
    network = page.get_by_role("dialog")
    assert network.locator("text").all_text_contents() == ["Ann", "Bob", "Cy", "Zoë"]
    assert (network.locator("path").count(), network.locator("path.silent").count()) == (3, 1)
    network.get_by_role("button", name="Cy", exact=True).press("Enter")
    [tie] = network.locator("tr[data-pair]:visible").all_inner_texts()
    assert "Ann and Cy" in tie and "0 by Ann, 6 by Cy" in tie
    network.get_by_role("button", name="Read 6 with Ann and Cy").click()
    assert "6 of 86 paragraphs: those with Ann and Cy" in page.locator("output").inner_text()


@pytest.fixture(scope="module")
def folder_page(tmp_path_factory):
    from anaphora.cli import app

    folder = tmp_path_factory.mktemp("private") / "texts"
    (folder / "old").mkdir(parents=True)
    (folder / "<img src=x>.txt").write_text(HOSTILE)
    (folder / "old" / "b.txt").write_text(TEXT)
    output = folder.with_name("out.html")
    assert not app(["resolve", str(folder), "-o", str(output)], standalone_mode=False)
    return output.read_text(encoding="utf-8")


def test_a_folders_page_lists_its_documents_and_markup_in_them_stays_text(page, view, folder_page):
    assert "private" not in folder_page
    view(folder_page)
    links = page.get_by_role("navigation").get_by_role("link")
    assert links.all_inner_texts() == page.locator("h2").all_inner_texts() == ["<img src=x>.txt", "old/b.txt"]
    assert page.locator(".text").first.text_content() == HOSTILE.replace("\x1b", "\ufffd")
    page.keyboard.press("ArrowRight")
    assert page.locator("img, body script").count() == 0 and page.evaluate("window.hit") is None
    links.last.click()
    assert page.locator(":target h2").inner_text() == "old/b.txt"
    page.keyboard.press("ArrowRight")
    assert page.locator(":target .current").inner_text() == "John"


def test_a_notebook_gets_a_working_frame(page, view):
    view("<meta charset=utf-8>" + with_cast("Ann said she left.", [("Ann", "she")])._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_text("she", exact=True).click()
    assert frame.locator(".antecedent").inner_text() == "Ann"


@pytest.mark.parametrize("tab", ["chromium"], indirect=True)
def test_axe_finds_no_serious_fault(page, view, faults, folder_page):
    view(book(3).to_html())
    member(page, "Ann").get_by_role("button").click()
    page.locator("q").first.click()
    assert faults("dark") == []
    page.get_by_role("button", name="Who talks to whom").click()
    assert faults() == []
    page.set_viewport_size({"width": 390, "height": 760})
    view(folder_page)
    page.keyboard.press("ArrowRight")
    assert faults() == []
