"""What the tests of the released files share."""

import os
import shutil
import subprocess
from pathlib import Path

from harness import DATA, EXAMPLE_DATA, ROOT, viewer

DIST = Path(os.environ["DIST"])
VERSION = os.environ["VERSION"]
CAR = EXAMPLE_DATA / "COMET.BV4"
MODELS = [CAR, EXAMPLE_DATA / "ISLAND.BL4", EXAMPLE_DATA / "SWIFT.vob"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, timeout=600, **options)
    assert done.returncode == 0, (command, done.stderr.decode())
    return done.stdout


def lap_of_the_island():
    """The opponents' line as a table, in a model's axes."""
    listing = viewer("fields", MODELS[1], "directions[0].levels[0].lines.points").out
    numbers = [line.split("= ")[1] for line in listing.splitlines()]
    points = zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
    return "".join(f"{y},{z},{x}\n" for x, y, z in points)


def work(command, folder):
    """Does some of everything in `folder`, and gives the files that it made by their names."""
    folder.mkdir()
    for file in [*MODELS, DATA / "sounds.MEG"]:
        (folder / file.name).write_bytes(file.read_bytes())
        command("export", file.name, f"{file.stem}-é", cwd=folder)
        command("import", f"{file.stem}-é", f"again-{file.name}", cwd=folder)
        (folder / f"{file.stem}.json").write_bytes(command("info", "--json", file.name, cwd=folder))
    for file in MODELS:
        command("render", file.name, f"{file.stem}.png", "--size", "160x120", cwd=folder)
    command("export", CAR.name, "obj", "--format", "obj", cwd=folder)
    shutil.copy(ROOT / "examples/taxi.glb", folder)
    command("new", "car", "taxi.glb", "NEW.BV4", "--like", CAR.name, cwd=folder)
    command("render", "NEW.BV4", "NEW.png", "--size", "160x120", cwd=folder)
    command("convert", "NEW.BV4", "NEW.BV9", cwd=folder)
    command("new", "car", "taxi.glb", "NEW.vob", "--like", "SWIFT.vob", cwd=folder)
    (folder / "lap.csv").write_text(lap_of_the_island())
    track = ("ISLAND-é/model.glb", "NEW.BL4", "--like", "ISLAND.BL4", "--line", "lap.csv")
    command("new", "track", *track, cwd=folder)
    command("convert", "NEW.BL4", "NEW.BL9", cwd=folder)
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def assert_works_as_ours(program, folder):
    """`program` is the words that start a pod-viewer."""
    ours = work(lambda *words, cwd: viewer(*words, cwd=cwd).bytes, folder / "ours")
    theirs = work(lambda *words, cwd: run(*program, *words, cwd=cwd), folder / "Jeux vidéo 游戏")
    assert theirs.keys() == ours.keys()
    assert [name for name in ours if theirs[name] != ours[name]] == []
