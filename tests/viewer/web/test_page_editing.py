"""Editing and making in the page. Whatever is saved has the bytes that the command gives."""

import io
import re
import shutil
import zipfile

import pytest
from browsing import choose, drop_on, open_tab, press, saved, shown
from harness import BUILD, DATA, EXAMPLE_DATA, viewer
from PIL import Image, ImageChops
from playwright.sync_api import expect

COMET = EXAMPLE_DATA / "COMET.BV4"
# The next call that reaches the module ends as it does when a browser has no more memory to give.
FAIL_ONCE = """() => {
    const encode = TextEncoder.prototype.encode;
    TextEncoder.prototype.encode = () => {
        TextEncoder.prototype.encode = encode;
        throw new RangeError("out of memory");
    };
}"""


@pytest.fixture(scope="module")
def repainted(tmp_path_factory):
    """COMET's export, with its first page inverted."""
    folder = tmp_path_factory.mktemp("repainted") / "comet"
    viewer("export", shutil.copy(COMET, folder.parent), folder)
    page = folder / "page-0.png"
    ImageChops.invert(Image.open(page).convert("RGB")).save(page)
    return folder


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The files of a small OBJ car."""
    folder = tmp_path_factory.mktemp("model") / "obj"
    viewer("export", COMET, folder, "--format", "obj")
    return [folder / "model.obj", folder / "model.mtl", *folder.glob("page-?.png")]


def open_files(page, *paths):
    page.goto((BUILD / "pod-viewer.html").as_uri())
    choose(page, "Choose files", *paths)
    if len(paths) > 1:
        page.get_by_role("link", name=paths[0].name).click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()


def box(page, label):
    return page.get_by_label(label, exact=True)


def enter(page, label, text):
    box(page, label).fill(text)
    box(page, label).press("Enter")


def after_set(file, *assignments):
    return viewer("set", file, "-", *assignments).bytes


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_under(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_car_is_repainted_tuned_undone_redone_and_saved(one_file, repainted, tmp_path):
    page, painted = one_file, tmp_path / "PAINTED.BV4"
    viewer("import", repainted, painted)
    choose(page, "Choose files", COMET)
    before = shown(page)
    enter(page, "Speed", "91")
    expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
    open_tab(page, "Textures")
    drop_on(page.locator(".loupe"), shutil.copy2(repainted / "page-0.png", tmp_path / "red.png"))
    expect(page.get_by_role("log")).to_contain_text("Applied red.png: textures.pages[0]")
    open_tab(page, "Car")
    assert shown(page) != before
    enter(page, "Mass", "987.5")
    tuned = after_set(painted, "ratings.speed=91", "params.mass=987.5")
    assert saved(page, "Save") == ("COMET.BV4", tuned)
    for _ in range(3):
        press(page, "Undo")
    expect(box(page, "Speed")).to_have_value("75")
    assert saved(page, "Save")[1] == COMET.read_bytes()
    assert shown(page) == before
    for _ in range(2):
        press(page, "Redo")
    assert saved(page, "Save")[1] == after_set(painted, "ratings.speed=91")


def test_a_new_car_is_made_of_a_model_and_turned(one_file, model, tmp_path):
    page, out = one_file, tmp_path / "TAXI.BV4"
    press(page, "New car")
    choose(page, "Choose a donor", COMET)
    expect(box(page, "Donor")).not_to_have_value("")
    drop_on(page.get_by_role("dialog"), *model)
    expect(page.get_by_role("img", name="From the front")).to_be_visible()
    press(page, "Turn around")
    enter(page, "File name", "TAXI")
    viewer("new", "car", model[0], out, "--like", COMET, "--forward", "-z", "--up", "y")
    assert saved(page, "Save TAXI.BV4") == ("TAXI.BV4", out.read_bytes())
    expect(box(page, "Name")).to_have_value("TAXI")


def test_a_refusal_stands_beside_its_value_and_changes_nothing(page):
    open_files(page, COMET)
    refusal = viewer("set", COMET, "-", "name=Ж", status=1).err
    enter(page, "Name", "Ж")
    expect(box(page, "Name")).to_have_attribute("aria-invalid", "true")
    assert page.get_by_role("alert").inner_text().lower() in refusal.lower()
    enter(page, "Drag", "0,5")
    expect(box(page, "Drag")).to_have_accessible_description(re.compile("point for decimals"))
    assert saved(page, "Save")[1] == COMET.read_bytes()
    page.goto("about:blank")
    assert page.questions == 0


def test_fields_are_found_edited_and_listed_as_changes(page):
    open_files(page, COMET)
    open_tab(page, "Fields")
    enter(page, "Find a field", "front left radius")
    expect(box(page, "params.wheels[2].radius")).to_be_visible()
    page.keyboard.press("Enter")
    page.keyboard.type("0.55\n")
    box(page, "Find a field").fill("params.wheels[*].mass")
    enter(page, "params.wheels[*].mass", "30")
    open_tab(page, "Changes")
    expect(page.locator(".findings li")).to_have_count(5)
    expect(page.locator(".findings")).to_contain_text("params.wheels[2].radius0.39 → 0.55")
    wanted = after_set(COMET, "params.wheels[front_left].radius=0.55", "params.wheels[*].mass=30")
    assert saved(page, "Save")[1] == wanted
    press(page, "Go back to the original")
    expect(page.get_by_text("The file is as it was opened")).to_be_visible()
    page.goto("about:blank")
    assert page.questions == 1


def test_lists_and_dictionaries_are_edited_in_their_tables(page, tmp_path):
    tracks, dictionary = DATA / "CIRCUITS.BIN", DATA / "DIC_MNU.BMD"
    open_files(page, tracks)
    enter(page, "Title 1", "Île")
    box(page, "Reversible 0").check()
    assert saved(page, "Save")[1] == after_set(tracks, "entries[1].title=Île", "entries[0].flags=3")

    viewer("export", dictionary, tmp_path / "out")
    text = tmp_path / "out/text.txt"
    text.write_text(re.sub(r"(?m)^0=.*", "0=Où", text.read_text("utf-8")), "utf-8")
    open_files(page, dictionary)
    enter(page, "Text at 0", "x" * 200)
    expect(page.get_by_role("alert")).to_contain_text("cannot grow")
    enter(page, "Text at 0", "O")
    enter(page, "Text at 0", "Où")
    assert saved(page, "Save")[1] == viewer("import", tmp_path / "out", "-").bytes


def test_a_sound_is_replaced_by_a_drop(page, tmp_path):
    bank, folder = DATA / "sounds.MEG", tmp_path / "out"
    viewer("export", bank, folder)
    first, *_, last = sorted(folder.glob("*.wav"))
    shutil.copy(last, first)
    open_files(page, bank)
    drop_on(page.locator(".sounds > li").first, last)
    expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
    assert saved(page, "Save")[1] == viewer("import", folder, "-").bytes != bank.read_bytes()


def test_the_export_is_a_zip_and_a_changed_one_comes_back(page, repainted, tmp_path):
    open_files(page, COMET)
    press(page, "Export")
    viewer("export", shutil.copy(COMET, tmp_path), tmp_path / "out")
    assert unzipped(saved(page, "Save COMET.BV4.zip")[1]) == files_under(tmp_path / "out")
    page.keyboard.press("Escape")
    changed = tmp_path / "changed.zip"
    shutil.make_archive(changed.with_suffix(""), "zip", repainted.parent, repainted.name)
    (tmp_path / "cut.zip").write_bytes(changed.read_bytes()[:-99])
    press(page, "Import")
    drop_on(page.get_by_role("dialog"), tmp_path / "cut.zip")
    expect(page.get_by_role("alert")).to_contain_text("cut.zip: it is damaged")
    page.keyboard.press("Escape")
    drop_on(page.locator(".stage"), changed)
    expect(page.get_by_role("log")).to_contain_text("Applied page-0.png")
    press(page, "Apply")
    assert saved(page, "Save")[1] == viewer("import", repainted, "-").bytes


def test_one_changed_model_is_imported_by_itself(page, model, tmp_path):
    viewer("export", shutil.copy(COMET, tmp_path), tmp_path / "out")
    for path in model:
        shutil.copy(path, tmp_path)
    taller = tmp_path / "model.obj"
    text = re.sub(
        r"(?m)^(v \S+) (\S+)", lambda m: f"{m[1]} {float(m[2]) * 1.1}", taller.read_text()
    )
    taller.write_text(text)
    open_files(page, COMET)
    drop_on(page.locator(".stage"), *(tmp_path / path.name for path in model))
    press(page, "The changed model of COMET.BV4")
    press(page, "Apply")
    wanted = viewer("import", tmp_path / "out", "-", "--model", taller).bytes
    assert saved(page, "Save")[1] == wanted != COMET.read_bytes()


def test_convert_and_add_to_game_are_the_commands(page, tmp_path):
    game, taxi = tmp_path / "game", tmp_path / "TAXI.BV4"
    game.mkdir()
    shutil.copy(COMET, taxi)
    shutil.copy(EXAMPLE_DATA / "COMET.BV3", game)
    viewer("set", DATA / "VOITURES.BIN", game / "VOITURES.BIN", "entries[0].file=COMET")
    open_files(page, taxi, *game.iterdir())
    press(page, "Add to game")
    enter(page, "Title in the menu", "Taxi")
    viewer("add", taxi, tmp_path / "mod", "--title", "Taxi", "--data", game)
    assert unzipped(saved(page, "Save TAXI-mod.zip")[1]) == files_under(tmp_path / "mod")
    page.keyboard.press("Escape")
    press(page, "Convert")
    box(page, "Convert to").select_option(label="POD car .BV9, 16-bit")
    viewer("convert", taxi, tmp_path / "TAXI.BV9")
    assert saved(page, "Save TAXI.BV9")[1] == (tmp_path / "TAXI.BV9").read_bytes()


def test_an_8_bit_car_keeps_its_colors_through_two_repaints(page, tmp_path):
    pale, folder = tmp_path / "COMET.BV3", tmp_path / "out"
    viewer("set", EXAMPLE_DATA / "COMET.BV3", pale, f"textures.palette={'00' * 768}")
    open_files(page, pale, tmp_path / shutil.copy(COMET, tmp_path))
    viewer("export", pale, folder)
    open_tab(page, "Textures")
    for number in range(2):
        path = folder / f"page-{number}.png"
        ImageChops.invert(Image.open(path).convert("RGB")).save(path)
        drop_on(page.get_by_role("button", name=f"textures.pages[{number}]"), path)
        expect(page.get_by_role("log")).to_contain_text(f"Applied {path.name}")
    expect(page.get_by_text("The 256 colors that it can store")).to_be_visible()
    assert saved(page, "Save")[1] == viewer("import", folder, "-").bytes


def test_changes_are_carried_to_another_version(page):
    other = EXAMPLE_DATA / "COMET.BV3"
    open_files(page, COMET, other)
    enter(page, "Speed", "91")
    open_tab(page, "Changes")
    press(page, "Make them in COMET.BV3 too")
    expect(page.get_by_role("log")).to_contain_text("has the same changes")
    page.get_by_role("link", name="COMET.BV3").click()
    assert saved(page, "Save") == ("COMET.BV3", after_set(other, "ratings.speed=91"))


def test_edits_outlast_a_crash_of_the_module_and_a_cancelled_job(page):
    open_files(page, COMET)
    enter(page, "Speed", "91")
    expect(page.get_by_text("Not saved", exact=True)).to_be_visible()
    before = shown(page)
    for worker in page.workers:
        worker.evaluate(FAIL_ONCE)
    enter(page, "Grip", "9")
    expect(page.get_by_role("alert")).to_contain_text("out of memory")
    page.keyboard.press("Escape")
    assert saved(page, "Save")[1] == after_set(COMET, "ratings.speed=91")
    assert shown(page) == before

    for worker in page.workers:
        worker.evaluate("() => { FileReaderSync = function () { for (;;); }; }")
    press(page, "Export")
    press(page, "Save COMET.BV4.zip")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_role("log")).to_contain_text("Nothing was changed")
    assert b'"speed": 91' in unzipped(saved(page, "Save COMET.BV4.zip")[1])["file.json"]
