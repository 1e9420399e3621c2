"""The canvas against `pod-viewer render`, and the ways to move the view."""

import math
import re
import shutil

import pytest
from browsing import (
    choose,
    copied,
    drag,
    drawn_by_copied_command,
    drop,
    middle,
    pixels,
    press,
    rendered,
    served_to,
    shown,
    stage,
    view_of,
)
from harness import EXAMPLE_DATA, each, samples_named, viewer
from PIL import Image
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("ARC.BV4", {"set": "1", "yaw": "2.1", "pitch": "0.3"}),
        ("swift", {"layers": "0", "zoom": "1.2"}),
        ("island", {"view": "start", "show": "grid,checkpoints,lines"}),
        ("PALE.BV3", {}),
        ("pictures.IMG", {}),
    ],
)
def test_canvas_equals_the_commands_picture(page, server, game, name, options):
    options = {**options, "size": "320x200"}
    page.goto(f"{server}/?file={name}&" + "&".join(map("=".join, options.items())))
    flags = [f"--{option}={value}" for option, value in options.items()]
    assert shown(page) == rendered(game, name, *flags)


@each(samples_named("COMET.BV3", "ARC.BV3", "XR.vob", "ALDERON.BL4"))
def test_canvas_equals_the_commands_picture_of_a_sample(page, sample):
    with served_to(page, sample.path.parent) as server:
        page.goto(f"{server}/?file={sample.path.name}&set=1&size=320x200")
        variant = ["--variant=XRG"] if sample.path.name == "XR.vob" else []
        flags = ["--set=1", "--size=320x200", *variant]
        assert shown(page) == rendered(sample.path.parent, sample.path, *flags)


def test_a_dropped_car_takes_its_colors_from_a_dropped_twin(page, static_host, game):
    page.goto(f"{static_host}?file=pale.bv3&size=160x100")
    expect(page.get_by_text("This link shows pale.bv3")).to_be_visible()
    drop(page, game / "twins/PALE.BV3")
    gray = shown(page)
    drop(page, game / "twins/pale.bv4", game / "twins/PALE.BV3")
    expect(page.get_by_text("colors from pale.bv4")).to_be_visible()
    assert shown(page) == rendered(game, "PALE.BV3", "--size=160x100") != gray


def test_a_turned_car_is_the_same_saved_linked_and_by_command(page, server, game, tmp_path):
    page.goto(f"{server}/?file=arc")
    first = shown(page)
    assert first[0] == tuple(
        stage(page).evaluate("stage => [stage.clientWidth, stage.clientHeight]")
    )
    drag(page, 60, 20)
    page.mouse.wheel(0, -120)
    expect(page).to_have_url(re.compile("yaw=.*pitch=.*zoom="))
    view = view_of(page)
    assert float(view["yaw"]) < 0.9 and float(view["pitch"]) > 0.4 and float(view["zoom"]) > 1
    turned = shown(page)
    assert turned == drawn_by_copied_command(page, game, tmp_path) != first
    with page.expect_download() as download:
        press(page, "Save picture")
    assert download.value.suggested_filename == "ARC.png"
    assert pixels(download.value.path().read_bytes()) == turned
    page.reload()
    assert shown(page) == turned


def test_back_undoes_a_choice_and_then_the_file(page, server):
    page.goto(f"{server}/")
    page.get_by_role("link", name="ARC.BV4").click()
    shown(page)
    page.keyboard.press("ArrowLeft")
    intact = shown(page)
    press(page, "Wrecked")
    assert view_of(page).keys() == {"file", "yaw", "pitch", "set"}
    assert shown(page) != intact
    page.go_back()
    expect(page.get_by_role("button", name="Intact")).to_have_attribute("aria-pressed", "true")
    assert shown(page) == intact
    page.go_back()
    expect(page.get_by_role("tablist")).to_have_count(0)
    expect(page).to_have_url(f"{server}/")


