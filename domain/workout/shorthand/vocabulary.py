"""The words of the shorthand, as patterns on text without accents.

Each has English first, then the commonest German, Spanish, Portuguese, French and Dutch words.
"""

from enum import Enum, auto

from stridewatch.domain.training.target import Pace


class Cue(Enum):
    """A cue says something of the step that it stands by."""

    RUN = auto()
    JOG = auto()  # after hard running it is a recovery, and otherwise an easy run
    RECOVERY = auto()  # the same, but it does not say that this is running
    WALK = auto()
    REST = auto()  # a day off where it opens the text, and otherwise a pause
    OFF = auto()
    OTHER_SPORT = auto()
    GYM = auto()  # another sport, in which nothing goes by distance
    CYCLING_TARGET = auto()  # makes a stage that has no distance a ride, wherever it stands
    WARM_UP = auto()
    COOL_DOWN = auto()
    BOTH_ENDS = auto()  # one length for the warm-up and the cool-down
    STRIDES = auto()
    LONG = auto()
    HARD_SESSION = auto()  # names a hard workout, but no pace
    REPETITIONS = auto()
    RACE = auto()
    HALF_MARATHON = auto()
    MARATHON = auto()
    ULTRA_OR_RELAY = auto()
    FIRST = auto()
    MIDDLE = auto()
    LAST = auto()
    TOTAL = auto()
    BETWEEN = auto()
    BETWEEN_SETS = auto()
    EQUAL = auto()  # a recovery as long as the repetition
    OPTIONAL = auto()


class Joint(Enum):
    """A joint stands between two parts of a workout."""

    PLUS = auto()
    THEN = auto()
    COMMA = auto()
    COLON = auto()  # or a dash: what follows may spell out what came before
    WITH = auto()
    INCLUDING = auto()
    EQUALS = auto()  # the total of the whole workout follows
    TOTALLING = auto()  # the total of this phrase follows
    AND = auto()  # or a slash


_PACE = r"[- ]?(?:race[- ])?(?:pace|effort|tempo)"
_OF_A_RACE = r"(?![- ](?:pace|sim\w*|effort|week|prep\w*|specific|rehearsal|tempo|training|plan|block|kit|gear|shoes))"
_GYM = (
    r"crossfit|strength|gym|weights|lift(?:ing)?|push-?ups|yoga|pilates|stretch\w*|mobility|core|prehab|foam roll\w*"
    r"|squats?|lunges?|planks?|deadlifts?|burpees|calf raises|drills|kraft\w*|stabi\w*|fuerza|forca|musculacao|renfo\w*"
)
_ENDURANCE = (
    r"cross(?![- ]?country)(?:[- ]?train\w*)?|x-?train\w*|xt|bike|biking|(?:bi)?cycl(?:e|ing)|ride|spin(?:ning)?|zwift"
    r"|rouvy|swim(?:ming)?|pool|row(?:ing)?|elliptical|ski(?:ing)?|rad(?:fahren)?|schwimmen|bici\w*|pedal\w*"
    r"|natacion|natacao|velo|natation"
)
_SPORTS = f"{_GYM}|{_ENDURANCE}"

