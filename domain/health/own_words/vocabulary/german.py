"""The German words."""

from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling, Vocabulary

GERMAN = Vocabulary(
    symptoms={
        "chest pain": "herzinfarkt, brustenge, engegefuhl",
        "fainting": """
            ohnmacht/ohnmachtig/ohnmaechtig, bewusstlos, bewusstsein verloren, umgekippt,
            zusammengebrochen/zusammengeklappt, kollabiert, kreislaufkollaps, schwarz vor den? augen
        """,
        "breathlessness": """
            atemnot/luftnot, kurzatmig*, keine/kaum/schlecht/schwer luft, nicht/kaum richtig? atmen, ausser atem
        """,
        "irregular heartbeat": "herzrasen, herzstolpern, herzrhythmus*, herzflattern, vorhofflimmern, extrasystolen",
        "heat illness": """
            hitzschlag/hitzeschlag, sonnenstich, hitzekollaps, verwirrt, desorientiert/orientierungslos,
            nicht mehr geschwitzt, aufgehort zu schwitzen
        """,
        "head injury": """
            gehirnerschutterung, kopfverletzung, kopf hart/heftig? gestossen/angeschlagen/aufgeschlagen, auf den kopf,
            mit dem kopf auf/gegen/aufgeschlagen
        """,
        "near drowning": "fast/beinahe ertrunken",
        "bone pain": "ermudungsbruch, stressfraktur, fraktur, knochenbruch",
        "sharp pain": "muskelfaserriss/muskelriss/banderriss/kreuzbandriss/faserriss",
        "limping": """
            humpel*/humple/gehumpelt, hinke/hinken/hinkt, krucken, nicht/kaum mehr/richtig/noch? auftreten/belasten,
            kaum noch? gehen
        """,
        "swelling": "geschwollen*/angeschwollen, schwellung, dick",
        "numbness": "taub/taube/tauber/taubheit*, kribbel*",
        "fever": """
            fieber/fiebrig, grippe, influenza, corona/covid, schuttelfrost, positiv getestet, erhohte temperatur,
            mandelentzundung
        """,
        "chest infection": "bronchitis, lungenentzundung, auswurf, antibiotik*",
        "stomach illness": """
            magen darm, magendarm*, durchfall, erbrechen/erbrochen, ubergeben, gekotzt/kotzen, lebensmittelvergiftung
        """,
        "pain": """
            verletzt/verletzung, zerrung, umgeknickt, verstaucht, schienbeinkanten*, knochenhaut*, plantarfasz*,
            fersensporn, lauferknie, ischias, wehwehchen
        """,
        "head cold": """
            erkaltet/erkaltung/erkaeltet/erkaeltung, schnupfen/verschnupft, husten, krank, krankel*, infekt,
            angeschlagen, nase lauft/zu/dicht, laufende/verstopfte nase, brute was/etwas aus, im anflug
        """,
        "dizziness": "schwindel*/schwindlig",
        "soreness": "muskelkater",
        "tiredness": "mude, erschopft",
        "poor sleep": "schlecht geschlafen",
        "danger sign": "blut gehustet, krampfanfall, thrombose, allergischer schock",
    },
    parts={
        Body.ACHILLES: "achillessehne/achillessehnen/achilles",
        Body.ANKLE: "knochel, sprunggelenk",
        Body.CALF: "wade/waden",
        Body.FOOT: "fuss, fusssohle, mittelfuss, vorfuss",
        Body.GROIN: "leiste/leisten, adduktoren",
        Body.HAMSTRING: "hinterer/hinteren oberschenkel, beinbeuger",
        Body.HEEL: "ferse/fersen",
        Body.HIP: "hufte/huft/huftbeuger",
        Body.IT_BAND: "it band, itb",
        Body.KNEE: "knie/kniescheibe/kniekehle, meniskus, patellasehne",
        Body.SHIN: "schienbein/schienbeine",
        Body.BACK: "rucken",
        Body.LEG: "bein, oberschenkel",
        Body.ELSEWHERE: "zeh/zehe/zehen, fusse, nacken, schulter, arm, sehne, band, bauch/magen",
        Body.MUSCLES: "beine/beinen, muskeln, glieder",
        Body.BONE: "knochen",
        Body.CHEST: "brust, brustkorb, brustbein, brustbereich",
        Body.HEART: "herz, herzschlag",
        Body.HEAD: "kopf",
        Body.THROAT: "hals",
        Feeling.PAIN: "schmerz/schmerzen",
        Feeling.HURT: "weh/wehgetan/wehtun, schmerzt/schmerzte/schmerzhaft*",
        Feeling.SORE: "zieht/ziehen/ziept, zwickt/zwicken, brennt/brennen, pocht, druckempfindlich",
        Feeling.TIGHT: "eng/enge, verhartet/verhartung, verspannt*, steif, hart, fest, krampf*",
        Feeling.PRESSURE: "druck/druckt/druckgefuhl, beklemm*, zugeschnurt",
        Feeling.TROUBLE: """
            problem*, beschwerden, gereizt/reizung, entzundet/entzundung, meldet, muckt/zickt, kratzt/kratzen
        """,
        Feeling.STRAIN: "gezerrt, verdreht, vertreten, uberlastet",
        Feeling.TEAR: "gerissen/riss, knall/geknallt/geknackt",
        Feeling.BREAK: "gebrochen",
        Feeling.SHARP: "stech*/sticht/stich/stiche",
        Feeling.FLUTTER: "rast/raste/gerast, stolper*/gestolpert, unregelmassig*, aussetzer, flatter*",
        Cue.NO: "kein/keine/keinen/keinerlei/keiner, nicht/nichts/nix, nie, ohne, weder, null",
        Cue.OVER: "nach der/dem/meiner uberstanden*",
        Cue.GONE: """
            weg, vorbei, verschwunden, ausgeheilt/verheilt/auskuriert/uberstanden, frei, wieder gut/fit/gesund/ok,
            negativ
        """,
        Cue.GOOD: """
            gut, super, prima, top, bestens, ok, locker, gehalten/halt, ruhig, besser, schmerzfrei/beschwerdefrei,
            in ordnung, keine/ohne probleme/beschwerden
        """,
        Cue.LIKE_THIS: "solche/solchen, so starke/schlimm",
        Cue.IF: "falls, vorbeug*, vermeiden, hoffentlich",
        Cue.LONG_AGO: """
            letztes/letzten/voriges jahr/winter/sommer/herbst/fruhjahr, jahren, fruher, als kind, damals,
            199*/201*/2020/2021/2022/2023/2024/2025, jahre/jahr her
        """,
        Cue.STILL: "immer noch, wieder, seit",
        Cue.ME: "ich, mein/meine/meinem/meinen/meiner, mir, mich",
        Cue.SOMEONE_ELSE: """
            frau/mann/freund/freundin/partner/partnerin, sohn/tochter/kind/kinder/kleine/kleiner/baby,
            mutter/vater/bruder/schwester, kollege/kollegin/kumpel/laufpartner*/trainingspartner*, hund
        """,
        Cue.WITH: "mit, von",
        Cue.ME_TOO: "ich auch, mich auch? angesteckt/erwischt",
        Cue.WORSE: "schlimmer, starker, schlechter",
        Cue.SEVERE: "starke/starken, heftig*, hollisch*, unertraglich*",
        Cue.AT_NIGHT: "nachts, in der nacht",
        Cue.WARM_OR_RED: "warm/heiss/rot $, gerotet*/uberwarmt",
        Cue.EFFORT: "berg/anstieg/bergauf, intervall*, sprint*, tempo*, ziel",
        Cue.UNUSUAL: "ungewohnlich*, in ruhe, sitzen/treppe*, plotzlich",
        Cue.CHILL: "kalt/kalte/eiskalt/frost, finger/hande",
        Cue.HARMLESS: "kraft*, dehnen/gedehnt, stabi*, ubung*, mobil*, massage",
        Cue.IDIOM: """
            brustgurt, herzfrequenz, heuschnupfen, lampenfieber, grippeimpfung, zu fuss, wadenheben, kniebeugen,
            fuss des, ruckenwind
        """,
        Cue.LINK: """
            der/die/das/den/dem/des, ein/eine/einen/einem/einer, im/in/am/an/auf/beim/bei/nach/zu,
            ist/sind/war/bin/hat/habe/hab/hatte/tut/tat/wird, es, sich, mehr, noch, auch, etwas,
            leicht/leichte/leichtes, sehr, ganz, gar, heute/gestern/jetzt, endlich, link*/recht*, alles, komplett
        """,
        Cue.AND: "und, dann",
        Cue.OR: "oder",
        Cue.BUT: "aber, doch, nur, obwohl, weil, deshalb/daher/also, sondern",
    },
)
