"""What the panels show, against the listings of tests/data and the command."""

import re

from browsing import copied, open_tab, pixels, press, shown, view_of
from harness import viewer
from playwright.sync_api import expect

RECORD_SOUNDS = """() => {
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
        window.played = {
            rate: Math.round(this.buffer.sampleRate * this.playbackRate.value),
            samples: [...this.buffer.getChannelData(0)].map((sample) => sample * 32768),
            loops: this.loop,
        };
        start.call(this);
    };
}"""


def test_a_car_has_its_ratings_wheels_and_pages(page, server, game, tmp_path):
    page.goto(f"{server}/?file=pale.bv4&size=64x48")
    ratings = {"Speed": 68, "Acceleration": 51, "Brakes": 25, "Grip": 94, "Handling": 2}
    for label, value in ratings.items():
        expect(page.get_by_role("textbox", name=label, exact=True)).to_have_value(str(value))
    page.get_by_text("Front left", exact=True).first.click()
    wheel = page.get_by_label(re.compile("Wheel (position|radius), front left"))
    expect(wheel).to_have_count(4)
    assert 3376603 in [round(float(box.input_value()) * 65536) for box in wheel.all()]
    page.goto(f"{server}/?file=pale.bv3&size=64x48")
    press(page, "textures.pages[0]")
    expect(page.get_by_role("tabpanel", name="Textures")).to_be_visible()
    viewer("export", game / "twins/PALE.BV3", tmp_path / "out")
    assert shown(page) in [pixels(png.read_bytes()) for png in tmp_path.rglob("*.png")]


def test_one_picture_of_a_set_can_be_chosen_and_zoomed(page, server):
    page.goto(f"{server}/?file=pictures")
    press(page, "pictures[1]")
    assert shown(page)[0] == (17, 9)
    canvas = page.locator(".loupe canvas")
    width = canvas.bounding_box()["width"]
    press(page, "Zoom in")
    assert canvas.bounding_box()["width"] == 2 * width


def test_a_click_on_the_sheet_opens_that_picture_and_its_tab_remembers_it(page, server, game):
    page.goto(f"{server}/?file=pictures")
    size, sheet = shown(page)
    press(page, "pictures[1]")
    (width, height), picture = shown(page)
    middle = picture[height // 2 * width * 4 :][: width * 4]
    y, x = divmod(sheet.index(middle) // 4 + width // 2, size[0])
    press(page, "All")
    shown(page)
    scale = page.locator(".loupe canvas").bounding_box()["width"] / size[0]
    page.locator(".loupe canvas").click(position={"x": x * scale, "y": y * scale})
    open_tab(page, "Fields")
    page.get_by_role("treeitem").first.click()
    open_tab(page, "Pictures")
    assert shown(page)[1] == picture
    page.goto(f"{server}/?file=pictures&path=pictures[99]")
    expect(page.get_by_role("alert")).to_contain_text("no picture pictures[99]")


def test_a_mistyped_path_stays_and_gets_the_librarys_word(page, server):
    page.goto(f"{server}/?file=arc&tab=fields")
    press(page, "Copy path")
    expect(page.get_by_text("Choose a field first")).to_be_visible()
    page.get_by_label("Find a field").fill("ratings.sped")
    page.keyboard.press("Enter")
    expect(page.get_by_text("ratings has: acceleration")).to_be_visible()
    expect(page.get_by_label("Find a field")).to_have_value("ratings.sped")


def test_a_sound_plays_its_samples_at_its_rate(page, server, game):
    page.goto(f"{server}/?file=sounds")
    page.evaluate(RECORD_SOUNDS)
    button = page.get_by_role("button", name="Play ISGFUJ.WAV")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    bank = (game / "sounds.MEG").read_bytes()
    start = int.from_bytes(bank[32:36], "little")
    samples = [(byte - 128) * 256 for byte in bank[start : start + 1102]]
    assert page.evaluate("played") == {"rate": 11025, "samples": samples, "loops": True}
    button.click()
    expect(button).to_have_attribute("aria-pressed", "false")
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    open_tab(page, "Fields")
    expect(page.locator(".play[aria-pressed=true]")).to_have_count(0)


def test_a_replay_shows_its_total_and_laps(page, server):
    page.goto(f"{server}/?file=replay")
    expect(page.get_by_role("heading", name="3:08.34")).to_be_visible()
    laps = page.get_by_role("table").first.locator("td:last-child")
    expect(laps).to_have_text(["1:25.42", "1:08.25", "0:38.95", "1:33.95"])


def test_the_tree_reaches_one_of_100000_fields_with_few_rows(page, server):
    page.goto(f"{server}/?file=long.pth&tab=fields")
    rows = page.get_by_role("treeitem")
    expect(rows).to_have_count(5)
    page.get_by_label("Find a field").fill("nodes[12001].center")
    page.keyboard.press("Enter")
    selected = page.get_by_role("treeitem", selected=True)
    expect(selected).to_have_accessible_name("center 0, 12001, 0")
    assert rows.count() < 200
    page.keyboard.press("ArrowRight")
    expect(selected.get_by_role("treeitem")).to_have_count(3)
    for key in ["ArrowDown", "ArrowDown"]:
        page.keyboard.press(key)
    assert copied(page, "Copy path") == view_of(page)["path"] == "nodes[12001].center[1]"


def test_a_warning_is_the_librarys_and_leads_to_its_field(page, static_host, game, tmp_path):
    odd = tmp_path / "CIRCUITS.BIN"
    warning = viewer("set", game / "CIRCUITS.BIN", odd, "entries[1].laps=9").err
    message = re.search(r"entries\[1\]\.laps.*", warning)[0]
    page.goto(static_host)
    page.locator("main input:not([webkitdirectory])").set_input_files(odd)
    open_tab(page, "Warnings")
    page.get_by_role("listitem").filter(has_text=message).get_by_role("button").click()
    expect(page.get_by_role("treeitem", selected=True)).to_have_accessible_name("laps 9")
