import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server, chromium
from svmviz.text.catalogue import translations

APOLOGY = "svmviz could not work this out. Your points are safe: try Undo."

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server.svmviz(cwd=tmp_path_factory.mktemp("elsewhere")) as running:
        yield running


# Playwright keeps an event loop running, which must not outlast these tests.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, server):
    """Open a path in a new tab. Script errors, tracebacks and other hosts fail the test."""
    contexts, faults = [], []

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(f"request to {request.url}")

    def open_page(path="/", url=server.url, before=None, **options):
        options.setdefault("viewport", {"width": 1366, "height": 768})
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", note_request)
        if before:
            before(page)
        page.goto(url + path)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            if any(
                page.get_by_text(text).count() for text in (APOLOGY, translations("vi")[APOLOGY])
            ):
                faults.append(f"an exception on {page.url}")
        context.close()
    assert not faults
