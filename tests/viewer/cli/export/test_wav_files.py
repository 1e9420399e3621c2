"""WAVs as programs really write them, and cut ones."""

import struct

import pytest
from exported import BANK, Exported
from test_wav import sounds

SAMPLES = struct.pack("<5h", 0, 8, -8, 32124, -32124)
GUID_TAIL = bytes.fromhex("00001000800000aa00389b71")


def chunk(name, data, size=None, order="<"):
    return name + struct.pack(f"{order}I", len(data) if size is None else size) + data


def fmt(tag=1, bits=16, more=b"", order="<"):
    fields = struct.pack(f"{order}HHIIHH", tag, 1, 22050, 22050 * bits // 8, bits // 8, bits)
    return chunk(b"fmt ", fields + more, order=order)


def riff(*chunks, size=None):
    return chunk(b"RIFF", b"WAVE" + b"".join(chunks), size)


DATA = chunk(b"data", SAMPLES)
LOOP = chunk(b"smpl", struct.pack("<15I", 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 1, 3, 0, 0))
SWAPPED = chunk(b"data", struct.pack(">5h", *struct.unpack("<5h", SAMPLES)), order=">")
WHOLE = {
    "extensible": riff(fmt(0xFFFE, 16, struct.pack("<HHII", 22, 16, 4, 1) + GUID_TAIL), DATA),
    "odd chunk": riff(fmt(), chunk(b"LIST", b"odd") + b"\0", DATA),
    "odd chunk without padding": riff(fmt(), chunk(b"LIST", b"odd"), DATA),
    "written to a pipe": riff(fmt(), chunk(b"data", SAMPLES, 0xFFFFFFFF), size=0xFFFFFFFF),
    "never closed": riff(fmt(), chunk(b"data", SAMPLES, 0), size=36),
    "tag after the end": riff(fmt(), DATA) + b"TAG" + b"Title".ljust(125),
}
UNUSUAL = {
    # G.711's codes for those five values.
    "mu-law": riff(fmt(7, 8), chunk(b"data", bytes([0xFF, 0xFE, 0x7E, 0x80, 0x00]))),
    "big-endian": chunk(b"RIFX", b"WAVE" + fmt(order=">") + SWAPPED, order=">"),
}


@pytest.mark.parametrize(
    "way",
    [*WHOLE, *(pytest.param(way, marks=pytest.mark.system_build("libsndfile")) for way in UNUSUAL)],
)
def test_wav_of_any_layout_gives_its_samples(tmp_path, way):
    bank = Exported(tmp_path, BANK)
    (bank / "sound-1-1.wav").write_bytes((WHOLE | UNUSUAL)[way])
    bank.build()
    assert sounds(bank.out)[1, 1][1] == SAMPLES


@pytest.mark.parametrize("size", [30, 40, 47, 53, 70])
def test_cut_wav_is_an_error(tmp_path, size):
    bank = Exported(tmp_path, BANK)
    (bank / "sound-1-1.wav").write_bytes(riff(fmt(), DATA, LOOP)[:size])
    assert "sound-1-1.wav: the WAV is damaged: it is cut short" in bank.refusal()
