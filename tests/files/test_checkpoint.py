from contextlib import closing

from neurosym.files.checkpoint import ResumableFile

VERSION_1 = '{"version": 1, "job": "j", "bytes": 3, "crc32": 891568578, "statuses": {"solved": 1}}'


def test_a_version_1_note_keeps_whole_rows_and_drops_a_torn_one(tmp_path):
    (tmp_path / "out").write_bytes(b"abc, and half a r")
    (tmp_path / "out.resume").write_text(VERSION_1)
    with closing(ResumableFile(tmp_path / "out", "j")) as output:
        output.write(b"d")
    assert output.statuses == {"solved": 1}
    assert (tmp_path / "out").read_bytes() == b"abcd"
