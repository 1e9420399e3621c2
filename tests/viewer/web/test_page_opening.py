"""Finding and opening files: by link, by click and by drop; and what goes wrong on the way."""

import shutil
import socket
from urllib.parse import quote

from browsing import (
    drawn_by_copied_command,
    drop,
    expect_shown,
    open_tab,
    press,
    rendered,
    served_to,
    shown,
)
from harness import DATA, viewer
from playwright.sync_api import expect

# A file of each kind, and something that only its view shows.
KINDS = {
    "cars/ARC.BV4": "Brake balance",
    "cars/SWIFT.vob": "Revision",
    "tracks/ISLAND.BL4": "Start slots",
    "tracks/wedge.smx": "Wedge",
    "tracks/long.pth": "12,345",
    "pictures.IMG": " pictures",
    "still.BBM": "bitmap ·",
    "sounds.MEG": "ISGFUJ.WAV",
    "DIC_MNU.BMD": "Offset",
    "CIRCUITS.BIN": "Planète",
    "VOITURES.BIN": "Bolide ZFD à réaction",
    "replay.SEQ": "Hélène",
    "ghosts.GHO": "Jérôme",
    "OTHER.DAT": "body",
}


def expect_open(page, path):
    expect(page.get_by_role("heading", level=1)).to_have_text(path.split("/")[-1])
    expect_shown(page.get_by_role("tabpanel"), KINDS[path])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_folder_has_every_kind(game):
    listed = viewer("list", "--json", "--data", game).json
    assert len({file["kind"] for file in listed if file["path"] in KINDS} - {"unknown"}) == 14


def test_each_kind_opens_by_link(page, server):
    page.set_viewport_size({"width": 400, "height": 400})
    for path in KINDS:
        page.goto(f"{server}/?file={path}&size=64x48")
        expect_open(page, path)


def test_each_kind_opens_by_click(page, server):
    page.goto(f"{server}/")
    expect(page.get_by_role("link", name="ARC.BV4").locator("canvas")).to_be_visible()
    for path in KINDS:
        page.get_by_title(path, exact=True).click()
        expect_open(page, path)


def test_each_kind_opens_by_drop_and_nothing_leaves_the_page(page, static_host, game):
    page.set_viewport_size({"width": 400, "height": 400})
    page.goto(static_host)
    expect(page.get_by_text("Drop a game folder")).to_be_visible()
    for path in KINDS:
        drop(page, game / path)
        expect_open(page, path)
    assert ("GET", f"{static_host}podfmt.wasm") in page.requests
    assert {method for method, _ in page.requests} == {"GET"}
    assert [url for _, url in page.requests if not url.startswith(static_host)] == []


def test_a_chosen_or_dropped_folder_lists_the_games_files(page, static_host, game, tmp_path):
    page.goto(static_host)
    with page.expect_file_chooser() as dialog:
        press(page, "Choose a folder")
    dialog.value.set_files(game / "twins")
    expect(page.locator(".card .name")).to_have_text(["PALE.BV3", "pale.bv4"])
    drop(page, game)
    ours = [file for file in game.rglob("*.*") if file.name != "readme.txt"]
    expect(page.locator(".card")).to_have_count(2 + len(ours))
    page.get_by_role("link", name="still.BBM").click()
    assert shown(page) == drawn_by_copied_command(page, game, tmp_path)


def test_a_link_with_data_works_from_both_of_the_servers_names(page, server, game):
    expected = rendered(game, "ARC.BV4", "--set=1", "--size=160x100")
    for origin in [server, server.replace("127.0.0.1", "localhost")]:
        page.goto(f"{origin}/?data={server}&file=ARC.BV4&set=1&size=160x100")
        assert shown(page) == expected


def test_a_page_of_another_origin_reads_only_if_it_is_allowed(page, server, static_host, game):
    page.goto(f"{static_host}?data={server}&file=replay")
    expect(page.get_by_role("alert")).to_contain_text("--allow-origin")
    page.errors.clear()
    with served_to(page, game, "--allow-origin", static_host) as friendly:
        page.goto(f"{static_host}?data={friendly}&file=replay")
        expect_open(page, "replay.SEQ")


