"""What a signal, a second program or an odd file leaves behind."""

import os
import shutil
import signal
import subprocess
import unicodedata

import pytest
from exported import BANK, CAR, CAR_LIST, DICTIONARY, Exported, picture_set
from harness import DATA, SANITIZERS, VIEWER, viewer


def start(*words):
    """As from a terminal: a shell's background job, which the tests may be, ignores Ctrl-C."""
    return subprocess.Popen(
        [VIEWER, *words],
        env={**os.environ, **SANITIZERS},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.fixture
def many(tmp_path):
    """A file whose export takes a while to write."""
    path = tmp_path / "MANY.IMG"
    path.write_bytes(picture_set(3000, 1))
    return path


def signal_when(child, is_time, which):
    while not is_time():
        assert child.poll() is None, "the command ended before the moment came"
    child.send_signal(which)
    assert child.wait() == -which


@pytest.mark.posix("signals")
@pytest.mark.parametrize("which", [signal.SIGINT, signal.SIGTERM])
def test_signal_leaves_no_hidden_folder(tmp_path, many, which):
    child = start("export", many, tmp_path / "out")
    signal_when(child, lambda: any(name[0] == "." for name in os.listdir(tmp_path)), which)
    assert sorted(os.listdir(tmp_path)) == ["MANY.IMG", "out"]
    assert len(os.listdir(tmp_path / "out")) == 3001


def test_folder_of_a_killed_export_is_refused(tmp_path, many):
    folder = Exported(tmp_path, many).folder
    first = (folder / "picture-0.png").stat().st_ino
    child = start("export", many, folder, "--force")
    signal_when(child, lambda: (folder / "picture-0.png").stat().st_ino != first, signal.SIGKILL)
    assert "cut short" in viewer("import", folder, tmp_path / "OUT.IMG", status=1).err


def test_of_two_commands_for_one_new_name_one_is_refused(tmp_path):
    for attempt in range(5):
        out = tmp_path / f"{attempt}.BV4"
        children = [start("set", CAR, out, f"ratings.speed={speed}") for speed in range(4)]
        statuses = [child.wait() for child in children]
        assert sorted(statuses) == [0, 1, 1, 1]
        assert viewer("fields", out, "ratings.speed").out.split()[-1] == str(statuses.index(0))


def test_read_only_file_is_not_replaced(tmp_path):
    exported = Exported(tmp_path, CAR)
    for path in (shutil.copy(CAR, exported.out), exported / "page-0.png"):
        os.chmod(path, 0o444)
    said = viewer("set", CAR, exported.out, "ratings.speed=1", "--force", status=1).err
    assert "read-only" in said and exported.out.read_bytes() == CAR.read_bytes()
    assert "read-only" in viewer("export", CAR, exported.folder, "--force", status=1).err
    assert (exported / "file.json").exists()


@pytest.mark.posix("named pipes")
def test_pipe_in_place_of_a_page_is_refused(tmp_path):
    exported = Exported(tmp_path, CAR)
    (exported / "page-0.png").unlink()
    os.mkfifo(exported / "page-0.png")
    assert "page-0.png: it is not an ordinary file" in exported.refusal()


def test_cut_wav_is_refused(tmp_path):
    wav = (bank := Exported(tmp_path, BANK)) / "sound-1-1.wav"
    wav.write_bytes(wav.read_bytes()[: wav.stat().st_size // 2])
    assert "sound-1-1.wav" in bank.refusal()


def test_decomposed_accents_give_the_same_bytes(tmp_path):
    text = (dictionary := Exported(tmp_path, DICTIONARY)) / "text.txt"
    decomposed = unicodedata.normalize("NFD", text.read_text("utf-8"))
    assert decomposed != text.read_text("utf-8")
    text.write_text(decomposed, "utf-8")
    assert dictionary.gives_the_original()


def test_name_of_the_output_sets_a_car_lists_limit(tmp_path):
    exported = Exported(tmp_path, CAR_LIST)
    with exported.editing_fields() as fields:
        fields["entries"] = fields["entries"][:1] * 9
    (exported / "text.txt").unlink()
    assert "crash" in viewer("import", exported.folder, tmp_path / "VOITURES.BIN").err
    assert "crash" not in viewer("import", exported.folder, tmp_path / "VOITURE2.BIN").err


def test_bytes_of_another_size_say_which_is_needed(tmp_path):
    exported = Exported(tmp_path, DATA / "car-v4-retail.BV4")
    with exported.editing_fields() as fields:
        fields["textures"]["pages"][0]["pixels"] += "00"
    assert "must have 32768 bytes, but has 32769" in exported.refusal()
