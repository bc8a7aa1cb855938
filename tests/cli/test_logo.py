"""The club's logo: what is taken as one, and where it is kept."""

import json
import struct

import pytest

from scorekeeper import limits
from scorekeeper.club import Club
from tests.pictures import png
from tests.runner import Runner

JPEG = (
    b"\xff\xd8\xff\xe0\0\4ab\xff\xc0"
    + struct.pack(">HBHHB3x", 11, 8, 20, 30, 1)
    + b"\xff\xda\0\2data\xff\xd9"
)


@pytest.fixture
def logo(tmp_path):
    path = tmp_path / "logo"
    path.write_bytes(png(600, 600) + bytes(range(256)) * 20)
    return path


def test_the_logo_outlives_its_file_in_a_backup_and_an_export(
    club, xeri, logo, new_location, tmp_path
):
    assert xeri(f"settings --logo {logo}")["logo"] is True
    logo.unlink()
    kept = club.settings.logo()
    assert kept.startswith("data:image/png;base64,iVBOR")
    for write, read in (("backup", "restore"), ("export", "import")):
        xeri(f"{write} {tmp_path}/{write}.json")
        Runner(other := new_location())(f"{read} {tmp_path}/{write}.json")
        with Club(other) as copy:
            assert copy.settings.logo() == kept
    assert xeri("settings --logo ''")["logo"] is False
    assert club.settings.logo() is None


def test_a_jpeg_is_known_by_its_contents(club):
    club.settings.set(logo=JPEG)
    assert club.settings.logo().startswith("data:image/jpeg;")


@pytest.mark.parametrize(
    ("content", "code", "said"),
    [
        (b"", "unreadable", "PNG or a JPEG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "unreadable", "PNG or a JPEG"),
        (png()[:-20], "unreadable", "cut short"),
        (png().replace(b"IDAT", b"IDAU"), "unreadable", "damaged"),
        (JPEG[:-2], "unreadable", "cut short"),
        (png(5000, 1), "limit", "5000 by 1"),
        (png() + bytes(limits.LOGO_BYTES), "limit", "2 MB"),
    ],
    ids=range(7),
)
def test_what_is_no_logo_is_refused_and_the_old_one_stays(club, xeri, logo, content, code, said):
    club.settings.set(logo=JPEG)
    logo.write_bytes(content)
    assert said in xeri.refuses(f"settings --name Other --logo {logo}", code)
    assert (club.settings.get().name, club.settings.logo()[:15]) == (None, "data:image/jpeg")


def test_an_export_cannot_bring_an_address_as_the_logo(xeri, logo, new_location, tmp_path):
    xeri(f"settings --logo {logo}")
    xeri(f"export {tmp_path}/club.json")
    export = json.loads((tmp_path / "club.json").read_text("utf-8"))
    export["settings"] = [{"id": 1, "key": "logo", "value": logo.as_uri()}]
    (tmp_path / "club.json").write_text(json.dumps(export))
    said = Runner(new_location()).refuses(f"import {tmp_path}/club.json", "unreadable")
    assert 'settings cannot have "file:' in said
