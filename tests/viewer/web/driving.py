"""A driver for the page, who has the keys or two thumbs, and small tracks to drive on."""

import math
import struct
from contextlib import contextmanager

from browsing import shown

METER = 65536
EYE_HEIGHT = 2.4
STEERING_RADIANS = 1.3  # a second
KEYS = {"Go ahead": "w", "Go back": "ArrowDown", "Turn left": "a", "Turn right": "ArrowRight"}
PLACE = """() => {
    const view = new URLSearchParams(location.search);
    return [...(view.get("eye") ?? "").split(","), view.get("yaw"), view.get("pitch")].map(Number);
}"""


class Keys:
    def __init__(self, page):
        self.page = page

    @contextmanager
    def holding(self, control):
        self.page.keyboard.down(KEYS[control])
        yield
        self.page.keyboard.up(KEYS[control])


class Thumbs:
    def __init__(self, page):
        self.page, self.fingers, self.places = page, [], {}
        self.devtools = page.context.new_cdp_session(page)

    def touch(self, step, fingers):
        self.devtools.send("Input.dispatchTouchEvent", {"type": step, "touchPoints": fingers})

    @contextmanager
    def holding(self, control):
        if control not in self.places:
            box = self.page.get_by_role("button", name=control).bounding_box()
            self.places[control] = {"x": box["x"] + 20, "y": box["y"] + 20}
        self.fingers.append({**self.places[control], "id": len(self.fingers)})
        self.touch("touchStart", self.fingers)
        yield
        finger = self.fingers.pop()
        self.touch("touchEnd", [finger] if self.fingers else [])


def place(page):
    """The camera's x, y, z, yaw and pitch, once it rests and the address has followed."""
    shown(page)
    page.wait_for_timeout(160)
    return page.evaluate(PLACE)


def until(page, condition):
    """Waits for a condition on the camera, in JavaScript."""
    page.wait_for_function(f"() => (([x, y, z, yaw, pitch]) => {condition})(({PLACE})())")


def turn_toward(controls, now, target, within):
    """On a POD track, a yaw of 0 looks along -x. Tells whether a turn was needed."""
    error = math.remainder(math.atan2(now[1] - target[1], now[0] - target[0]) - now[3], math.tau)
    if abs(error) > within:
        with controls.holding("Turn left" if error > 0 else "Turn right"):
            controls.page.wait_for_timeout(600 * min(abs(error), 1) / STEERING_RADIANS)
    return abs(error) > within


def smx_of(*quads):
    """One object of quads, each with its four corners anticlockwise as seen from its front."""
    head = struct.pack("<6s6B4x32s3B9xI", b"LFSSMX", 0, 0, 0, 3, 0, 1, b"Yard", 0, 90, 0, 1)
    points = b"".join(
        struct.pack("<3i4B", *(round(at * METER) for at in corner), 60 * i, 90, 40 * n, 255)
        for n, quad in enumerate(quads)
        for i, corner in enumerate(quad)
    )
    faces = b"".join(
        struct.pack("<8H", n, n + 1, n + 2, 0, n, n + 2, n + 3, 0)
        for n in range(0, 4 * len(quads), 4)
    )
    sizes = struct.pack("<4i2I", 0, 0, 0, 0, 4 * len(quads), 2 * len(quads))
    return head + sizes + points + faces + struct.pack("<I", 0)


def strip(y0, z0, y1, z1, half_width=10):
    """A piece of road along +y; or, with one y, a wall across it that faces -y."""
    return [
        (-half_width, y0, z0),
        (half_width, y0, z0),
        (half_width, y1, z1),
        (-half_width, y1, z1),
    ]
