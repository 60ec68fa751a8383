"""The French words."""

from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling, Vocabulary

FRENCH = Vocabulary(
    symptoms={
        "chest pain": "infarctus, crise cardiaque",
        "fainting": """
            evanoui*, malaise, syncope, perdu/perte de? connaissance, dans les pommes, effondre/effondree, voile noir,
            malaise vagal
        """,
        "breathlessness": """
            essouffl*, mal a respirer, arrive/arrivais pas/plus a respirer, peux/pouvais pas/plus respirer,
            souffle court/coupe, manque d'air, difficulte*/difficile a/de respirer
        """,
        "irregular heartbeat": "palpitation*, tachycardie, arythmie",
        "heat illness": """
            coup de chaleur/chaud, insolation, desoriente*, confus/confuse, transpirais plus, arrete de transpirer
        """,
        "head injury": """
            commotion, traumatisme cranien, cogne/cognee/tape/heurte la tete, choc/coup a/sur la tete,
            tete a tape/heurte, commotion cerebrale
        """,
        "near drowning": "failli me noyer",
        "bone pain": "fractur*, fissure",
        "sharp pain": "dechirure, claquage, rupture",
        "limping": """
            boite/boiter/boitais/boitant/boitille, peux/arrive/impossible pas/plus/de a? poser/marcher/appuyer,
            bequilles
        """,
        "swelling": "gonfle*/enfle*, oedeme",
        "numbness": "engourdi*, fourmillement*/fourmis",
        "fever": "fievre/fievreux/fievreuse, grippe/grippee, covid, frissons, teste/testee positif/positive, angine",
        "chest infection": "bronchite, pneumonie, infection pulmonaire, toux grasse",
        "stomach illness": "vomi*, diarrhee*, gastro, intoxication",
        "pain": """
            blesse/blessee/blessure, entorse, tendinite, aponevrosite/fasciite, periostite, sciatique, contracture,
            elongation, essuie glace, bobo
        """,
        "head cold": """
            rhume/enrhume*, creve $, malade, toux/tousse, nez qui? coule/bouche/pris, couve, patraque,
            pris/attrape froid
        """,
        "dizziness": "vertige*, etourdi*, tete qui tourne",
        "soreness": "courbature*",
        "tiredness": "fatigue/fatiguee, epuise*",
        "poor sleep": "mal dormi",
        "danger sign": "crache/tousse du sang, convulsion*, phlebite, anaphyla*",
    },
    parts={
        Body.ACHILLES: "achille",
        Body.ANKLE: "cheville/chevilles",
        Body.CALF: "mollet/mollets",
        Body.FOOT: "pied, voute",
        Body.GROIN: "aine, adducteur*",
        Body.HAMSTRING: "ischio*",
        Body.HEEL: "talon",
        Body.HIP: "hanche, fessier",
        Body.IT_BAND: "tfl, bandelette",
        Body.KNEE: "genou/genoux, menisque, rotule",
        Body.SHIN: "tibia/tibias",
        Body.BACK: "dos, lombaire*",
        Body.LEG: "jambe, cuisse",
        Body.ELSEWHERE: "orteil*, pieds, cou/nuque, epaule, bras, tendon, ligament, ventre",
        Body.MUSCLES: "jambes, cuisses, muscles, partout",
        Body.BONE: "os",
        Body.CHEST: "poitrine, thorax/thoracique*",
        Body.HEART: "coeur/cœur, battement*, rythme cardiaque",
        Body.HEAD: "tete",
        Body.THROAT: "gorge",
        Feeling.PAIN: "douleur/douleurs, gene",
        Feeling.HURT: "ai/fait/tres mal, douloureu*",
        Feeling.SORE: "mal, sensible, brule/brulure",
        Feeling.TIGHT: "raide*, tendu*, tire/tiraille*, contracte*, crampe*, serre*",
        Feeling.PRESSURE: "oppress*, pression, etau, poids",
        Feeling.TROUBLE: "probleme*/souci*, inflam*, irrite*, gratte/pique, coince, des siennes, bizarre*",
        Feeling.STRAIN: "tordu*, foule/foulee",
        Feeling.TEAR: "claque/claquement/craquement/crac/clac, dechire*",
        Feeling.BREAK: "casse/cassee",
        Feeling.SHARP: "vive/aigue, lancinante, poignard, decharge",
        Feeling.FLUTTER: "emball*, irregulier*, saute/rate/rates, chamade, n'importe comment",
        Cue.NO: "pas, sans, aucun/aucune, jamais, rien, zero, plus de/d/aucune/mal, ai/fait plus",
        Cue.OVER: "remis/remise/gueri/guerie de/du, fini/finie la/le",
        Cue.GONE: "disparu*, parti/partie, passe/passee $, gueri*, termine*, retabli*, negatif",
        Cue.GOOD: "bien, nickel, parfait*, super, top, ok, mieux, tenu/tient, impeccable, ras, pas mal",
        Cue.LIKE_THIS: "comme ca, pareille, aussi",
        Cue.IF: "si, eviter, prevenir, espere",
        Cue.LONG_AGO: """
            an/annee/hiver/ete dernier/derniere/passee, ans, etant petit/petite/jeune,
            en 199*/201*/2020/2021/2022/2023/2024/2025, date de 199*/200*/201*
        """,
        Cue.STILL: "encore, toujours, depuis, de nouveau/retour, revenu*/revient",
        Cue.ME: "je, j, mon/ma/mes, moi",
        Cue.SOMEONE_ELSE: """
            fils/fille/enfant/enfants/bebe, femme/mari/copain/copine/conjoint*/compagne/compagnon,
            mere/pere/frere/soeur, ami/amie/pote/collegue/partenaire, chien
        """,
        Cue.WITH: "avec",
        Cue.ME_TOO: "moi aussi, me l'a refile*/passe*",
        Cue.WORSE: "pire, empir*, aggrav*, de plus en plus, augmente",
        Cue.SEVERE: "insupportable, atroce, intense, tres forte",
        Cue.AT_NIGHT: "la nuit, me reveille, empeche de dormir",
        Cue.WARM_OR_RED: "chaud/chaude/rouge $, rougeur",
        Cue.EFFORT: "cote/cotes/montee, fractionne*, sprint, arrivee, seance",
        Cue.UNUSUAL: "au repos, assis/assise, escalier*, anormal*",
        Cue.CHILL: "froid, doigts/mains",
        Cue.HARMLESS: "exercice*, renfo*, etirement*, mobilite, manchon*/chaussettes, montees, massage",
        Cue.IDIOM: """
            a pied, au pied de/du, le pied $, ceinture thoracique/cardio, vaccin contre la grippe, rhume des foins,
            truc de malade, du mal
        """,
        Cue.LINK: """
            le/la/les/l, un/une, de/du/des/d, au/aux/a/dans/en/sur, ne/n, me/m/se/s, est/suis/sont/etait, ai/eu/avais,
            sens/senti/ressenti, tres, peu, petit/petite, leger/legere, tout, hier/maintenant/aujourd'hui,
            gauche/droit/droite, qui/que, enfin, completement
        """,
        Cue.AND: "et, puis",
        Cue.OR: "ou, ni",
        Cue.BUT: "mais, juste, seulement, car, donc, parce que",
    },
)
