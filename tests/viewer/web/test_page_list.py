"""The list of files: what joins it and leaves it, what its links lead to, and its filter."""

import shutil
import unicodedata

import pytest
from browsing import choose, drop, press, rendered, served_to, shown
from harness import DATA, EXAMPLE_DATA, viewer
from playwright.sync_api import expect


def renamed_list(folder, title):
    """A file of a served one's name, which shows `title`."""
    folder.mkdir(exist_ok=True)
    viewer("set", DATA / "VOITURES.BIN", folder / "VOITURES.BIN", f"entries[0].title={title}")
    return folder / "VOITURES.BIN"


def expect_title(page, title):
    """In a cell, or in the field that edits it."""
    script = """(title) => [...document.querySelectorAll("td, td input")]
        .some((cell) => (cell.value ?? cell.textContent) === title)"""
    page.wait_for_function(script, arg=title)


def names(page):
    return page.locator(".library .card .name")


def test_a_link_to_a_dropped_file_never_leads_to_the_served_one(page, server, game, tmp_path):
    page.goto(f"{server}/?file=VOITURES.BIN")
    expect(page.get_by_role("table")).to_be_visible()
    edited = renamed_list(tmp_path, "Edited")
    drop(page, edited)
    expect_title(page, "Edited")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Drop this file again")
    expect(page.get_by_role("table")).to_have_count(0)
    drop(page, game)  # Nor to the original in a folder.
    expect(page.get_by_text("Left out")).to_be_visible()
    expect(page.get_by_role("table")).to_have_count(0)
    page.go_back()
    with page.expect_file_chooser() as dialog:
        page.get_by_role("alert").get_by_role("button", name="Choose files").click()
    dialog.value.set_files(edited)
    expect_title(page, "Edited")


def test_a_link_of_1_0_takes_a_dropped_file_and_keeps_its_view(page, static_host, game):
    page.goto(f"{static_host}?file=arc&set=1&size=80x50")
    expect(page.get_by_text("This link shows arc")).to_be_visible()
    drop(page, game / "cars")
    assert shown(page) == rendered(game, "ARC.BV4", "--set=1", "--size=80x50")


def test_files_of_one_name_are_all_listed_and_told_apart(page, server, tmp_path):
    page.goto(f"{server}/?file=VOITURES.BIN")
    for i, title in enumerate(["One", "Two", "One"]):
        drop(page, renamed_list(tmp_path / str(i), title))
        expect_title(page, title)
    cards = page.get_by_role("link", name="VOITURES.BIN")
    expect(cards).to_contain_text(["bytes", "· dropped", "· dropped (2)"])
    expect(cards).to_have_count(3)
    page.go_back()
    expect_title(page, "Two")
    cards.first.click()
    expect(cards.first).to_have_attribute("aria-current", "page")
    assert "dropped" not in page.url


def test_other_files_are_named_with_the_cause_and_stay_off_the_list(page, static_host, tmp_path):
    (tmp_path / "EMPTY.BV4").touch()
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff\xe0" + bytes(600))
    others = sorted(tmp_path.iterdir())
    page.goto(static_host)
    choose(page, "Choose files", DATA / "car-v4-retail.BV4", *others)
    causes = [viewer("info", path.name, cwd=tmp_path, status=1).err for path in others]
    expect(page.get_by_role("alert").get_by_role("listitem")).to_have_text(
        [cause.removeprefix("pod-viewer: ") for cause in causes]
    )
    expect(names(page)).to_have_text(["car-v4-retail.BV4"])
    page.keyboard.press("Escape")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_big_folder_shows_a_count_and_can_be_cancelled(page, static_host, tmp_path):
    for i in range(200):
        shutil.copy(DATA / "VOITURES.BIN", tmp_path / f"{i}.BIN")
    page.goto(static_host)
    page.evaluate("""() => new MutationObserver(() => {
        const note = document.querySelector(".drop-progress");
        if (note?.textContent.includes("Reading 80 of 200 files")) {
            window.cancelled = true;
            note.querySelector("button").click();
        }
    }).observe(document.body, { childList: true, subtree: true })""")
    choose(page, "Choose a folder", tmp_path)
    page.wait_for_function("() => window.cancelled")
    drop(page, DATA / "replay.SEQ")
    expect(page.get_by_role("heading", level=1)).to_have_text("replay.SEQ")
    expect(names(page)).to_have_text(["replay.SEQ"])
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_file_can_be_taken_off_the_list(page, static_host):
    page.goto(static_host)
    drop(page, DATA / "replay.SEQ", DATA / "ghosts.GHO", DATA / "VOITURES.BIN")
    page.get_by_role("link", name="ghosts.GHO").click()
    press(page, "Take ghosts.GHO off the list")
    expect(names(page)).to_have_text(["VOITURES.BIN", "replay.SEQ"])
    expect(page.get_by_role("tabpanel")).to_have_count(0)
    page.keyboard.press("Delete")
    expect(names(page)).to_have_text(["VOITURES.BIN"])
    press(page, "Empty the list")
    expect(page.get_by_text("Drop a game folder")).to_be_visible()


