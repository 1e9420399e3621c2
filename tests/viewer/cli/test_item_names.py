"""`fields` and `set` with the names of items, and with several numbers."""

import pytest
from harness import DATA, changed_fields, viewer

CAR = DATA / "car-v4-retail.BV4"


def paths(*arguments):
    return [line.split(" = ")[0] for line in viewer("fields", *arguments).out.splitlines()]


def test_set_takes_the_name_of_an_item(tmp_path):
    out = tmp_path / "OUT.BV4"
    viewer("set", CAR, out, "params.wheels[front_left].radius=0.125")
    assert list(changed_fields(CAR, out)) == ["params.wheels[2].radius"]


def test_fields_gives_names_when_asked_or_given_one():
    order = ["front_right", "rear_right", "front_left", "rear_left"]
    assert paths(CAR, "params.wheels[*].grip[1]", "--names") == [
        f"params.wheels[{name}].grip[1]" for name in order
    ]
    assert paths(CAR, "body_sets[wrecked].pieces[3].box.flat_radius") == [
        "body_sets[wrecked].pieces[side_left].box.flat_radius"
    ]
    assert paths(CAR, "params.wheels[2].radius") == ["params.wheels[2].radius"]
    assert (
        "params.wheels[2].radius\t"
        in viewer("fields", CAR, "params.wheels[front_left]", "--raw").out
    )


def test_names_change_nothing_but_the_items_that_have_one():
    track = DATA / "track-v9-retail.BL9"
    named = "\n".join(paths(track, "--names"))
    assert "directions[reverse].levels[hard].name" in named
    for names in ("forward reverse", "easy medium hard", "red green blue"):
        for index, name in enumerate(names.split()):
            named = named.replace(f"[{name}]", f"[{index}]")
    assert named.split("\n") == paths(track)


def test_set_takes_all_the_numbers_of_a_list(tmp_path):
    out = tmp_path / "OUT.BV4"
    viewer("set", CAR, out, "params.wheels[rear_left].position=1.5, -2,0.25")
    shown = viewer("fields", out, "params.wheels[3].position").out.splitlines()
    assert [line.split(" = ")[1] for line in shown] == ["1.5", "-2", "0.25"]


@pytest.mark.parametrize(
    ("assignment", "words"),
    [
        ("params.inertia=1,2", "takes 3 numbers, not 2"),
        ("params.inertia=1,x,3", "not 'x'"),
        ("params.wheels[left].radius=1", "front_right, rear_right, front_left, rear_left"),
    ],
)
def test_wrong_name_or_count_writes_nothing(tmp_path, assignment, words):
    out = tmp_path / "OUT.BV4"
    assert words in viewer("set", CAR, out, assignment, status=1).err
    assert not out.exists()
