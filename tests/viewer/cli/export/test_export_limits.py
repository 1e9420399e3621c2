"""Small files that ask for much, because their parts share what is stored."""

import pytest
from exported import BANK, Exported, picture_set
from harness import EXAMPLE_DATA, viewer


def refusal(original, *options):
    folder = original.parent / "refused"
    message = viewer("export", original, folder, *options, status=1).err
    assert not folder.exists()
    return message


@pytest.mark.parametrize("count, side", [(5000, 256), (100000, 1)])
def test_pictures_that_share_their_pixels_count_each(tmp_path, count, side):
    original = tmp_path / "MANY.IMG"
    original.write_bytes(picture_set(count, side))
    assert "--max-memory raises it" in refusal(original)


def test_max_memory_sets_the_limit_of_both_commands(tmp_path):
    original = tmp_path / "SOME.IMG"
    original.write_bytes(picture_set(40, 256))
    assert "limit of 2097152" in refusal(original, "--max-memory=2M")
    menu = Exported(tmp_path, original, "--max-memory=8M")
    said = viewer("import", menu.folder, menu.out, "--max-memory=2M", status=1).err
    assert "limit of 2097152" in said


def test_fields_past_the_limit_name_their_file(tmp_path):
    car = Exported(tmp_path, EXAMPLE_DATA / "COMET.BV4")
    said = viewer("import", car.folder, car.out, "--max-memory=200K", status=1).err
    assert "file.json: this needs more memory than the limit" in said


def test_sounds_that_share_their_samples_count_each(tmp_path):
    bank = Exported(tmp_path, BANK)
    with bank.editing_fields() as fields:
        fields["samples"] = "00" * 200000
        items = fields["resources"]["items"]
        items[0]["variants"][0] |= {"offset": 0, "size": 200000}
        items += [items[0]] * 200
    viewer("import", bank.folder, bank.out, "--max-memory=1G")
    assert "more pictures, sounds or copies" in refusal(bank.out)


@pytest.mark.parametrize(
    "shear, copies, said", [(0, 5000, "more triangles"), (1, 200, "sounds or copies")]
)
def test_each_placed_copy_of_a_prop_counts(tmp_path, shear, copies, said):
    track = Exported(tmp_path, EXAMPLE_DATA / "ISLAND.BL4")
    with track.editing_fields() as fields:
        scenery = fields["scenery"]
        mesh = scenery["props"][0]["mesh"]
        mesh["faces"] = [mesh["faces"][0] | {"flags": flags} for flags in range(256)]
        placed = next(items[0] for sector in scenery["by_sector"] if (items := sector["items"]))
        placed |= {"prop": 0, "rotation": [1, shear, 0, 0, 1, 0, 0, 0, 1]}
        scenery["global"]["items"] = [placed] * copies
    track.build()
    assert said in refusal(track.out)
