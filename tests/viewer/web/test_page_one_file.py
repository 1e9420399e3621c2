"""pod-viewer.html, opened by a double click."""

from browsing import choose, drop, drop_on, pixels, rendered, saved, shown
from harness import BUILD, EXAMPLE_DATA, ROOT
from playwright.sync_api import expect


def test_it_is_small_and_carries_its_licenses():
    html = (BUILD / "pod-viewer.html").read_bytes()
    assert len(html) < 3_000_000
    assert (ROOT / "LICENSE").read_bytes() in html
    for part in [b"zlib", b"libspng", b"libstb", b"yajl", b"meshoptimizer", b"wasi-libc"]:
        assert b"======== " + part in html


def test_it_draws_and_saves_what_the_command_draws(one_file):
    choose(one_file, "Choose files", EXAMPLE_DATA / "COMET.BV4")
    picture = shown(one_file)
    assert picture == rendered(EXAMPLE_DATA, "COMET.BV4", "--size={}x{}".format(*picture[0]))
    name, png = saved(one_file, "Save picture")
    assert (name, pixels(png)) == ("COMET.png", picture)
    drop_on(one_file.locator("body"), EXAMPLE_DATA / "MENU.IMG")
    expect(one_file.get_by_role("heading", level=1)).to_have_text("MENU.IMG")
    one_file.evaluate("history.back()")
    expect(one_file.get_by_role("heading", level=1)).to_have_text("COMET.BV4")


def test_a_sample_opens_by_a_click_and_by_its_link(one_file):
    expect(one_file.locator(".samples .name")).to_have_count(4)
    one_file.get_by_role("link", name="MENU.IMG").click()
    picture = shown(one_file)
    assert picture == rendered(EXAMPLE_DATA, "MENU.IMG")
    one_file.reload()
    assert shown(one_file) == picture
    expect(one_file.locator(".card .name")).to_have_count(5)


def test_a_folder_can_be_chosen_or_dropped(page, game):
    """Firefox's driver can do neither."""
    page.goto((BUILD / "pod-viewer.html").as_uri())
    choose(page, "Choose a folder", game / "twins")
    expect(page.locator(".card .name")).to_have_text(["PALE.BV3", "pale.bv4"])
    drop(page, game)
    expect(page.get_by_title("game/cars/ARC.BV4")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("game/readme.txt: this is not a file of")
