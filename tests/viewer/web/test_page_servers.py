"""Servers that fail, break off or hang."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browsing import drop, press
from harness import BUILD, DATA
from playwright.sync_api import expect

REPLAY = (DATA / "replay.SEQ").read_bytes()
LISTING = json.dumps([{"path": "replay.SEQ", "kind": "replay", "size": len(REPLAY)}]).encode()
CAUSES = {
    "fail": "answers with the status 503",
    "cut": "the download broke off",
    "hang": "sent nothing for",
}


class Moody(BaseHTTPRequestHandler):
    """Has each of the server's `faults` for an address once, and then serves it."""

    def do_GET(self):
        body = LISTING if self.path == "/files.json" else REPLAY
        fault = (self.server.faults.get(self.path) or [None]).pop(0)
        self.send_response(503 if fault == "fail" else 200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:20] if fault in ("cut", "hang") else body)
        if fault == "hang":
            self.server.hanging.set()
            self.server.done.wait()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def moody():
    with ThreadingHTTPServer(("127.0.0.1", 0), Moody) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.faults, server.hanging, server.done = {}, threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.done.set()
        server.shutdown()


@pytest.fixture
def clocked(chromium):
    """A page of its own, since a clock cannot be taken back."""
    page = chromium.context.browser.new_page()
    page.set_default_timeout(60_000)
    page.clock.install()
    yield page
    page.close()


@pytest.mark.parametrize("address", ["/files.json", "/files/replay.SEQ"])
def test_each_fault_is_named_and_can_be_tried_again(clocked, static_host, moody, address):
    moody.faults[address] = list(CAUSES)
    clocked.goto(f"{static_host}?data={moody.url}&file=replay")
    for fault, cause in CAUSES.items():
        alert = clocked.get_by_role("alert").filter(has_text=cause)
        if fault == "hang":
            assert moody.hanging.wait(60)
            for _ in range(50):  # The first bytes start the wait anew, whenever they arrive.
                clocked.clock.fast_forward(150_000)
                if alert.count():
                    break
        expect(alert).to_be_visible()
        press(clocked, "Try again")
    expect(clocked.get_by_role("tabpanel")).to_contain_text("Split 1")


def test_trying_again_keeps_the_dropped_files(page, static_host, moody):
    moody.faults["/files.json"] = ["fail"]
    page.goto(f"{static_host}?data={moody.url}&file=replay")
    expect(page.get_by_role("alert")).to_be_visible()
    drop(page, DATA / "ghosts.GHO")
    expect(page.get_by_role("tabpanel")).to_be_visible()
    page.go_back()
    page.errors.clear()
    press(page, "Try again")
    expect(page.locator(".card .name")).to_have_text(["ghosts.GHO", "replay.SEQ"])


def test_an_https_page_names_the_browser_as_a_cause(clocked, moody):
    def host(route):
        name = route.request.url.split("/", 3)[3].split("?")[0]
        route.fulfill(path=BUILD / "web" / (name or "index.html"))

    clocked.route("https://page.test/**", host)
    clocked.route(f"{moody.url}/**", lambda route: route.abort())  # As Safari does.
    clocked.goto(f"https://page.test/?data={moody.url}&file=replay")
    expect(clocked.get_by_role("alert")).to_contain_text("came by https")
    expect(clocked.get_by_role("link", name=moody.url)).to_have_attribute(
        "href", f"{moody.url}/?file=replay"
    )
