"""The camera on a track: driving, flying, the lap and the small map."""

import math
import struct
import time

import pytest
from browsing import drag, drawn_by_copied_command, middle, press, rendered, shown, stage, view_of
from driving import EYE_HEIGHT, METER, Keys, Thumbs, place, smx_of, strip, turn_toward, until
from harness import EXAMPLE_DATA, viewer
from playwright.sync_api import expect
from serving import serving

SMALL = "size=96x64&samples=1"
NORTH = 3.1416  # the yaw along +y, in Live for Speed's axes


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    """A road along +y. It climbs by 6 m from y = 10 to 40, under a bridge, to a wall at y = 60."""
    folder = tmp_path_factory.mktemp("yard")
    road = [strip(-20, 0, 10, 0), strip(10, 0, 40, 6), strip(40, 6, 80, 6)]
    (folder / "yard.smx").write_bytes(smx_of(*road, strip(15, 9, 30, 9), strip(60, 6, 60, 12)))
    nodes = [
        struct.pack("<3i7f", 5 * METER, y * METER, round(height(y) * METER), 0, 1, 0, -3, 3, -2, 2)
        for y in range(-20, 51, 10)
    ]
    (folder / "line.pth").write_bytes(
        struct.pack("<6s2BIi", b"LFSPTH", 0, 0, 8, 0) + b"".join(nodes)
    )
    cone = struct.pack("<2h4B", 0, 16 * 20, 16, 0, 20, 128)
    (folder / "cone.lyt").write_bytes(struct.pack("<6s2BH2B", b"LFSLYT", 0, 252, 1, 1, 8) + cone)
    with serving(folder) as server:
        yield folder, server.url


def height(y):
    return min(max(y - 10, 0), 30) / 5


@pytest.fixture(scope="module")
def island_line():
    """Where the opponents drive, with the road's height."""
    path = "directions[0].levels[0].lines.points"
    listing = viewer("fields", EXAMPLE_DATA / "ISLAND.BL4", path).out
    numbers = [float(line.split("=")[1]) for line in listing.splitlines()]
    return list(zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True))


def nearest(line, at):
    return min(line, key=lambda point: math.dist(point[:2], at[:2]))


def drive_at(page, yard, eye, yaw=NORTH, pitch=0, rest="move=drive"):
    page.goto(f"{yard[1]}/?file=yard&eye={eye}&yaw={yaw}&pitch={pitch}&{rest}&{SMALL}")
    expect(page.get_by_role("button", name="Free flight")).to_be_visible()
    shown(page)


@pytest.mark.parametrize("kind", [Keys, Thumbs])
def test_the_island_is_driven_through_its_first_bend(page, server, island_line, kind):
    page.goto(f"{server}/?file=island&view=start&{SMALL}")
    shown(page)
    controls = kind(page)
    with controls.holding("Go ahead"):
        until(page, "x != 0")
    for target in island_line[7:22:7]:
        while turn_toward(controls, place(page), target, within=0.12):
            pass
        x, y, *_ = place(page)
        with controls.holding("Go ahead"):
            until(page, f"Math.hypot(x - {x}, y - {y}) > {math.dist((x, y), target[:2]) - 8}")
    end = place(page)
    road = nearest(island_line, end)
    assert island_line.index(road) >= 19 and math.dist(road[:2], end[:2]) < 9
    assert end[2] == pytest.approx(road[2] + EYE_HEIGHT, abs=0.7)


def test_the_camera_climbs_under_a_bridge_at_a_steady_pace_up_to_a_wall(page, yard):
    drive_at(page, yard, "0,-15,2.4", pitch=0.6)
    page.evaluate("""() => {
        const write = history.replaceState.bind(history);
        window.trace = [];
        history.replaceState = (...values) => (write(...values), trace.push(location.search));
    }""")
    began = time.monotonic()
    with Keys(page).holding("Go ahead"):
        expect(page.get_by_text("The way is blocked")).to_be_visible()
    assert time.monotonic() - began > 70 / 25
    trace = page.evaluate("trace.map(query => Object.fromEntries(new URLSearchParams(query)))")
    places = [[*map(float, view["eye"].split(",")), float(view["pitch"])] for view in trace]
    for x, y, z, _ in places:
        assert abs(x) < 10 and y < 60 and z == pytest.approx(height(y) + EYE_HEIGHT, abs=0.01)
    assert max(y for _, y, _, _ in places) > 54
    assert min(pitch for _, y, _, pitch in places if 15 < y < 35) < -0.02


def test_the_camera_glides_along_the_grounds_edge_and_backs_away(page, yard):
    drive_at(page, yard, "6,-15,2.4", yaw=NORTH - 0.7)
    with Keys(page).holding("Go ahead"):
        until(page, "y > 5")
    x, y, _, yaw, _ = place(page)
    assert 6 < x < 10 and abs(math.remainder(yaw - NORTH, math.tau)) < 0.2
    with Keys(page).holding("Go back"):
        until(page, f"y < {y - 3}")


