from math import sin

from tests.bench.timing import median_s, report


def test_a_course_of_eleven_thousand_points(offline, tmp_path):
    waypoints = "".join(f'<wpt lat="{46 + n / 8}" lon="7"><name>A{n}</name></wpt>' for n in range(1, 12))
    points = "".join(
        f'<trkpt lat="{46 + n / 7200}" lon="7"><ele>{1500 + 500 * sin(n / 170):.1f}</ele></trkpt>'
        for n in range(11_000)
    )
    (tmp_path / "course.gpx").write_text(f'<gpx version="1.1">{waypoints}<trk><trkseg>{points}</trkseg></trk></gpx>')
    words = (
        "race",
        "card",
        "--distance=170k",
        "--goal=40:00",
        "--gpx",
        tmp_path / "course.gpx",
        "--start=18:00",
        "--date=2100-08-27",
    )
    assert "A11" in offline(*words).out
    report("Race card, 11,000 points", median_s(lambda: offline(*words, "--html", tmp_path / "card.html"), 3), "s")
