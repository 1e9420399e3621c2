"""`add`, on games that are made of the examples. ubipod reads what it writes."""

import shutil

import pytest
from harness import DATA, EXAMPLE_DATA, read_with_ubipod, samples, viewer


def car_list(*names):
    """By docs/formats/text.md."""
    records = b"".join(
        name.title().encode().ljust(64, b"\0")
        + name.encode().ljust(20, b"\0")
        + b"".join(f"{name}{end}.TGA".encode().ljust(13, b"\0") for end in ("", "E", "A"))
        + bytes(5)
        for name in names
    )
    return len(names).to_bytes(4, "little") + bytes(byte ^ 0x68 for byte in records)


def make_game(root, binary="DATA/BINARY", spell=str):
    files = {
        "VOITURES/COMET.BV3": (EXAMPLE_DATA / "COMET.BV3").read_bytes(),
        "VOITURES/COMET.BV4": (EXAMPLE_DATA / "COMET.BV4").read_bytes(),
        "VOITURES/LATE.BV9": (DATA / "car-v9-oem.BV9").read_bytes(),
        "VOITURES/UNLISTED.BV7": (DATA / "car-v7-retail.BV7").read_bytes(),
        "SCRIPTS/VOITURES.BIN": car_list("LATE", "COMET"),
        "SCRIPTS/CIRCUITS.BIN": (DATA / "CIRCUITS-surplus.BIN").read_bytes(),
    }
    first = read_with_ubipod(DATA / "CIRCUITS-surplus.BIN").infos[0].name
    files[f"CIRCUITS/{first}.BL6"] = (DATA / "track-v6-retail.BL6").read_bytes()
    for name, content in files.items():
        path = root / spell(binary) / spell(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return root


def tree(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def cars_in(path):
    return [(info.car_name, info.name) for info in read_with_ubipod(path).infos]


@pytest.fixture
def taxi(tmp_path):
    return shutil.copy(EXAMPLE_DATA / "COMET.BV4", tmp_path / "taxi.bv4")


@pytest.fixture
def game(tmp_path):
    return make_game(tmp_path / "game")


@pytest.mark.parametrize(
    ("binary", "spell", "written"),
    [
        ("DATA/BINARY", str, "DATA/BINARY/VOITURES/TAXI.BV"),
        ("POD/DATA/BINARY", str.lower, "data/binary/voitures/taxi.bv"),
        (".", str.title, "DATA/BINARY/Voitures/TAXI.BV"),
    ],
)
def test_car_comes_in_each_version_with_its_entry(binary, spell, written, taxi, tmp_path):
    game, mod = make_game(tmp_path / "game", binary, spell), tmp_path / "mod"
    before = tree(game)
    viewer("add", taxi, mod, "--title", "Taxi é", "--like", "comet", "--data", game)
    assert tree(game) == before
    *cars, listed = sorted(tree(mod), key=lambda name: name.upper().endswith(".BIN"))
    assert sorted(cars) == [f"{written}{version}" for version in (3, 4, 9)]
    assert tree(mod)[f"{written}4"] == taxi.read_bytes()
    for version, release in ((3, "retail"), (4, "retail"), (9, "oem")):
        assert read_with_ubipod(mod / f"{written}{version}", release).name == "COMET"
    assert cars_in(mod / listed) == [("LATE", "Late"), ("COMET", "Comet"), ("TAXI", "Taxi é")]
    assert tree(mod)[listed][-44:] == car_list("COMET")[-44:]


def test_track_gets_a_free_id_and_its_length(game, tmp_path):
    viewer("add", EXAMPLE_DATA / "ISLAND.BL4", tmp_path / "mod", "--data", game)
    binary = tmp_path / "mod" / "DATA" / "BINARY"
    *old, new = read_with_ubipod(binary / "SCRIPTS" / "CIRCUITS.BIN").infos
    assert len(old) == len(read_with_ubipod(DATA / "CIRCUITS-surplus.BIN").infos)
    assert new.name == "ISLAND" and new.id not in [info.id for info in old]
    assert 670 < new.length < 680
    assert read_with_ubipod(binary / "CIRCUITS" / "ISLAND.BL6").route_file.sectors


def test_full_list_needs_the_second_one_or_a_place(game, taxi, tmp_path):
    scripts, mod = game / "DATA/BINARY/SCRIPTS", tmp_path / "mod"
    (scripts / "VOITURES.BIN").write_bytes(car_list("COMET", *(f"CAR{i}" for i in range(7))))
    assert "--replace NAME" in viewer("add", taxi, mod, "--data", game, status=1).err
    assert not mod.exists()
    viewer("add", taxi, mod, "--data", game, "--replace", "car3")
    assert cars_in(mod / "DATA/BINARY/SCRIPTS/VOITURES.BIN")[4] == ("TAXI", "TAXI")
    (scripts / "VOITURE2.BIN").write_bytes(car_list(*(f"MORE{i}" for i in range(9))))
    said = viewer("add", taxi, tmp_path / "second", "--data", game)
    assert "crashes" not in said.err
    assert cars_in(tmp_path / "second/DATA/BINARY/SCRIPTS/VOITURE2.BIN")[9][0] == "TAXI"


@pytest.mark.parametrize("inside", [False, True])
def test_a_mod_grows_with_force(inside, game, taxi, tmp_path):
    mod = (game if inside else tmp_path) / "mod"
    viewer("add", taxi, mod, "--data", game)
    before = tree(mod)
    viewer("add", taxi, mod, "--data", game, "--name", "cab", status=1)
    assert tree(mod) == before
    for _ in range(2):
        viewer("add", taxi, mod, "--data", game, "--name", "cab", "--force")
    names = [name for name, _ in cars_in(mod / "DATA/BINARY/SCRIPTS/VOITURES.BIN")]
    assert names == ["LATE", "COMET", "TAXI", "CAB"]


@pytest.mark.parametrize("data", ["game", "game/data/binary", "."])
def test_game_itself_changes_only_with_force_and_keeps_backups(data, taxi, tmp_path):
    game = make_game(tmp_path / "game", spell=str.lower)
    before, call = tree(game), ["add", taxi, game, "--data", tmp_path / data, "--name", "COMET"]
    assert "--force" in viewer(*call, status=1).err
    assert tree(game) == before
    viewer(*call, "--force", "--title", "First")
    viewer(*call, "--force", "--title", "Second")
    after, listed = tree(game), "data/binary/scripts/voitures.bin"
    changed = [listed, *(f"data/binary/voitures/comet.bv{version}" for version in (3, 4))]
    assert all(after[f"{name}.bak"] == before[name] for name in changed)
    assert after[f"{listed}.bak2"] not in (before[listed], after[listed])
    assert cars_in(game / listed)[1] == ("COMET", "Second")
    assert len({name.lower() for name in after}) == len(after)
    viewer("convert", taxi, tmp_path / "TAXI.BV6", "--like", "comet", "--data", game)


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--like", "nobody"], 2, "--like must name a car"),
        (["--replace", "nobody"], 2, "--replace must name a car"),
        (["--name", "far too long"], 1, "2 to 8"),
        (["--title", "x" * 70], 2, "--title"),
        (["--data", DATA.parent / "abi"], 1, "has no car list"),
    ],
)
def test_refusal_says_why_and_writes_nothing(options, status, words, game, taxi, tmp_path):
    said = viewer("add", taxi, tmp_path / "mod", "--data", game, *options, status=status)
    assert words in said.err
    assert not (tmp_path / "mod").exists()


def test_each_game_of_the_samples_takes_a_car_and_a_track(game, taxi, tmp_path):
    lists = [sample.path for sample in samples("car-list") if sample.path.parent.name == "SCRIPTS"]
    for i, data in enumerate([game, *(path.parent.parent for path in lists)]):
        mod = tmp_path / f"mod{i}"
        last = cars_in(next(data.rglob("VOITURES.BIN")))[-1][0]
        viewer("add", taxi, mod, "--data", data, "--replace", last)
        viewer("add", EXAMPLE_DATA / "ISLAND.BL4", mod, "--data", data)
        for folder, name in (("VOITURES", "TAXI"), ("CIRCUITS", "ISLAND")):
            infos = read_with_ubipod(mod / f"DATA/BINARY/SCRIPTS/{folder}.BIN").infos
            assert name in vars(infos[-1]).values()
            theirs = (
                path for path in next(data.rglob(folder)).iterdir() if path.stem != "UNLISTED"
            )
            wanted = {name + path.suffix for path in theirs}
            assert set(tree(mod / "DATA/BINARY" / folder)) == wanted
