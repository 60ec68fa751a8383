"""GPX as planners, watches and text editors save it."""

import pytest

from stridewatch.domain.errors import InputError
from stridewatch.providers.files.gpx import MOST_WAYPOINTS, course_in, is_gpx

POINTS = "".join(f'<trkpt lat="{47 + step / 1000}" lon="8"><ele>{400 + step}</ele></trkpt>' for step in range(11))


def gpx(name="Hütte", declared="UTF-8", waypoints=1):
    waypoint = f'<wpt lat="47.005" lon="8"><name>{name}</name></wpt>'
    return (
        f'<?xml version="1.0" encoding="{declared}"?>\n<gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">'
        f"{waypoint * waypoints}<trk><trkseg>{POINTS}</trkseg></trk></gpx>"
    )


SAVED = {
    "UTF-8": gpx().encode(),
    "with a byte-order mark": gpx().encode("utf-8-sig"),
    "UTF-16": gpx(declared="UTF-16").encode("utf-16"),
    "UTF-16 under a declaration of UTF-8": gpx().encode("utf-16"),
    "UTF-16 without a mark": gpx().encode("utf-16-le"),
    "UTF-16 without a mark, big end first": gpx().encode("utf-16-be"),
    "UTF-32": gpx().encode("utf-32"),
    "Windows-1252 under a declaration of UTF-8": gpx().encode("cp1252"),
    "UTF-8 under a declaration of UTF-16": gpx(declared="UTF-16").encode(),
    "UTF-8 under a declaration of Latin-1": gpx(declared="ISO-8859-1").encode(),
    "an unknown encoding": gpx(declared="ANSI").encode("cp1252"),
    "blank lines first": f"\r\n\r\n{gpx()}".encode(),
    "a mark and then blank lines": f"\n\n{gpx()}".encode("utf-16"),
    "a comment before the declaration": f"<!-- mine -->\n{gpx()}".encode(),
    "no namespace": gpx().replace("xmlns", "creator").encode(),
    "a track outside the namespace": gpx().replace("<trk>", '<trk xmlns="">').encode(),
    "a route": gpx().replace("<trkseg>", "").replace("</trkseg>", "").replace("trk", "rte").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_one_course_however_it_is_saved(form):
    course = course_in(SAVED[form], "course.gpx")
    assert is_gpx(SAVED[form])
    assert course.distance_m == pytest.approx(1113.19, abs=0.01)
    assert [(station.name, round(station.at_m)) for station in course.stations] == [("Hütte", 557)]


@pytest.mark.parametrize("before", ["", "\n"])
def test_a_declared_encoding_is_honoured(before):
    content = (before + gpx("Łódź", declared="ISO-8859-2")).encode("iso-8859-2")
    assert course_in(content, "course.gpx").stations[0].name == "Łódź"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_table_is_not_taken_for_gpx(encoding):
    assert not is_gpx("leg,distance_km\n<1 km,0.8\n".encode(encoding))


BAD = {
    "declares XML entities": gpx("&a;").replace("<gpx", '<!DOCTYPE gpx [<!ENTITY a "b">]><gpx'),
    "or 200 waypoints": gpx(waypoints=MOST_WAYPOINTS + 1),
    "not readable GPX": gpx().replace('lat="47.001"', ""),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("said", BAD)
def test_bad_gpx_is_refused_in_any_encoding(said, encoding):
    with pytest.raises(InputError, match=said):
        course_in(BAD[said].encode(encoding), "course.gpx")
