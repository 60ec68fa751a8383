"""Made-up courses that run due north, in the Alps."""


def gpx(km, height=lambda n: 100 + n % 50, waypoints=""):
    points = "".join(
        f'<trkpt lat="{46 + n / 1112}" lon="7"><ele>{height(n)}</ele></trkpt>' for n in range(round(10 * km) + 1)
    )
    return f'<?xml version="1.0"?><gpx version="1.1">{waypoints}<trk><trkseg>{points}</trkseg></trk></gpx>'


def waypoint(km, name):
    return f'<wpt lat="{46 + 10 * km / 1112}" lon="7"><name>{name}</name></wpt>'


def over_a_mountain(km, top_m=2600, waypoints=""):
    """It starts and ends at 1,000 m."""
    return gpx(km, lambda n: top_m - (top_m - 1000) * abs(n / (5 * km) - 1), waypoints)
