"""Each topic of the teaching pages, from its click to the last change that it makes on screen.

A first click includes loading code and any computing that later ones can reuse, except for the
topic that the page opens on, which has been shown once before it can be clicked.
"""

import sys

from playwright.sync_api import Page

from benchmarks.harness import Server, chromium
from benchmarks.timing import print_row

PAGES = ("maths", "kernels", "tuning")
LINK = "?data=moons&n=200&noise=0.2&seed=0&kernel=rbf&C=1&gamma=1"
TARGET_MS = 1000

# Boards and live figures count their frames in an attribute, so canvases are covered too.
_UNTIL_STILL = """() => {
  const main = document.querySelector("[data-testid=stMain]");
  const busy = "[data-test-script-state=running], [data-testid=stProgress], "
    + "[data-testid=stSkeleton], :is([data-testid=board], [data-testid=figure]):not([data-frame])";
  window.lap = new Promise(resolve => addEventListener("pointerdown", async press => {
    let [changed, shown] = [true, press.timeStamp];
    const seen = ({target}) => !target.closest(".unseen");  // speech waits on purpose
    const observer = new MutationObserver(records => (changed ||= records.some(seen)));
    observer.observe(main, {subtree: true, childList: true, attributeFilter: ["data-frame"]});
    while (performance.now() - shown < 1000 && shown - press.timeStamp < 60000) {
      await new Promise(requestAnimationFrame);
      await scheduler.postTask(() => {});
      if (changed || document.querySelector(busy)) [changed, shown] = [false, performance.now()];
    }
    observer.disconnect();
    resolve(shown - press.timeStamp);
  }, {capture: true, once: true}));
}"""


def time_topics(page: Page, url: str) -> dict[str, list[float]]:
    page.goto(url)
    topics = page.locator(".st-key-topic").get_by_role("radio")
    topics.first.wait_for()
    page.wait_for_timeout(3000)
    names = topics.all_inner_texts()
    laps: dict[str, list[float]] = {name: [] for name in names}
    # The page opens on its first topic, so that one is clicked last.
    for name in 2 * [*names[1:], names[0]]:
        page.evaluate(_UNTIL_STILL)
        topics.nth(names.index(name)).click()
        laps[name].append(page.evaluate("window.lap"))
    return laps


def main(pages: list[str]) -> None:
    print_row(["Page", "Topic", "First, ms", "Again, ms", f"Within {TARGET_MS} ms"], heading=True)
    with Server.svmviz() as server, chromium() as browser:
        for name in pages:
            with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
                for topic, laps in time_topics(page, f"{server.url}/{name}{LINK}").items():
                    verdict = "yes" if max(laps) <= TARGET_MS else "no"
                    print_row([name, topic, *map(round, laps), verdict])


if __name__ == "__main__":
    main(sys.argv[1:] or list(PAGES))
