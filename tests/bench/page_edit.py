"""page_edit.py PAGE CAR: times an edit in the page, from Enter to the frame that shows it."""

import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

MOST_MILLISECONDS, EDITS = 100, 21

# The clock stops in the frame that shows the first picture with other pixels.
WATCH = """() => {
    const canvas = document.querySelector(".stage canvas"), context = canvas.getContext("2d");
    window.timed = new Promise((resolve) => {
        let start;
        const first = { once: true, capture: true };
        addEventListener("keydown", (event) => (start = event.timeStamp), first);
        context.putImageData = (...values) => {
            delete context.putImageData;
            context.putImageData(...values);
            requestAnimationFrame(() => resolve(performance.now() - start));
        };
    });
}"""
AT_REST = ".stage[aria-busy=false]"


def time_edits(page):
    page.get_by_text("Front left", exact=True).first.click()
    box = page.get_by_label("Wheel position, front left across")
    pictures, times = set(), []
    for edit in range(EDITS):
        box.fill(f"{1 + edit / 50}")
        page.wait_for_timeout(400)
        page.evaluate(WATCH)
        box.press("Enter")
        times.append(page.evaluate("timed"))
        pictures.add(page.locator(f"{AT_REST} canvas").evaluate("canvas => canvas.toDataURL()"))
    assert len(pictures) == EDITS, "an edit did not change the picture"
    return times


def main():
    address, car = Path(sys.argv[1]).resolve().as_uri(), sys.argv[2]
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto(address)
        page.locator("main input:not([webkitdirectory])").set_input_files(car)
        page.wait_for_selector(AT_REST)
        times = time_edits(page)
        browser.close()
    median = statistics.median(times)
    print(f"an edit in the page, until its first picture; the goal is {MOST_MILLISECONDS} ms")
    print(f"  {Path(car).name:24}{median:6.0f} ms, the median of {EDITS}; {max(times):.0f} at most")
    return median >= MOST_MILLISECONDS


if __name__ == "__main__":
    sys.exit(main())