def test_a_vob_opens_as_its_first_variant_and_a_click_changes_one_layer(page, tmp_path):
    names = ["main", "TURBO", "GTR", "cage"]
    renamed = [f"layers[{i}]={name}" for i, name in enumerate(names)]
    viewer("set", EXAMPLE_DATA / "SWIFT.vob", tmp_path / "two.vob", *renamed)

    def drawn(*options):
        return rendered(tmp_path, "two", "--size=160x100", *options)

    with served_to(page, tmp_path) as server:
        page.goto(f"{server}/?file=two&size=160x100")
        assert shown(page) == drawn("--variant=FXO") != drawn()
        assert shown(page) == drawn_by_copied_command(page, tmp_path, tmp_path)
        press(page, "FXR")
        assert shown(page) == drawn("--variant=FXR")
        expect(page.get_by_role("button", name="cage")).to_be_hidden()
        press(page, "More")
        press(page, "cage")
        assert shown(page) == drawn("--layers=main,GTR")
        press(page, "Collision")
        assert shown(page) == drawn("--layers=main,GTR", "--lod=2")
        press(page, "main")
        expect(page.get_by_text("There is nothing to draw")).to_be_visible()
        expect(page.get_by_role("button", name="Copy command")).to_be_hidden()


def test_a_vob_wears_a_chosen_skin_and_its_repainted_one(page, server, game, tmp_path):
    page.goto(f"{server}/?file=swift&size=160x100")
    looks = [shown(page)]
    for color in ["red", "blue"]:
        Image.new("RGB", (8, 8), color).save(tmp_path / "my paint.png")
        choose(page, "Skin…", tmp_path / "my paint.png")
        expect(page.get_by_role("button", name="my paint.png")).to_be_visible()
        looks.append(shown(page))
        assert looks[-1] == drawn_by_copied_command(page, game, tmp_path)
    assert len(set(looks)) == 3
    page.reload()
    press(page, "my paint.png (not here)")
    assert shown(page) == looks[0]


def test_a_vob_takes_pictures_from_its_folder_and_newer_ones_first(page, static_host, tmp_path):
    def paint(path, color):
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (8, 8), color).save(path)

    game = tmp_path / "LFS"
    paint(game / "skins/SWIFT.png", "red")
    shutil.copy(EXAMPLE_DATA / "SWIFT.vob", game)
    page.goto(f"{static_host}?file=swift&size=160x100")
    expect(page.get_by_text("This link shows swift")).to_be_visible()
    drop(page, game)
    red = shown(page)
    assert red == rendered(game, "SWIFT.vob", "--size=160x100")
    paint(tmp_path / "new/SWIFT.png", "blue")
    paint(tmp_path / "new/other.png", "green")
    drop(page, tmp_path / "new")
    expect(page.get_by_text("of this car's")).to_be_visible()
    blue = rendered(game, "SWIFT.vob", "--size=160x100", "--textures", tmp_path / "new")
    assert shown(page) == blue != red


def test_an_edit_is_drawn_at_once_by_the_same_camera(page, server, game, tmp_path):
    page.goto(f"{server}/?file=arc&size=160x100&yaw=2")
    before = shown(page)
    page.get_by_text("Front left", exact=True).first.click()
    along = page.get_by_label(re.compile("^Wheel position, front left")).first
    along.fill("2")
    along.press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    edit = "params.wheels[front_left].position[0]=2"
    viewer("set", game / "cars/ARC.BV4", tmp_path / "ARC.BV4", edit)
    assert shown(page) == rendered(tmp_path, "arc", "--size=160x100", "--yaw=2") != before


def test_a_transparent_picture_is_saved_with_the_commands_bytes(page, server, game):
    page.goto(f"{server}/?file=arc&size=160x100&background=transparent")
    with page.expect_download() as download:
        press(page, "Save picture")
    command = ["render", game / "cars/ARC.BV4", "-", "--size=160x100", "--background=transparent"]
    assert download.value.path().read_bytes() == viewer(*command).bytes


