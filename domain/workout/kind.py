"""Tells what sort of workout a title describes. Titles arrive lower-cased and without accents."""

import re
from enum import StrEnum
from functools import cached_property


class Kind(StrEnum):
    EASY = "easy"
    LONG = "long"
    HARD = "hard"
    RACE = "race"
    CROSS = "cross"
    REST = "rest"

    @cached_property
    def is_run(self) -> bool:
        return self not in (Kind.CROSS, Kind.REST)

    @cached_property
    def is_hard(self) -> bool:
        return self in (Kind.HARD, Kind.RACE)

    @cached_property
    def is_key(self) -> bool:
        """A key run is hard or long, and needs an easy day after it."""
        return self in (Kind.HARD, Kind.RACE, Kind.LONG)


def words(*alternatives: str) -> re.Pattern[str]:
    # Digits may touch a word, as in "8kmtempo" or "tempo20"; letters may not.
    return re.compile(rf"(?<![a-z])(?:{'|'.join(alternatives)})(?![a-z])")


# English first, then the commonest German, Spanish, Portuguese, French and Dutch words.
_REST = words(r"^\W*(?:(?:full|complete|active|day) )?(?:rest|off|ruhe(?:tag)?|descanso|folga|repos|rust(?:dag)?)")
_OFF_ROAD = re.compile(r"\W*off[- ]?road")
_RUN = words(r"run(?:ning|s)?|jog(?:ging)?|\w*lauf(?:en)?|corrida|carrera|trote|rodagem|rodaje|footing|hardlopen")
_OTHER_SPORT = words(
    r"cross(?![- ]?country)(?:[- ]?train\w*|fit)?|xt|strength|gym|weights|lifting|push-?ups|yoga|pilates|stretch\w*",
    r"bike|biking|(?:bi)?cycl(?:e|ing)|ride|spin(?:ning)?|zwift|rouvy|swim(?:ming)?|row(?:ing)?|elliptical|ski(?:ing)?",
    r"kraft\w*|rad(?:fahren)?|schwimmen|fuerza|forca|musculacao|bici\w*|pedal\w*|natacion|natacao|velo|natation",
    r"\d+ ?w(?:atts?)?|ftp|np-capped|sweet ?spot",  # targets in watts
)
# These also name the recovery within a run, or a few minutes after it.
_GENTLE = words(r"walk(?:ing)?|hike|hiking|mobility|core|prehab|caminhada|caminata|wandern|marche")
_RULED_OUT = re.compile(r"\b(?:no|not|without|instead of) \w+")  # "no gym"
# Neither "race pace" nor "marathon training" is a race.
_NOT_A_RACE = r"(?![- ](?:pace|sim\w*|effort|week|prep\w*|specific|rehearsal|tempo|training|plan|block))"
_NOT_PRE_OR_POST = r"(?<!pre-)(?<!pre )(?<!post-)(?<!post )"
_RACE = words(rf"{_NOT_PRE_OR_POST}(?:race|wettkampf|wedstrijd|competicion|(?<!de )prova){_NOT_A_RACE}")
_RACE_NAME = words(rf"(?:halb|halve |semi-?)?(?:marathon|maratona?){_NOT_A_RACE}")
_LONG = words(
    r"long(?![- ](?:reps|repeats|intervals|hills?|tempo|strides))|lr|lsd|longrun",
    r"lang(?:er?|ster)|langster|langlauf|larg[ao]|long[ao]|longao|longue",
)
_HARD = words(
    r"tempo\w*|threshold|thr|interval\w*|hills?|fartlek|progressi\w+|speed\w*|track|vo2\w*|reps|repeats|sprints?",
    r"mp|hmp|tmp|gmp|(?:race|goal|ziel|marathon|half|\d+ ?k)[- ]?pace|time trial|all[- ]out|cruise|yassos?|z[345]",
    r"^hard|hard run|quality|test",
    r"tdl|schwelle\w*|series|umbral|cuestas|limiar|tiros?|velocidade|fractionne|seuil|forte|potencia",
    r"(?<!em )ritmo(?! (?:facil|leve|suave|confortavel|moderado))",
    r"(?:mi|miles?|km|k) pace$",  # "6 mi pace" is race pace in several published plans
)
_EASY = words(
    r"easy|ez|recovery|shake-?out|aerobic|base|strides|jog|z[12]",
    r"locker\w*|facil|facile|leve|suave|regenerativ[ao]|rodagem|rodaje|footing|rustig",
)
_REPEATS = re.compile(r"\d\s*x\s*\(?\s*\d")  # "6x800", "3 x (2 km"
STRIDES = words(r"strides?|steigerung\w*|pick-?ups|rectas")


def is_other_sport(phrase: str) -> bool:
    if _RUN.search(phrase):
        return False
    phrase = _RULED_OUT.sub("", phrase)
    if _OTHER_SPORT.search(phrase):
        return True
    return bool(_GENTLE.search(phrase)) and not (_HARD.search(phrase) or _REPEATS.search(phrase))


def names_a_run(phrase: str) -> bool:
    return bool(_RUN.search(phrase))


def is_rest(title: str) -> bool:
    return bool(_REST.search(title)) and not _OFF_ROAD.match(title)


def kind_of_run(title: str) -> Kind | None:
    """Returns None where no word says what kind of run it is."""
    if _RACE.search(title):
        return Kind.RACE
    if _LONG.search(title):
        return Kind.LONG
    if _HARD.search(title) or (_REPEATS.search(title) and not STRIDES.search(title)):
        return Kind.HARD
    if _EASY.search(title):
        return Kind.EASY
    if _RACE_NAME.search(title):
        return Kind.RACE
    return None


def kind_of_first_word(title: str) -> Kind | None:
    """In a table's type column, "easy hills" is easy and "tempo, long" is hard."""
    first_word = re.match(r"\W*(\w+)", title)
    if first_word is None:
        return None
    for pattern, kind in ((_LONG, Kind.LONG), (_HARD, Kind.HARD), (_EASY, Kind.EASY)):
        if pattern.match(title, first_word.start(1)):
            return kind
    return None
