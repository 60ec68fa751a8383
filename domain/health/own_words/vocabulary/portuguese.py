"""The Portuguese words."""

from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling, Vocabulary

PORTUGUESE = Vocabulary(
    symptoms={
        "chest pain": "infarto/enfarte",
        "fainting": "desmai*, apaguei, perdi a/os consciencia/sentidos, vista/visao escureceu, ficou tudo preto/escuro",
        "breathlessness": """
            falta de ar, nao consigo/conseguia/consegui respirar, dificuldade para/em/de/pra/a respirar,
            sem ar/folego
        """,
        "irregular heartbeat": "palpitac*, taquicardia*, arritmia*",
        "heat illness": """
            insolacao, golpe de calor, hipertermia, desorientad*, confuso/confusa, confusao mental,
            parei/deixei de suar/transpirar
        """,
        "head injury": "concussao, traumatismo, bati com? a cabeca, pancada na cabeca",
        "near drowning": "quase me? afoguei",
        "bone pain": "fratur*/fractur*, fissura",
        "sharp pain": "ruptura/rotura",
        "limping": """
            mancando/mancar/manco/manquei/manquej*, coxear/coxeando/coxeio,
            nao consigo/consegui/conseguia nem? pisar/apoiar/andar/caminhar, nao consigo por/colocar/botar o? peso/pe,
            mal consigo andar/pisar, muletas
        """,
        "swelling": "inchad*/inchaco/inchou",
        "numbness": "dormen*, formigamento/formigueiro/formigando",
        "fever": "febre/febril, gripe/gripad*, covid, dengue, calafrio*, testei positivo",
        "chest infection": "bronquite, pneumonia, catarro no peito, infeccao/infecao respiratoria/pulmonar",
        "stomach illness": "vomit*, diarreia, gastroenterite, virose, intoxicacao",
        "pain": """
            lesao/lesionad*/lesionei, machuquei/machucad*/magoei, entorse, tendinite, fascite/fasceite, canelite,
            ciatica, contratura, incomodo
        """,
        "head cold": """
            resfri*, constipad*/constipacao, coriza, tosse, doente, espirr*, nariz entupido/escorrendo,
            nariz a pingar
        """,
        "dizziness": "tontura*/tonto/tonta",
        "tiredness": "cansad*/cansaco, exaust*",
        "poor sleep": "dormi mal",
        "danger sign": "tossindo/tossi sangue, convulsao, trombose, anafila*",
    },
    parts={
        Body.ACHILLES: "aquiles",
        Body.ANKLE: "tornozelo/tornozelos",
        Body.CALF: "panturrilha/panturrilhas, gemeo/gemeos, barriga da perna",
        Body.FOOT: "pe, sola, planta",
        Body.GROIN: "virilha, adutor*",
        Body.HAMSTRING: "posterior, isquio*",
        Body.HEEL: "calcanhar",
        Body.HIP: "quadril, anca, gluteo",
        Body.IT_BAND: "banda iliotibial, iliotibial",
        Body.KNEE: "joelho/joelhos, menisco, patela",
        Body.SHIN: "canela/canelas, tibia",
        Body.BACK: "costas, lombar",
        Body.LEG: "perna, coxa",
        Body.ELSEWHERE: "dedo/dedos, pes, pescoco, ombro, braco, tendao, ligamento, estomago/barriga",
        Body.MUSCLES: "pernas, musculos, corpo",
        Body.BONE: "osso",
        Body.CHEST: "peito, torax",
        Body.HEART: "coracao, batimento/batimentos",
        Body.HEAD: "cabeca",
        Body.THROAT: "garganta",
        Feeling.PAIN: "dor/dores/dorzinha, desconforto",
        Feeling.HURT: "doi/doem/doendo/doeu/doer/doia",
        Feeling.SORE: "dolorid*/dorid*, ardendo/queimacao/queimando, latej*",
        Feeling.TIGHT: "travad*/travou, tenso/tensa, rigid*, dura/duro, presa/preso, caibra*, repuxando",
        Feeling.PRESSURE: "aperto/apertad*/apertando, pressao, peso",
        Feeling.TROUBLE: "incomod*, inflam*, irritad*, problema*, reclam*, arranhando, chatear, estranh*",
        Feeling.STRAIN: "torci/torcao, virei, estiramento/distensao/distendi, puxei/puxao",
        Feeling.TEAR: "estalo/estalou, rompi/rompeu, rasg*",
        Feeling.BREAK: "quebrei/quebrado/parti/partido",
        Feeling.SHARP: "aguda/agudo, pontada*, fisgada*, facada*",
        Feeling.FLUTTER: "dispar*, acelera*, irregular*, descompass*, falhando/falhar",
        Cue.NO: "nao, sem, nada, nunca, nenhum/nenhuma, zero",
        Cue.OVER: "recuperad* da/do, curad* da/do",
        Cue.GONE: "passou, sumiu/sumiram, desapareceu, curad*, recuperad*, sarou, foi embora, ja estou bem, negativo",
        Cue.GOOD: "bem, bom/boa, otim*, perfeit*, melhor, tranquil*, aguentou, sem problema*, zerado",
        Cue.LIKE_THIS: "assim, tanta",
        Cue.IF: "caso, evitar, prevenir, espero, se eu",
        Cue.LONG_AGO: "ano/inverno/verao passado, anos, quando era, em 199*/201*/2020/2021/2022/2023/2024/2025",
        Cue.STILL: "ainda, continua/continuo, de novo, outra vez, desde, voltou",
        Cue.ME: "eu, meu/minha/meus/minhas",
        Cue.SOMEONE_ELSE: """
            filho/filha/filhos/crianca/criancas/bebe/miudo/miudos, mulher/marido/esposo/esposa/namorado/namorada,
            mae/pai/irmao/irma, amigo/amiga/colega/parceiro/parceira, cachorro/cao
        """,
        Cue.WITH: "junto com",
        Cue.ME_TOO: "eu tambem, peguei tambem, passou para/pra mim",
        Cue.WORSE: "pior/piora/piorando/piorou/piorar, aumentando",
        Cue.SEVERE: "insuportavel, muito forte, intensa",
        Cue.AT_NIGHT: "a/de noite, me acorda/acordou, nao me? deixa dormir",
        Cue.WARM_OR_RED: "quente/vermelho/vermelha $, avermelhad*",
        Cue.EFFORT: "subida/subidas/ladeira, tiro/tiros/series, sprint, chegada",
        Cue.UNUSUAL: "em repouso, sentad*/parad*, escada*, anormal",
        Cue.CHILL: "frio, maos",
        Cue.HARMLESS: """
            exercicio*, forca, fortalec*, alongamento*, mobilidade, meia/meias, elevac*, massagem, academia/ginasio
        """,
        Cue.IDIOM: "a pe, ao pe, cinta de/do/no peito, vacina da/contra a? gripe, peito do pe, banda/fita de/do peito",
        Cue.LINK: """
            o/a/os/as, um/uma, de/do/da, no/na/nos/nas/em/ao, com, me, esta/estou/estao/estava/ta/to, tenho/tem/tive,
            sinto/senti/sentindo, ja, mais, muito, pouco, hoje/ontem/agora, esquerd*/direit*, que, tudo, qualquer
        """,
        Cue.AND: "e, depois",
        Cue.OR: "ou, nem",
        Cue.BUT: "mas, porem, embora, so, porque, entao",
    },
)