# Where two patterns match at one place, the earlier one wins. None marks words that only look as if they said something.
WORDS: list[tuple[str, Cue | Pace | Joint | None]] = [
    (r"(?:bike|cycle|cycling|ski)[- ]?(?:path|paths|lane|trail|track|route|way|hill|slope)", None),
    (rf"(?:after|before|post|pre|off|following|nach|apres)[- ](?:(?:the|a|your|dem) )?(?:{_SPORTS})", None),
    (rf"(?:{_SPORTS}) (?:after(?:wards)?|before(?:hand)?|later|danach)", None),
    (r"(?:pre|post)[- ]race|race (?:is )?(?:tomorrow|next|on \w+day)", None),
    (r"walk(?:ing)? breaks?|off[- ]?road|(?:em|de) (?=ritmo)|regular run pace", None),
    (r"(?:no|not|without|instead of|don'?t|avoid|skip|never|ohne|kein\w*|sin|sem|sans) [^\W\d]+(?: pace)?", None),
    (r"(?:slower|easier) than (?:[\w-]+ ){0,3}?(?:pace|mp|hmp)", Pace.EASY),
    (rf"(?:goal )?(?:half(?:[- ]marathon)?|hm){_PACE}|hmp|allure semi|as21", Pace.HALF),
    (rf"(?:goal )?(?:marathon|m){_PACE}|[gt]?mp|allure marathon|as42|ritmo (?:de )?maratona?", Pace.MARATHON),
    (rf"(?:race|goal|target|ziel|wettkampf){_PACE}|rp|ritmo de (?:prova|carrera|competicion)", Pace.RACE),
    (rf"ten k{_PACE}|as10", Pace.TEN_K),
    (rf"five k{_PACE}", Pace.FIVE_K),
    (rf"(?:interval|i){_PACE}|vo2\w*|vma", Pace.INTERVAL),
    (rf"(?:rep(?:etition)?|r|mile){_PACE}", Pace.REPETITION),
    (rf"threshold|thr|lt|t{_PACE}|schwelle\w*|umbral|limiar|seuil", Pace.THRESHOLD),
    (r"ritmo (?:facil|leve|suave|confortavel|comodo)", Pace.EASY),
    (r"ritmo moderado|steady|moderate|moderad[ao]|zugig\w*", Pace.STEADY),
    (r"tempo\w*|comfortably hard|tdl|ritmo", Pace.TEMPO),
    (r"hard|fast|all[- ]out|time trial|tt|schnell\w*|rapid[aoe]|forte|fuerte|vite", Pace.HARD),
    (r"easy|ez|e[- ]pace|slow|gentle|relaxed|conversation(?:al)?|shake-?out|aerobic|base", Pace.EASY),
    (r"locker\w*|langsam|ga1|facil|facile|leve|suave|regenerativ[ao]|rustig|endurance fondamentale|ef", Pace.EASY),
    (
        r"(?:warm[- ]?up|w/?u) ?(?:and|&|/|\+) ?(?:cool[- ]?down|c/?d)|warm ?(?:and|&|/) ?cool(?:[- ]?down)?",
        Cue.BOTH_ENDS,
    ),
    (r"ein- ?(?:und|/) ?auslaufen", Cue.BOTH_ENDS),
    (
        r"(?:cool|warm)[- ]?down|cool|c/?d|(?<=[kmi] )down(?![ ]?[a-z])|auslaufen|desaquecimento|enfriamiento|retour au calme|uitlopen",
        Cue.COOL_DOWN,
    ),
    (
        r"warm(?:[- ]?up)?|w/?u|(?<=[kmi] )up(?![ ]?[a-z])|einlaufen|aquecimento|calentamiento|echauffement|inlopen",
        Cue.WARM_UP,
    ),
    (r"between (?:the )?(?:sets|blocks|rounds)|set (?:rest|recovery)|serienpause", Cue.BETWEEN_SETS),
    (r"(?:in )?between(?: each)?(?: rep\w*)?|after each(?: rep\w*)?|entre", Cue.BETWEEN),
    (r"equal|same (?:distance|time)", Cue.EQUAL),
    (r"(?:run|jog)[-/ ]?walk|walk[-/ ]?(?:run|jog)", Cue.RUN),
    (r"jog(?:ging|s)?|jg|(?<=\d)j|float|trab(?:en|pause)?|trote|trot|footing|rodagem|rodaje", Cue.JOG),
    (r"recover(?:y|ies)?|rec|recup\w*|erholung", Cue.RECOVERY),
    (r"rests?|standing|pause|ruhe(?:tag)?|descanso|folga|repos|rust(?:dag)?", Cue.REST),
    (r"off", Cue.OFF),
    (r"long(?![- ](?:reps|repeats|intervals|hills?|tempo|strides))|lr|lsd|longrun", Cue.LONG),
    (r"lang(?:er?|ster)|langlauf|larg[ao]|long[ao]|longao|longue", Cue.LONG),
    (r"run(?:ning|s)?|\w*lauf(?:en)?|corrida|correr|carrera|courir|hardlopen|treadmill", Cue.RUN),
    (r"ftp|np-capped|sweet ?spot", Cue.CYCLING_TARGET),
    (_GYM, Cue.GYM),
    (_ENDURANCE, Cue.OTHER_SPORT),
    (r"walk(?:ing)?|hike|hiking|caminhada|caminata|caminar|andar|wandern|geh(?:en|pause)|marche", Cue.WALK),
    (r"strides?|steigerung\w*|pick-?ups|rectas|lignes droites", Cue.STRIDES),
    (r"reps|repeats", Cue.REPETITIONS),
    (r"interval\w*|hills?|fartlek|progressi\w+|speed\w*|track|sprints?|cruise|yassos?", Cue.HARD_SESSION),
    (r"quality|teste?|series|cuestas|tiros?|velocidade|fractionne|potencia", Cue.HARD_SESSION),
    (rf"(?:race|wettkampf|wedstrijd|competicion|prova){_OF_A_RACE}", Cue.RACE),
    (rf"(?:half[- ]?|halb|halve |semi[- ]?|m(?:ei|edi)a )(?:marathon|maratona?){_OF_A_RACE}", Cue.HALF_MARATHON),
    (r"ultra\w*|relay|staffel", Cue.ULTRA_OR_RELAY),
    (rf"(?:marathon|maratona?){_OF_A_RACE}", Cue.MARATHON),
    (r"first|opening|ersten?|primer[oa]s|primeiros", Cue.FIRST),
    (r"middle|mittleren?", Cue.MIDDLE),
    (r"last|final|closing|finish(?:ing)?|letzten?|ultim[oa]s|derniers", Cue.LAST),
    (r"totals?|in all|overall|gesamt|insgesamt|distance|duration|distanz|distancia", Cue.TOTAL),
    (r"optional(?:ly)?|opcional", Cue.OPTIONAL),
    (r"inc(?:l(?:uding|udes?)?)?\.?|of which|davon|dont|alterna\w+", Joint.INCLUDING),
    (r"with|w/|w\.|mit|com|con|avec|met", Joint.WITH),
    (r"(?:and )?then|dann|luego|depois|puis", Joint.THEN),
    (r"for a total of|totall?ing", Joint.TOTALLING),
    (r"followed by", Joint.COMMA),
    (r"plus", Joint.PLUS),
    (r"and|und|y|et", Joint.AND),
]

# Jack Daniels's letters count as capitals, straight after a figure or an "@".
LETTERS: dict[str, Cue | Pace] = {
    "E": Pace.EASY,
    "M": Pace.MARATHON,
    "T": Pace.THRESHOLD,
    "I": Pace.INTERVAL,
    "R": Pace.REPETITION,
    "L": Cue.LONG,
}
# These say nothing, and a number before one is still a length.
SMALL_WORDS = r"at|of|on|in|a|the|for|de|em|en|im|each|about|around|approx|pace|effort|brisk|very|am|pm"