def test_a_zoomed_car_is_moved_and_then_still_turns_in_its_place(page, server, game, tmp_path):
    page.goto(f"{server}/?file=arc&size=160x100&zoom=2")
    first = shown(page)
    page.keyboard.down("Shift")
    drag(page, 30, 0)
    page.keyboard.up("Shift")
    assert shown(page) == drawn_by_copied_command(page, game, tmp_path) != first
    before = [float(at) for at in view_of(page)["eye"].split(",")]
    drag(page, 200, 0)
    after = [float(at) for at in view_of(page)["eye"].split(",")]
    assert math.dist(before, after) > 5
    assert math.hypot(*after) == pytest.approx(math.hypot(*before), abs=0.5)


@pytest.mark.parametrize(
    ("name", "word", "shell"),
    [("it's (new).BV4", '"it\'s (new).BV4"', ""), ("$a.BV4", '"`$a.BV4"', " with PowerShell")],
)
def test_on_windows_the_command_is_quoted_for_its_shells(page, tmp_path, name, word, shell):
    shutil.copy(EXAMPLE_DATA / "COMET.BV4", tmp_path / name)
    with served_to(page, tmp_path) as server:
        page.goto(f"{server}/?file={name}&size=16x16&eye=-5,5,2")
        page.evaluate("Object.defineProperty(navigator, 'userAgent', { value: 'Windows NT 10.0' })")
        command = copied(page, "Copy command")
        assert command.startswith(f"pod-viewer render {word} ") and '--eye "-5,5,2"' in command
        expect(page.get_by_text(f"Run it{shell} in the folder that is served")).to_be_visible()


def test_flying_and_the_map_keep_to_the_commands_picture(page, server, game, tmp_path):
    def eye():
        shown(page)
        return [float(number) for number in view_of(page)["eye"].split(",")]

    page.goto(f"{server}/?file=island&size=240x160")
    press(page, "Start")
    press(page, "Checkpoints")
    shown(page)
    press(page, "Free flight")
    shown(page)
    page.keyboard.press("w")
    before = eye()
    page.keyboard.press("w", delay=200)
    assert eye() != before and eye()[2] == pytest.approx(before[2], abs=0.03)
    page.keyboard.press("e")
    assert eye()[2] > before[2]
    drag(page, 30, 0)
    assert view_of(page)["show"] == "checkpoints"
    assert shown(page) == drawn_by_copied_command(page, game, tmp_path)

    press(page, "Map")
    shown(page)
    drag(page, 10, 0)
    before = eye()
    drag(page, 20, 20)
    assert eye()[0] < before[0] and eye()[1] > before[1]
    assert shown(page) == drawn_by_copied_command(page, game, tmp_path)


def test_on_a_phone_a_pinch_zooms_and_nothing_is_too_wide(page, server):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{server}/?file=arc")
    shown(page)
    x, y = middle(page)
    devtools = page.context.new_cdp_session(page)
    for step, reach in [("touchStart", 30), ("touchMove", 60), ("touchEnd", 0)]:
        fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        devtools.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": fingers})
    expect(page).to_have_url(re.compile(r"zoom=(2|1\.99)"))
    press(page, "More actions")
    for part in page.locator(":is(.actions button, [role=tab], .stage, .details):visible").all():
        box = part.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= 360


def test_in_the_dark_a_file_opens_with_a_backdrop_that_its_link_keeps(page, server, game, tmp_path):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server}/")
    page.get_by_role("link", name="ARC.BV4").click()
    _, dark = shown(page)
    assert dark[:3].hex() == view_of(page)["background"] and max(dark[:3]) < 128
    press(page, "Light or dark backdrop")
    assert "background" not in view_of(page)
    assert shown(page) == drawn_by_copied_command(page, game, tmp_path)


def test_a_wrong_option_is_named_and_can_be_left(page, server):
    page.goto(f"{server}/?file=arc&yaw=left")
    expect(page.get_by_role("alert")).to_contain_text("yaw takes an angle")
    expect(page.get_by_role("button", name="Save picture")).to_be_hidden()
    press(page, "Reset the view")
    assert shown(page)[0] > (100, 100)
    expect(page.get_by_role("alert")).to_have_count(0)
