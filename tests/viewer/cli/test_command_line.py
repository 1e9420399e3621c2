"""Options, help and exit statuses, whatever the command."""

import re
import shlex
import shutil
import subprocess

import pytest
from harness import DATA, EXAMPLE_DATA, ROOT, VIEWER, viewer

COMMANDS = [
    *("list", "info", "render", "export", "import", "new", "convert", "add", "diff"),
    *("fields", "set", "check", "unwrap", "wrap", "serve"),
]
CAR = DATA / "car-v4-retail.BV4"


def test_overview_names_every_command():
    listed = viewer("--help").out.split("Commands:\n")[1].split("\n\n")[0]
    assert sorted(line.split()[0] for line in listed.splitlines()) == sorted(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_usage_and_an_example(command):
    text = viewer(command, "--help").out
    assert text.startswith(f"Usage: pod-viewer {command} ")
    assert f"Example:\n  pod-viewer {command}" in text
    assert viewer("help", command).out == viewer("-h", command).out == text


@pytest.mark.parametrize("command", COMMANDS)
def test_manual_page_and_reference_have_every_option(command):
    manual = (ROOT / "viewer" / "pod-viewer.1").read_text().replace("\\-", "-")
    reference = (ROOT / "docs" / "command.md").read_text()
    assert re.search(rf"^\.B[IR]? \"?{command}\b", manual, re.MULTILINE)
    for option in re.findall(r"^  (--[a-z-]+)", viewer(command, "--help").out, re.MULTILINE):
        assert option in manual
        assert option in reference


def test_samples_of_the_reference_run(tmp_path):
    shutil.copytree(EXAMPLE_DATA, tmp_path / "data")
    reference = (ROOT / "docs" / "command.md").read_text()
    ours = "list|info|convert|fields|set|check|unwrap|wrap"
    lines = re.findall(rf"^    pod-viewer ((?:{ours})\b.*)", reference, re.MULTILINE)
    assert len(lines) >= 7
    for line in lines:
        viewer(*shlex.split(line), cwd=tmp_path, env={"POD_DATA": "data"})


def test_version_is_the_headers():
    header = (ROOT / "include" / "podfmt" / "base.h").read_text()
    version = re.search(r'PODFMT_VERSION "(.*)"', header)[1]
    assert viewer("--version").out == f"pod-viewer {version}\n"


def test_options_may_stand_anywhere():
    expected = viewer("info", CAR.name, "--json", "--data", DATA).json
    assert expected["name"] == "AV1"
    assert viewer("--json", "--data", DATA, "info", CAR.name).json == expected
    assert viewer("info", f"--data={DATA}", "--json", CAR.name).json == expected
    strict = {"POSIXLY_CORRECT": "1"}
    assert viewer("info", CAR.name, "--json", "--data", DATA, env=strict).json == expected


def test_two_dashes_end_the_options(tmp_path):
    shutil.copy(CAR, tmp_path / "--json")
    assert viewer("info", "--", "--json", cwd=tmp_path).out.startswith("--json: car")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "a command is needed"),
        (["draw"], "no command 'draw'"),
        (["info"], "info needs NAME"),
        (["info", "a", "b"], "'b' is one argument too many"),
        (["list", DATA], "give the folder to look in with --data"),
        (["list", "--colour"], "no option --colour"),
        (["list", "-x"], "no option -x"),
        (["list", "--js"], "no option --js"),
        (["list", "--json=yes"], "--json takes no value"),
        (["list", "--raw"], "list has no option --raw"),
        (["list", "--data"], "--data needs a value"),
        (["list", "--max-input", "lots"], "--max-input takes a size"),
        (["list", "--max-input", "2G"], "under 2G"),
        (["list", "--max-memory", "0"], "--max-memory takes a size"),
        (["wrap", "a", "b"], "--like"),
        (["set", "a", "b", "name"], "not PATH=VALUE"),
    ],
)
def test_wrong_call_exits_with_2_and_names_the_cause(arguments, cause):
    result = viewer(*arguments, status=2)
    assert cause in result.err
    assert "--help" in result.err
    assert result.out == ""


def test_results_that_cannot_be_written_are_a_failure():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([VIEWER, "fields", CAR], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert b"cannot write to standard output" in done.stderr


@pytest.mark.parametrize("piped", [False, True])
def test_input_limit_names_its_option(piped):
    size = CAR.stat().st_size
    call = ["info", "-" if piped else CAR, "--max-input"]
    assert "--max-input" in viewer(*call, size - 1, stdin=CAR.read_bytes(), status=1).err
    assert "AV1" in viewer(*call, size, stdin=CAR.read_bytes()).out


def test_memory_limit_names_its_option():
    assert "--max-memory" in viewer("info", CAR, "--max-memory", "4K", status=1).err
    assert "AV1" in viewer("info", CAR, "--max-memory", "4M").out


def test_endless_input_is_refused():
    assert "--max-input" in viewer("info", "/dev/zero", "--max-input", "1M", status=1).err
