"""The Spanish words."""

from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling, Vocabulary

SPANISH = Vocabulary(
    symptoms={
        "chest pain": "infarto",
        "fainting": """
            desmay*, desvaneci*, perdi el/la conocimiento/consciencia/conciencia, sincope, desplome,
            vi/puso todo negro
        """,
        "breathlessness": """
            falta/faltaba/falto de/el? aire, no puedo/podia respirar, cuesta/costaba/dificultad mucho/para? respirar,
            ahogo/ahogaba, sin aire/aliento
        """,
        "irregular heartbeat": "palpitaciones, taquicardia*, arritmia*",
        "heat illness": "golpe de calor, insolacion, desorientad*, confundid*/confuso/confusa, deje de sudar",
        "head injury": "conmocion, golpee/golpeado/golpe/pegue fuerte? en? la cabeza",
        "near drowning": "casi me ahogo/ahogue",
        "bone pain": "fractura*, fisura",
        "sharp pain": "rotura, desgarro",
        "limping": """
            coje*/cojo/coja, no puedo/podia ni? apoyar*/pisar/caminar/andar, apenas puedo caminar/andar/apoyar,
            muletas
        """,
        "swelling": "hinchad*/hinchazon/hincho",
        "numbness": "entumec*, hormigueo, adormec*, pie dormido, pierna dormida, se me duerme",
        "fever": "fiebre, gripe/gripa/gripazo, covid, escalofrios, di/dado positivo, anginas",
        "chest infection": "bronquitis, neumonia, flema/flemas, infeccion de pecho, infeccion respiratoria",
        "stomach illness": "vomit*, diarrea, gastroenteritis, intoxicacion, virus estomacal",
        "pain": """
            lesion/lesionad*/lesione, esguince, tendinitis, fascitis, periostitis, ciatica, contractura,
            molestia/molestias
        """,
        "head cold": """
            resfri*, catarro, constipad*, acatarrad*, mocos, tos, enferm*, congestion*, nariz tapada/taponada,
            estoy malo/mala, incubando
        """,
        "dizziness": "mareo/mareos/maread*/maree",
        "soreness": "agujetas",
        "tiredness": "cansad*/cansancio, agotad*",
        "poor sleep": "dormi/dormido mal",
        "danger sign": "tosiendo/tosi sangre, convulsion*, trombosis, anafila*",
    },
    parts={
        Body.ACHILLES: "aquiles",
        Body.ANKLE: "tobillo/tobillos",
        Body.CALF: "gemelo/gemelos, pantorrilla/pantorrillas, soleo",
        Body.FOOT: "pie, planta, empeine",
        Body.GROIN: "ingle, aductor*",
        Body.HAMSTRING: "isquio*, femoral",
        Body.HEEL: "talon",
        Body.HIP: "cadera, gluteo, piramidal",
        Body.IT_BAND: "cintilla",
        Body.KNEE: "rodilla/rodillas, menisco, rotula",
        Body.SHIN: "espinilla/espinillas, tibia/tibias/tibial",
        Body.BACK: "espalda, lumbar*",
        Body.LEG: "pierna, muslo, cuadriceps",
        Body.ELSEWHERE: "dedo/dedos, pies, cuello, hombro, brazo, tendon, ligamento, estomago",
        Body.MUSCLES: "piernas, musculos, cuerpo",
        Body.BONE: "hueso",
        Body.CHEST: "pecho, torax",
        Body.HEART: "corazon, latido/latidos",
        Body.HEAD: "cabeza",
        Body.THROAT: "garganta",
        Feeling.PAIN: "dolor/dolores/dolorcito/dolorcillo",
        Feeling.HURT: "duele/duelen/dolia/dolio/doliendo/doler",
        Feeling.SORE: "dolorid*/adolorid*, arde/ardor",
        Feeling.TIGHT: "cargad*/sobrecarga*, tenso/tensa/tension, rigid*, tirante*/tira, calambre*",
        Feeling.PRESSURE: "presion/opresion, aprieta/apretad*/oprim*",
        Feeling.TROUBLE: "molest*, inflam*, irritad*, problema*, guerra/lata, pica/picor, tocad*, rar*",
        Feeling.STRAIN: "tiron, torci/torcido/torcedura, doble/doblado",
        Feeling.TEAR: "chasquido/crujido, desgarre",
        Feeling.BREAK: "roto/rota/rompi",
        Feeling.SHARP: "agudo/aguda, punzante/punzada*, pinchazo*",
        Feeling.FLUTTER: "acelera*, irregular*, saltos/salta*, descontrolad*/desbocad*, a mil",
        Cue.NO: "no, sin, nada, nunca, ningun/ninguna, cero, tampoco",
        Cue.OVER: "recuperad* de/del, superad*",
        Cue.GONE: "desaparec*, se me? fue/paso/quito, curad*, recuperad*, ya estoy bien, negativo",
        Cue.GOOD: "bien, genial, perfect*, fenomenal, mejor, aguanto/aguanta, sin problema*",
        Cue.LIKE_THIS: "asi, tanto",
        Cue.IF: "si, evitar, prevenir, espero",
        Cue.LONG_AGO: """
            ano/invierno/verano pasado, anos, de nino/nina/joven, en 199*/201*/2020/2021/2022/2023/2024/2025
        """,
        Cue.STILL: "todavia/aun, sigue/sigo, otra vez, de nuevo, desde, vuelve/vuelto/volvio",
        Cue.ME: "yo, mi/mis",
        Cue.SOMEONE_ELSE: """
            hijo/hija/hijos/nino/nina/ninos/peque/bebe, mujer/marido/esposo/esposa/novio/novia/pareja,
            madre/padre/hermano/hermana, amigo/amiga/companero/companera, perro
        """,
        Cue.WITH: "con",
        Cue.ME_TOO: "yo tambien, me lo/la? ha/han? contagi*/pego/pegado",
        Cue.WORSE: "peor, empeor*, va a mas, cada vez mas",
        Cue.SEVERE: "insoportable, muy fuerte, intenso, muchisimo",
        Cue.AT_NIGHT: "por/de/en la? noche/noches, me despierta/desperto, no me deja dormir",
        Cue.WARM_OR_RED: "caliente/rojo/roja $, enrojecid*",
        Cue.EFFORT: "cuestas/subida/subidas, series, sprint, meta",
        Cue.UNUSUAL: "en reposo, sentad*, escaleras, anormal",
        Cue.CHILL: "frio, manos",
        Cue.HARMLESS: """
            ejercicio*, fuerza, fortalec*, estiramiento*, movilidad, medias/calcetines, elevaciones, masaje, gimnasio
        """,
        Cue.IDIOM: "a pie, al pie, banda de/del pecho, vacuna de/contra la? gripe, casi me da/dio un infarto",
        Cue.LINK: """
            el/la/los/las/lo, un/una/unos/algo, de/del, en/al/a, me/se/le, es/esta/estoy/estan/estaba,
            tengo/tiene/tuve/tenido/tenia, he/ha/hay, siento/senti/noto/note, ya, mas, muy, mucho, poco,
            hoy/ayer/ahora, izquierd*/derech*, por, que, todo, rastro
        """,
        Cue.AND: "y, luego",
        Cue.OR: "o, ni",
        Cue.BUT: "pero, aunque, solo, porque, asi que",
    },
)
