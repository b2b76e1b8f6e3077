"""Browsers for the tests of pages."""

import shutil

import pytest
from browsers import headless_firefox
from support import ROOT

import fewest


# No wider than a module: while Playwright runs, its event loop makes asyncio.run fail in other tests.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page. The test fails on any console error, dialog or request."""
    problems, pages = [], []

    def opened(puzzle, device=None, **options):
        path = tmp_path / "page.html"
        path.write_text(puzzle, encoding="utf-8") if isinstance(puzzle, str) else fewest.show(
            puzzle, out=path, **options
        )
        pages.append(page := browser.new_page(**device or {}))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on("dialog", lambda dialog: problems.append(dialog.dismiss()))
        page.on("request", lambda request: request.url != path.as_uri() and problems.append(request.url))
        page.goto(path.as_uri())
        return page

    yield opened
    for page in pages:
        page.close()
    assert problems == []


@pytest.fixture
def axe():
    """Lists what axe-core finds wrong with a Playwright page as it stands, one line for each broken rule."""
    source = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not source.exists():
        pytest.skip("axe-core is not installed: run npm ci")

    def violations(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"() => {{ {source.read_text(encoding='utf-8')} }}")  # the page's CSP refuses a script tag
        lines = []
        for rule in page.evaluate("axe.run({preload: false}).then((results) => results.violations)"):
            places = [str(node["target"][0]) for node in rule["nodes"]]
            more = f" and {len(places) - 3} more" if len(places) > 3 else ""
            lines.append(f"{rule['id']}: {rule['help']}, at {', '.join(places[:3])}{more}")
        return lines

    return violations


@pytest.fixture
def firefox(tmp_path_factory):
    """A `browsers.Firefox` with a new profile. The test fails on any console error or uncaught exception."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.skip("Firefox is not installed")
    with headless_firefox(path, tmp_path_factory.mktemp("firefox")) as tab:
        yield tab
        assert tab.errors() == []
