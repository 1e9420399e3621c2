"""A folder with a file of each kind, its server, a static host, Chromium and Firefox."""

import re
import shutil
import struct
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from harness import BUILD, DATA, EXAMPLE_DATA
from playwright.sync_api import expect, sync_playwright
from serving import serving

pytest.register_assert_rewrite("browsing")
expect.set_options(timeout=60_000)

METER = 65536
FILES = {
    "cars/ARC.BV4": EXAMPLE_DATA / "COMET.BV4",
    "cars/SWIFT.vob": EXAMPLE_DATA / "SWIFT.vob",
    "twins/PALE.BV3": DATA / "car-zero-palette.BV3",
    "twins/pale.bv4": DATA / "car-v4-retail.BV4",
    "tracks/ISLAND.BL4": EXAMPLE_DATA / "ISLAND.BL4",
    **{
        name: DATA / name
        for name in [
            *["pictures.IMG", "still.BBM", "sounds.MEG", "DIC_MNU.BMD"],
            *["CIRCUITS.BIN", "VOITURES.BIN", "replay.SEQ", "ghosts.GHO"],
        ]
    },
}


def smx_of_one_triangle():
    head = struct.pack("<6s6B4x32s3B9xI", b"LFSSMX", 0, 0, 0, 3, 0, 1, b"Wedge", 0, 90, 0, 1)
    corners = [(0, 0), (40 * METER, 0), (0, 30 * METER)]
    points = b"".join(struct.pack("<3i4B", x, y, 0, 40, 90, 200, 255) for x, y in corners)
    return (
        head + struct.pack("<4i2I", 0, 0, 0, 0, 3, 1) + points + struct.pack("<4HI", 0, 1, 2, 0, 0)
    )


def straight_pth(count):
    nodes = (struct.pack("<3i7f", 0, i * METER, 0, 0, 1, 0, -9, 9, -5, 5) for i in range(count))
    return struct.pack("<6s2BIi", b"LFSPTH", 0, 0, count, 0) + b"".join(nodes)


def container_of_one_block(key):
    words = [512, 0, *range(125)]
    return struct.pack("<128I", *(word ^ key for word in words), sum(words))


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    game = tmp_path_factory.mktemp("web") / "game"
    for name, source in FILES.items():
        (game / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, game / name)
    (game / "tracks/wedge.smx").write_bytes(smx_of_one_triangle())
    (game / "tracks/long.pth").write_bytes(straight_pth(12_345))
    (game / "CUT.BV4").write_bytes((game / "cars/ARC.BV4").read_bytes()[:20_000])
    (game / "readme.txt").write_text("Not a file of either game.\n")
    (game / "OTHER.DAT").write_bytes(container_of_one_block(key=0x1234))
    return game


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def static_host():
    """The address of the page on a server that is not ours, in a folder below its top."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=BUILD)) as host:
        threading.Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}/web/"
        host.shutdown()


@pytest.fixture(scope="session")
def server(game):
    with serving(game) as running:
        yield running.url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, f"the page's tests need {names[0]}; `make deps check` installs it"
    return path


def watched(tab):
    def answer(dialog):
        if dialog.type == "beforeunload":
            tab.questions += 1
            dialog.accept()
        elif dialog.type == "confirm" and tab.answers:
            (dialog.accept if tab.answers.pop(0) else dialog.dismiss)()
        else:
            tab.errors.append(dialog.message)
            dialog.dismiss()

    tab.set_default_timeout(60_000)
    tab.errors, tab.requests, tab.answers, tab.questions = [], [], [], 0
    tab.on("pageerror", lambda error: tab.errors.append(str(error)))
    tab.on("console", lambda line: line.type == "error" and tab.errors.append(line.text))
    tab.on("dialog", answer)
    tab.on("request", lambda request: tab.requests.append((request.method, request.url)))
    return tab


@pytest.fixture(scope="session")
def chromium(playwright):
    """One tab for all tests, since a new one costs Chromium more than most of them do."""
    path = installed("chromium", "chromium-browser")
    browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
    tab = browser.new_page(permissions=["clipboard-read", "clipboard-write"], has_touch=True)
    tab.downloads = None
    yield watched(tab)
    browser.close()


@pytest.fixture(scope="session")
def firefox(playwright, tmp_path_factory):
    """The system's own Firefox, which the channel drives by WebDriver BiDi."""
    path, downloads = installed("firefox-esr", "firefox"), tmp_path_factory.mktemp("downloads")
    version = re.search(r"\d+", subprocess.check_output([path, "--version"], text=True))
    assert int(version[0]) > 140, "Playwright cannot drive it; install the security updates"
    browser = playwright.firefox.launch(
        channel="moz-firefox", executable_path=path, downloads_path=downloads
    )
    tab = browser.new_page()
    tab.downloads = downloads
    yield watched(tab)
    browser.close()


def afresh(tab):
    tab.goto("about:blank")  # The last test's page may still be asking for thumbnails.
    tab.errors, tab.requests, tab.answers, tab.questions = [], [], [], 0
    tab.set_viewport_size({"width": 1100, "height": 560})
    return tab


@pytest.fixture
def page(chromium):
    """A page whose test fails if anything is left in its `errors`."""
    afresh(chromium).emulate_media(color_scheme="light")
    yield chromium
    assert chromium.errors == []


@pytest.fixture(params=["chromium", "firefox"])
def one_file(request):
    """The same with pod-viewer.html open from file://, in each browser. It may ask no server."""
    tab = afresh(request.getfixturevalue(request.param))
    address = (BUILD / "pod-viewer.html").as_uri()
    tab.goto(address)
    yield tab
    assert tab.errors == []
    assert [url for _, url in tab.requests if not url.startswith((address, "blob:", "data:"))] == []
