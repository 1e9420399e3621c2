import http.client
import json
import os
import shutil
import socket
from pathlib import Path
from urllib.parse import quote

import pytest
from harness import BUILD, DATA, VIEWER, viewer
from serving import serving

CAR = (DATA / "car-v4-retail.BV4").read_bytes()
FRIEND = "https://friend.example"


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    top = tmp_path_factory.mktemp("serve")
    game = top / "game"
    for path in ["game/cars/ARC.BV4", "game/é #1 100%.BV4", "game-too/OUT.BV4"]:
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        (top / path).write_bytes(CAR)
    (game / os.fsdecode(b"caf\xe9.BV4")).write_bytes(CAR)
    (game / "CUT.BV4").write_bytes(CAR[:20000])
    (game / "notes.txt").write_text("Not a file of either game.\n")
    (game / "INSIDE.BV4").symlink_to("cars/ARC.BV4")
    (game / "OUTSIDE.BV4").symlink_to("../game-too/OUT.BV4")
    (game / "elsewhere").symlink_to("../game-too")
    os.mkfifo(game / "PIPE.BV4")
    return game


@pytest.fixture(scope="module")
def server(game):
    allowed = ["--allow-origin", f"{FRIEND}:443/viewer/", "--allow-origin", "http://second.example"]
    with serving(game, *allowed) as running:
        yield running


def test_listing_has_only_the_games_files_under_the_folder(server):
    listing = json.loads(server.ask("/files.json").body)
    assert {file["path"]: (file["kind"], file["size"]) for file in listing} == {
        "cars/ARC.BV4": ("car", len(CAR)),
        "é #1 100%.BV4": ("car", len(CAR)),
        "caf\ufffd.BV4": ("car", len(CAR)),
        "INSIDE.BV4": ("car", len(CAR)),
        "CUT.BV4": ("car", 20000),
    }


def test_every_listed_file_is_at_its_escaped_path(server):
    for file in json.loads(server.ask("/files.json").body):
        assert server.ask("/files/" + file["escaped"]).body == CAR[: file["size"]]


def test_a_file_is_at_its_path_and_is_never_taken_for_a_page(server):
    response = server.ask("/files/cars/ARC.BV4")
    assert (response.status, response.body) == (200, CAR)
    assert response.headers["Content-Type"] == "application/octet-stream"
    assert response.headers["X-Content-Type-Options"] == "nosniff"
    assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_one_connection_serves_many_requests(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    for body in [None, b"unread", None]:
        connection.request("GET", "/", body)
        response = connection.getresponse()
        assert b"<title>" in response.read() and not response.will_close
    connection.close()


def test_head_gives_the_size_alone(server):
    response = server.ask("/files/cars/ARC.BV4", "HEAD")
    assert (response.headers["Content-Length"], response.body) == (str(len(CAR)), b"")


@pytest.mark.parametrize(
    "target",
    [
        "/files/notes.txt",
        "/files/PIPE.BV4",
        "/files/cars",
        "/files/",
        "/files/MISSING.BV4",
        "/files/OUTSIDE.BV4",
        "/files/elsewhere/OUT.BV4",
        "/files/../game-too/OUT.BV4",
        "/files/%2e%2e/game-too/OUT.BV4",
        "/files/..%2Fgame-too%2FOUT.BV4",
        "/files/cars/../cars/ARC.BV4",
        "/files/{game}/../game-too/OUT.BV4",
        "/files/{game}/cars/ARC.BV4",
        "/../web/index.html",
        "/cars/ARC.BV4",
    ],
)
def test_nothing_else_is_given_out(server, game, target):
    assert server.ask(target.format(game=quote(str(game)))).status == 404


@pytest.mark.parametrize("method", ["PUT", "POST", "DELETE"])
def test_it_is_read_only(server, method):
    assert server.ask("/files/cars/ARC.BV4", method).status == 405


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("127.0.0.1:{port}", 200),
        ("localhost:{port}", 200),
        ("LocalHost:{port}", 200),
        ("other.example:{port}", 403),
        ("localhost.other.example:{port}", 403),
        ("localhost:{port}0", 403),
        ("localhost", 403),
        ("", 403),
    ],
)
def test_only_its_own_names_are_a_host(server, host, status):
    for target in ["/", "/files.json", "/files/cars/ARC.BV4"]:
        assert server.ask(target, Host=host.format(port=server.port)).status == status


@pytest.mark.parametrize("origin", [FRIEND, "http://second.example", "http://localhost:{port}"])
def test_its_own_and_the_allowed_origins_may_read(server, origin):
    origin = origin.format(port=server.port)
    for method, status in [("GET", 200), ("OPTIONS", 204)]:
        response = server.ask("/files.json", method, Origin=origin)
        assert response.status == status
        assert response.headers["Access-Control-Allow-Origin"] == origin


@pytest.mark.parametrize(
    "origin", ["null", "http://friend.example", f"{FRIEND}.other.example", "http://localhost:1"]
)
def test_any_other_origin_is_refused(server, origin):
    response = server.ask("/files/cars/ARC.BV4", Origin=origin)
    assert response.status == 403
    assert "Access-Control-Allow-Origin" not in response.headers


@pytest.mark.parametrize("origin", ["*", "null", "friend.example", "https://*.example"])
def test_allow_origin_takes_one_origin(origin):
    assert "https://example.org" in viewer("serve", "--allow-origin", origin, status=2).err


def test_it_listens_on_loopback_only(server):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [
        row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{server.port:04X}")
    ]
    assert listening == [f"{socket.htonl(0x7F000001):08X}:{server.port:04X}"]


def test_a_port_in_use_is_named(server, game):
    result = viewer("serve", "--data", game, "--port", server.port, status=1)
    assert f"port {server.port} is already in use" in result.err


def test_a_missing_data_folder_is_named(tmp_path):
    assert "nowhere" in viewer("serve", "--port", 0, "--data", tmp_path / "nowhere", status=1).err


@pytest.mark.system_build("a page outside the program")
def test_an_installed_program_finds_its_page_also_through_a_link(game, tmp_path):
    (tmp_path / "opt/bin").mkdir(parents=True)
    (tmp_path / "link").symlink_to(shutil.copy(VIEWER, tmp_path / "opt/bin"))
    page = shutil.copytree(BUILD / "web", tmp_path / "opt/share/podfmt/web")
    (page / "index.html").write_text("The installed page")
    with serving(game, program=tmp_path / "link") as server:
        assert server.ask("/").body == b"The installed page"
        assert server.ask("/podfmt.wasm").headers["Content-Type"] == "application/wasm"


@pytest.mark.system_build("a page outside the program")
def test_without_the_page_it_says_how_to_build_it(tmp_path, monkeypatch):
    monkeypatch.setattr("harness.VIEWER", shutil.copy(VIEWER, tmp_path))
    assert "make deps web" in viewer("serve", "--port", 0, "--data", tmp_path, status=1).err
