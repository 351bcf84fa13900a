import shutil

import pytest

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 760}
FEW_PROCESSES = {
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
}


@pytest.fixture(scope="package", params=["chromium", "firefox-esr"])
def tab(request, lacking):
    """One for all tests, since a new one costs more than most of them."""
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which(request.param)):
        lacking(f"{request.param} on PATH")
    with sync_playwright() as playwright:
        if request.param == "chromium":
            browser = playwright.chromium.launch(
                executable_path=program, args=["--disable-gpu", "--disable-software-rasterizer"]
            )
        else:  # this channel drives a stock Firefox, through WebDriver BiDi
            browser = playwright.firefox.launch(
                channel="moz-firefox", executable_path=program, firefox_user_prefs=FEW_PROCESSES
            )
        yield browser.new_page(has_touch=True)
        browser.close()


@pytest.fixture
def page(tab):
    """Fails a test whose page throws, breaks its own policy or asks another host for anything."""
    faults = []

    def check_message(message):
        if "Content Security" in message.text.replace("-", " "):
            faults.append(message.text)

    def check_request(request):
        if not request.url.startswith(("file:", "about:", "data:", "http://127.0.0.1:")):
            faults.append(request.url)

    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": check_message,
        "request": check_request,
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size(DESKTOP)
    tab.mouse.move(0, 0)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.unroute_all(behavior="ignoreErrors")
    assert not faults


@pytest.fixture
def view(page, tmp_path):
    """Opens some HTML as a file."""

    def open_file(html):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "page.html").as_uri())

    return open_file


@pytest.fixture
def phone(page):
    """Narrows the window. Call it to check that nothing reaches beyond."""

    def fits():
        return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.set_viewport_size(PHONE)
    return fits


@pytest.fixture
def faults(page):
    """Gives what axe-core finds serious in the page as it stands. Only Chromium can be given a scheme."""
    from axe_playwright_python.sync_playwright import Axe

    def found(scheme="light"):
        page.emulate_media(color_scheme=scheme)
        violations = Axe().run(page).response["violations"]
        page.emulate_media(color_scheme="light")
        serious = [fault for fault in violations if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], [node["html"][:100] for node in fault["nodes"][:3]]) for fault in serious]

    return found
