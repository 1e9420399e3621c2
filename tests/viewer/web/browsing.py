"""What a user does to the page, and what the page then shows."""

import base64
import io
import shlex
import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from harness import viewer
from PIL import Image
from playwright.sync_api import expect
from serving import serving


@contextmanager
def served_to(page, folder, *options):
    """A server's address. The page leaves before it stops, so no request for a thumbnail fails."""
    with serving(folder, *options) as server:
        yield server.url
        page.goto("about:blank")


def pixels(png):
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    return image.size, image.tobytes()


def stage(page):
    return page.locator(".stage:visible")


def shown(page):
    """The size and pixels of the canvas, once it is at rest."""
    expect(stage(page)).to_have_attribute("aria-busy", "false")
    url = stage(page).locator("canvas").evaluate("canvas => canvas.toDataURL()")
    return pixels(base64.b64decode(url.split(",")[1]))


def rendered(game, name, *options):
    return pixels(viewer("render", "--data", game, name, "-", *options).bytes)


def expect_shown(place, text):
    """Waits until an element has the text, as such or in one of its boxes for editing."""
    texts = "e => [e.textContent, ...[...e.querySelectorAll('input, textarea')].map(b => b.value)]"
    deadline = time.monotonic() + 60
    while not any(text in found for found in place.evaluate(texts)):
        assert time.monotonic() < deadline, (text, place.evaluate(texts))
        place.page.wait_for_timeout(20)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def copied(page, button):
    page.evaluate("navigator.clipboard.writeText('')")
    press(page, button)
    return page.evaluate("navigator.clipboard.readText()")


def drawn_by_copied_command(page, game, folder):
    program, *words = shlex.split(copied(page, "Copy command"))
    assert program == "pod-viewer"
    viewer(*words, "--data", game, cwd=folder)
    return pixels((folder / words[2]).read_bytes())


def view_of(page):
    """The parameters of the view's link."""
    return dict(parse_qsl(urlsplit(copied(page, "Copy link")).query))


def middle(page):
    box = stage(page).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, dx, dy):
    x, y = middle(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=2)
    page.mouse.up()


def choose(page, button, *paths):
    """Presses the button, and chooses these files or this folder in its dialog."""
    with page.expect_file_chooser() as dialog:
        press(page, button)
    dialog.value.set_files(paths)


def saved(page, button):
    """The name and the bytes of what the button downloads."""
    if not page.downloads:
        with page.expect_download() as download:
            press(page, button)
        return download.value.suggested_filename, download.value.path().read_bytes()
    # Firefox tells of no download that the page has made itself. Its file is empty until whole.
    press(page, button)
    deadline = time.monotonic() + 60
    while True:
        files = list(page.downloads.iterdir())
        if len(files) == 1 and files[0].suffix != ".part" and (data := files[0].read_bytes()):
            files[0].unlink()
            return files[0].name, data
        assert time.monotonic() < deadline, files
        page.wait_for_timeout(50)


def drop_on(element, *paths):
    """Drops files on an element, in either browser."""
    files = [(path.name, base64.b64encode(path.read_bytes()).decode()) for path in paths]
    script = """(element, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of files)
            dataTransfer.items.add(
                new File([Uint8Array.from(atob(text), (char) => char.charCodeAt(0))], name));
        for (const type of ["dragenter", "dragover", "drop"])
            element.dispatchEvent(
                new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    element.evaluate(script, [list(file) for file in files])


def drop(page, *paths):
    """Drops files or folders as the desktop does, in Chromium."""
    devtools = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    page.evaluate("landed = false, addEventListener('drop', () => (landed = true), true)")
    # A drop is lost with its target, if the page replaces that just after the last dragOver.
    for _ in range(3):
        for step in ["dragEnter", "dragOver", "drop"]:
            event = {"type": step, "x": 300, "y": 300, "data": data}
            devtools.send("Input.dispatchDragEvent", event)
        if page.evaluate("new Promise(done => requestAnimationFrame(() => done(landed)))"):
            break
    devtools.detach()