def test_a_pinch_drives_a_little_and_only_zooms_an_overview(page, yard):
    def pinch():
        (x, y), thumbs = middle(page), Thumbs(page)
        for step, reach in [("touchStart", 30), ("touchMove", 60), ("touchEnd", 0)]:
            thumbs.touch(step, [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach])

    drive_at(page, yard, "0,-15,2.4")
    pinch()
    until(page, "y > -5")
    assert place(page)[1] < 0
    press(page, "Overview")
    shown(page)
    pinch()
    before = place(page)
    assert float(view_of(page)["zoom"]) == pytest.approx(2, abs=0.02)
    drag(page, 100, 0)
    assert math.dist(place(page)[:3], before[:3]) > 20
    press(page, "Free flight")
    assert "zoom" not in view_of(page)


def test_a_lost_flyer_is_told_so_and_finds_the_road_again(page, yard):
    drive_at(page, yard, "900,0,50", yaw=1.5708, rest="move=fly")
    expect(page.get_by_text("Nothing is in view")).to_be_visible()
    expect(page.get_by_role("button", name="Save picture")).to_be_hidden()
    expect(page.locator(".minimap .arrow")).to_be_visible()
    small_map, arrow = (page.locator(part).bounding_box() for part in [".minimap", ".arrow"])
    assert 0.9 < (arrow["x"] + arrow["width"] / 2 - small_map["x"]) / small_map["width"] < 1
    press(page, "Back to the road")
    until(page, "Math.abs(x) < 10")
    page.locator(".minimap").click(
        position={"x": small_map["width"] / 2, "y": small_map["height"] * 0.85}
    )
    until(page, "y < 0")
    assert place(page)[:3] == pytest.approx([0, 30 - 35 / 0.92, EYE_HEIGHT], abs=1.5)
    expect(page.get_by_role("button", name="Save picture")).to_be_visible()


def test_a_lap_follows_the_opponents_line_until_another_tab_is_opened(page, server, island_line):
    page.goto(f"{server}/?file=island&{SMALL}")
    press(page, "Play lap")
    until(page, f"x < {island_line[6][0]}")
    page.get_by_role("tab", name="Warnings").click()
    page.get_by_role("tab", name="Track").click()
    expect(page.get_by_role("button", name="Play lap")).to_have_attribute("aria-pressed", "false")
    end = place(page)
    road = nearest(island_line, end)
    assert math.dist(road[:2], end[:2]) < 4
    assert end[2] == pytest.approx(road[2] + EYE_HEIGHT, abs=0.5)
    expect(stage(page)).to_be_focused()


def test_a_lap_follows_a_path_to_its_end(page, yard):
    drive_at(page, yard, "0,5,2.4", rest="move=drive&with=line.pth")
    press(page, "Play lap")
    until(page, "y > 40")
    expect(page.get_by_role("button", name="Play lap")).to_have_attribute("aria-pressed", "false")
    assert place(page)[:3] == pytest.approx([5, 44, 6 + EYE_HEIGHT], abs=1)


def test_a_layout_and_a_path_lie_on_their_track_as_for_the_command(page, yard, tmp_path):
    folder, server = yard
    page.goto(f"{server}/?file=cone&size=160x100")
    for name in ["yard.smx", "line.pth"]:
        page.get_by_label("Show with", exact=True).select_option(name)
    both = rendered(folder, "yard", "--size=160x100", "--with", "cone", "line")
    assert shown(page) == both == drawn_by_copied_command(page, folder, tmp_path)
    press(page, "line.pth")
    assert shown(page) == rendered(folder, "yard", "--size=160x100", "--with", "cone") != both


def test_the_reverse_direction_stays_chosen_and_has_its_own_legend(page, server, game):
    page.goto(f"{server}/?file=island&size=160x100")
    grid = page.get_by_role("button", name="Grid")
    legend = "grid => getComputedStyle(grid, '::before').backgroundColor"
    forward = grid.evaluate(legend)
    press(page, "Reverse start")
    shown(page)
    drag(page, 30, 0)
    grid.click()
    press(page, "Map")
    flags = ["--size=160x100", "--view=top", "--show=grid", "--reverse"]
    assert shown(page) == rendered(game, "island", *flags)
    assert forward.startswith("color(srgb 1 0.188") and grid.evaluate(legend) != forward


def test_the_keyboard_alone_goes_from_the_map_onto_the_road_and_drives(page, yard):
    def choose(name):
        button = page.get_by_role("button", name=name, exact=True)
        expect(button).to_be_visible()
        for _ in range(30):
            if button.evaluate("button => button === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {name}")

    page.goto(f"{yard[1]}/?file=yard&{SMALL}")
    choose("Map")
    shown(page)
    page.keyboard.press("ArrowDown")
    until(page, "y < 10")
    choose("Drive from here")
    until(page, "z < 5")
    expect(stage(page)).to_be_focused()
    y = place(page)[1]
    page.keyboard.press("ArrowUp")
    until(page, f"y > {y}")


@pytest.mark.parametrize(("width", "height", "share"), [(844, 340, 0.7), (360, 640, 0.5)])
def test_on_a_phone_the_picture_is_large_and_each_button_is_on_the_screen(
    page, server, width, height, share
):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{server}/?file=island&view=start&{SMALL}")
    press(page, "Free flight")
    expect(page.get_by_role("button", name="Go up")).to_be_visible()
    box = stage(page).bounding_box()
    assert box["width"] * box["height"] > share * width * height
    for button in page.locator(":is(.toolbar, .cockpit) button:visible").all():
        box = button.bounding_box()
        assert 0 <= box["x"] <= width - box["width"] and 0 <= box["y"] <= height - box["height"]
