"""What the dialogs and the panel show. bpy has no windows, so a stand-in takes their layout."""

import shutil
from types import SimpleNamespace

import pytest
from harness import EXAMPLE_DATA
from in_addon import addon, bpy, load, start_anew

IMPORT = addon.importing.IMPORT_SCENE_OT_podfmt
EXPORT = addon.exporting.EXPORT_SCENE_OT_podfmt
NEW = addon.making.EXPORT_SCENE_OT_podfmt_new


@pytest.fixture(autouse=True)
def new_scene():
    start_anew()


class Layout(list):
    def row(self):
        return self

    column = row

    def prop(self, owner, name):
        getattr(owner, name)
        self.append(name)

    def label(self, text, icon):
        self.append(text)


class StandIn:
    """For `real`, but with other members."""

    def __init__(self, real, **members):
        self.__dict__.update(members, real=real)

    def __getattr__(self, name):
        return getattr(self.real, name)


@pytest.fixture
def within(monkeypatch):
    """Gives what `look` makes of an operator that has these settings."""

    def call(kind, look, **settings):
        seen = []
        monkeypatch.setattr(kind, "run", lambda self, context: seen.append(look(self)) or "")
        group, name = kind.bl_idname.split(".")
        getattr(getattr(bpy.ops, group), name)(**settings)
        return seen[0]

    return call


def drawn(operator):
    layout = Layout()
    type(operator).draw(StandIn(operator, layout=layout), bpy.context)
    return layout


def opened(operator):
    browser = SimpleNamespace(fileselect_add=lambda operator: None)
    assert operator.invoke(StandIn(bpy.context, window_manager=browser), None) == {"RUNNING_MODAL"}
    return {name: getattr(operator, name, None) for name in ("filepath", "like", "collection")}


@pytest.mark.parametrize(
    "kind, name, shown",
    [
        (IMPORT, "a.bv3", "body_set"),
        (IMPORT, "a.smx", "show"),
        (IMPORT, "", "body_set show variant layers lod textures skin"),
        (EXPORT, "a.BV4", "collection all_sets rebuild all_versions"),
        (NEW, "a.BL4", "like line up without scale pages"),
        (NEW, "a.vob", "like variant forward up without length scale wheels triangles"),
    ],
)
def test_dialog_shows_what_applies(within, kind, name, shown):
    load(EXAMPLE_DATA / "COMET.BV4")
    assert within(kind, drawn, filepath=name) == shown.split()


def test_export_dialogs_open_with_the_import(within):
    load(EXAMPLE_DATA / "COMET.BV4")
    load(EXAMPLE_DATA / "ISLAND.BL4")
    export, new = within(EXPORT, opened), within(NEW, opened, extension=".BV4")
    assert export["filepath"] == str(EXAMPLE_DATA / "ISLAND.BL4")
    assert export["collection"] == "ISLAND.BL4"
    assert (new["filepath"], new["like"]) == ("NEW.BV4", "COMET.BV4")


def test_text_fields_suggest_values(within, tmp_path):
    (tmp_path / "skins").mkdir()
    (tmp_path / "skins/mine.jpg").touch()
    car = shutil.copy(EXAMPLE_DATA / "SWIFT.vob", tmp_path)

    def suggested(kind, suggest):
        return within(kind, lambda it: suggest(it.properties, bpy.context, ""), filepath=car)

    load(car).name = "Mine"
    bpy.ops.curve.primitive_bezier_circle_add()
    assert suggested(IMPORT, addon.importing.suggest_skins) == ["mine.jpg"]
    assert suggested(IMPORT, addon.importing.suggest_variants) == ["all"]
    assert suggested(NEW, addon.making.suggest_donors) == ["Mine", "SWIFT.vob"]
    assert suggested(NEW, addon.making.suggest_lines) == [bpy.context.object.name]


def test_panel_is_for_pod_and_tells_when_the_slope_decides():
    def panel_of(item):
        panel, layout = addon.materials.PODFMT_PT_material, Layout()
        context = StandIn(bpy.context, object=item, material=item.active_material)
        if panel.poll(context):
            panel.draw(SimpleNamespace(layout=layout), context)
        return layout

    boxes, cube = ["road", "wall", "two_sided"], bpy.data.objects["Cube"]
    assert panel_of(load(EXAMPLE_DATA / "SWIFT.vob").objects[0]) == []
    assert panel_of(load(EXAMPLE_DATA / "COMET.BV4").objects[0]) == boxes
    assert panel_of(cube) == [*boxes, "Each face is road or wall by its slope"]
    cube.active_material.podfmt.road = True
    assert panel_of(cube) == boxes


def test_add_on_can_be_turned_off_and_on():
    addon.unregister()
    assert not hasattr(bpy.data.materials["Material"], "podfmt") and not IMPORT.is_registered
    addon.register()
    assert load(EXAMPLE_DATA / "COMET.BV4").podfmt.kind == "car"
