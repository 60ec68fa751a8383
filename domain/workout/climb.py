"""Finds the climb that a title states. Titles arrive lower-cased and without accents."""

import re

from stridewatch.domain.core.units import FOOT_M

_HEIGHT = r"\d{1,2}[,. ]\d{3}|\d+(?:\.\d)?k|\d+"  # "1,200", "1.2k", "600"
_UP = r"d\+|(?:of )?(?:vert|climb|gain|ascent|elev|desnivel)[a-z]*"

# "3000 ft", "3k feet of vert"
_IN_FEET = rf"(?<![\w.,])(?P<feet>{_HEIGHT}) ?(?:ft|feet)\b(?: ?(?:{_UP}))?"
# "600 m d+", "600m+", "600 hm". Metres need such a mark, or they would be a distance.
_IN_METRES = rf"(?<![\w.,])(?P<metres>{_HEIGHT}) ?(?:m ?(?:{_UP}|\+(?! ?\w))|d\+|hm\b|hohenmeter)"
# "gain: 600 m", "+1200m", "vert 2000 ft"
_AFTER_ITS_MARK = (
    rf"(?:\b(?:{_UP}):? ?|(?<![\w)])\+)(?P<after>{_HEIGHT}) ?(?:m\b|(?P<after_feet>ft|feet))(?: ?(?:{_UP}))?"
)
CLIMB = re.compile(f"{_IN_FEET}|{_IN_METRES}|{_AFTER_ITS_MARK}")


def climb_of(title: str) -> float | None:
    match = CLIMB.search(title)
    if match is None:
        return None
    height = _height(match["feet"] or match["metres"] or match["after"])
    is_in_feet = match["feet"] or match["after_feet"]
    return height * FOOT_M if is_in_feet else height


def _height(written: str) -> float:
    if written.endswith("k"):
        return 1000 * float(written[:-1])
    return float(re.sub(r"\D", "", written))
