"""Take the README's screenshots from the running app."""

from pathlib import Path

from benchmarks.harness import Board, Server, chromium

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PAGES = {
    "solvers": "solvers?data=overlapping&n=60&kernel=linear&C=1",
    "lessons": "lessons?lesson=soft",
}


def main() -> None:
    with Server.svmviz() as app, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(app.url)
        Board(page).click((0.55, 0.55))
        page.mouse.move(0, 0)
        page.wait_for_timeout(2000)
        page.screenshot(path=PICTURES / "playground.png")
        for name, path in PAGES.items():
            page.goto(f"{app.url}/{path}")
            page.wait_for_timeout(4000)
            page.screenshot(path=PICTURES / f"{name}.png")


if __name__ == "__main__":
    main()