def test_an_edited_file_is_marked_and_leaves_only_when_agreed(page, static_host):
    page.goto(static_host)
    drop(page, DATA / "VOITURES.BIN")
    title = page.locator("td input").first
    title.fill("Edited")
    title.press("Enter")
    card = page.get_by_role("link", name="VOITURES.BIN")
    expect(card).to_contain_text("edited, not saved")
    drop(page, DATA / "VOITURES.BIN")
    expect(card).to_have_count(2)
    expect(card.last).not_to_contain_text("edited")
    for answer, left in [(False, 2), (True, 1)]:
        page.answers = [answer]
        card.first.press("Delete")
        expect(card).to_have_count(left)
        assert page.answers == []
    expect(card).not_to_contain_text("edited")


def test_an_8_bit_car_takes_its_colors_from_a_version_dropped_later(page, game, tmp_path):
    (tmp_path / "cars").mkdir()
    shutil.copy(game / "twins/PALE.BV3", tmp_path / "cars")
    colored = rendered(game, "PALE.BV3", "--size=80x50")
    with served_to(page, tmp_path) as server:
        page.goto(f"{server}/?file=PALE.BV3&size=80x50")
        assert shown(page) != colored
        drop(page, game / "twins/pale.bv4")
        expect(page.get_by_role("heading", level=1)).to_have_text("pale.bv4")
        page.go_back()
        expect(page.get_by_role("heading", level=1)).to_have_text("PALE.BV3")
        assert shown(page) == colored


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("filter")
    (folder / "data/lists").mkdir(parents=True)
    for name in ["Hélène.SEQ", unicodedata.normalize("NFD", "préférée.SEQ"), "data/lists/a+b.SEQ"]:
        shutil.copy(DATA / "replay.SEQ", folder / name)
    for name in ["FXR.vob", "XR_mod.vob", "XR.vob"]:
        shutil.copy(EXAMPLE_DATA / "SWIFT.vob", folder / name)
    shutil.copy(DATA / "car-v4-retail.BV4", folder / "AXRA.BV4")
    return folder


def test_the_filter_takes_names_as_people_type_them(page, folder):
    vobs = ["FXR.vob", "XR.vob", "XR_mod.vob"]
    typed = {
        "preferee": [unicodedata.normalize("NFD", "préférée.SEQ")],
        unicodedata.normalize("NFD", "Hélène"): ["Hélène.SEQ"],
        "*.VOB": vobs,
        "x*.vob": vobs[1:],
        "?+*": ["a+b.SEQ"],
        "*.vo": [],
        "cars": ["AXRA.BV4", *vobs],
        "data\\lists\\a": ["a+b.SEQ"],
        '"C:\\My games\\DATA\\lists\\a+b.seq"': ["a+b.SEQ"],
        "xr": ["XR.vob", "FXR.vob", "XR_mod.vob", "AXRA.BV4"],
    }
    with served_to(page, folder) as server:
        page.goto(server)
        for text, expected in typed.items():
            page.get_by_label("Filter the files").fill(text)
            expect(names(page), text).to_have_text(expected)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("XR.vob")


def test_old_text_in_the_filter_is_typed_over_and_hides_no_new_file(page, server):
    page.set_viewport_size({"width": 700, "height": 400})
    page.goto(f"{server}/?file=replay")
    for name in ["ghosts.GHO", "VOITURES.BIN"]:
        expect(page.get_by_role("tabpanel")).to_be_visible()
        page.keyboard.type(f"/{name}\n")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.get_by_role("table")).to_be_visible()
    drop(page, DATA / "replay.SEQ", DATA / "sounds.MEG")
    expect(page.get_by_role("link", name="replay.SEQ")).to_have_count(2)


def test_nothing_is_cut_on_a_phone(page, static_host, tmp_path):
    cut = """() => [...document.querySelectorAll("body *")].filter((one) => {
        const { left, right } = one.getBoundingClientRect();
        const isClipped = one.matches(".name, .under") && one.scrollWidth > one.clientWidth;
        return !one.closest(".bare span") && (left < 0 || right > innerWidth || isClipped);
    }).map((one) => one.outerHTML)"""
    long = [tmp_path / f"A_long_name_with_no_space_in_it_at_all_{i}.IMG" for i in range(2)]
    for path in long:
        shutil.copy(DATA / "pictures.IMG", path)
    for width, height in [(360, 640), (844, 340)]:
        page.set_viewport_size({"width": width, "height": height})
        page.goto(static_host)
        expect(page.locator(".samples .card")).to_have_count(4)
        assert page.evaluate(cut) == []
        drop(page, *long)
        expect(names(page)).to_have_count(2)
        assert page.evaluate(cut) == []