def test_unreachable_data_says_so_and_drops_still_work(page, static_host, game):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        data = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        page.goto(f"{static_host}?data={data}")
        expect(page.get_by_role("alert")).to_contain_text(f"{data} does not answer")
    page.errors.clear()
    drop(page, game / "replay.SEQ")
    expect_open(page, "replay.SEQ")


def test_a_bad_file_shows_the_librarys_message_and_the_next_one_opens(page, server, game):
    def expect_message(name):
        message = viewer("info", name, cwd=game, status=1).err.split(f"{name}: ", 1)[1]
        expect(page.get_by_role("alert").filter(has_text=message.strip())).to_be_visible()

    page.goto(f"{server}/?file=CUT.BV4")
    expect_message("CUT.BV4")
    drop(page, game / "readme.txt")
    expect_message("readme.txt")
    page.get_by_role("link", name="ghosts.GHO").click()
    expect_open(page, "ghosts.GHO")


def test_a_name_means_the_same_file_as_to_the_command(page, tmp_path):
    paths = ["a/ARC.BV3", "a/ARC.BV4", "a/TWO.BV4", "a/TWO.BV9", "a/X.BV4", "b/X.BV4", "X.BV3"]
    paths += ["b/ÉTÉ.BV3", "b/arc.x.BV4"]
    for i, path in enumerate(paths):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        viewer("set", DATA / "car-v4-retail.BV4", tmp_path / "new", f"name={i}")
        (tmp_path / "new").rename(tmp_path / path)
    names = ["arc", "ARC.bv3", "a/arc", "A\\ARC.BV3", "./a/arc", "two", "x", "x.bv4", "x.bv3"]
    names += ["b/x", "été", "rc", "arc.x", "a"]
    look_up = """async ([names, paths]) => {
        const { lookUp } = await import("./names.js");
        const { asEntries } = await import("./sources.js");
        const entries = await asEntries(paths.map((path) => ({ path })), "served");
        return names.map((name) => lookUp(name, entries));
    }"""
    with served_to(page, tmp_path) as server:
        page.goto(f"{server}/?file=two")
        expect(page.get_by_role("alert").get_by_role("link")).to_have_text(paths[2:4])
        expect(page.get_by_role("link", name="X.BV4")).to_contain_text(["KB · a", "KB · b"])
        answers = page.evaluate(look_up, [names, paths])
    for name, found in zip(names, answers, strict=True):
        result = viewer("info", "--json", "--data", tmp_path, name, status=None)
        expected = [paths[int(result.json["name"])]] if result.status == 0 else []
        expected += [path for path in paths if str(tmp_path / path) in result.err]
        assert [entry["path"] for entry in found] == expected, name


def test_markup_in_names_stays_text(page, game, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    folder = tmp_path / "game"
    folder.mkdir()
    car = f"{markup} '$(x)' #%.BV4"
    viewer("set", game / "cars/ARC.BV4", folder / car, f"name={markup}")
    viewer("set", game / "VOITURES.BIN", folder / "VOITURES.BIN", f"entries[0].title={markup}")
    shutil.copy(game / "CUT.BV4", folder / f"cut{markup}")

    def expect_text(place):
        expect_shown(place, markup)
        expect(page.locator("img[onerror]")).to_have_count(0)

    with served_to(page, folder) as server:
        page.goto(f"{server}/?file={quote(markup)}")
        expect_text(page.get_by_role("alert"))
        page.get_by_role("link", name=car).click()
        expect_text(page.get_by_role("heading", level=1))
        expect_text(page.get_by_label("Details"))
        assert shown(page) == drawn_by_copied_command(page, folder, tmp_path)
        open_tab(page, "Fields")
        expect_text(page.get_by_role("tree"))
        page.get_by_role("link", name="VOITURES.BIN").click()
        expect_text(page.get_by_role("table"))


def test_the_filter_and_the_list_work_by_keyboard(page, server):
    page.goto(f"{server}/?file=replay")
    expect_open(page, "replay.SEQ")
    page.keyboard.type("/list")
    expect(page.locator(".card:visible .name")).to_have_text(["CIRCUITS.BIN", "VOITURES.BIN"])
    expect(page.locator(".groups h2:visible")).to_contain_text("Text and lists")
    size = (DATA / "VOITURES.BIN").stat().st_size
    expect(page.get_by_role("link", name="VOITURES.BIN")).to_contain_text(f"{size} bytes")
    for key in ["ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect_open(page, "VOITURES.BIN")
