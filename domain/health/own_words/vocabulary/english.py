"""The English words."""

from stridewatch.domain.health.own_words.parts import Body, Cue, Feeling, Vocabulary

ENGLISH = Vocabulary(
    symptoms={
        "chest pain": """
            angina, heart attack, elephant sitting? on my chest, weight on my? chest,
            band around/across/round my? chest, band around/across/round my? ribs, down my left arm
        """,
        "fainting": """
            faint $, feel/felt/feeling/went/to faint, fainted/fainting/feinted/fainty, syncope,
            pass/passed/passing out, black/blacked/blacking/greyed/grayed out, blackout/blackouts,
            collapsed/collapse/collapsing, keeled/keel over, lost/lose/losing/loss of? consciousness, unconscious,
            vision/everything went/going black/dark/grey/gray/white, tunnel vision,
            woke/came up/to/round on the ground/floor/pavement/sidewalk/road/track/trail
        """,
        "breathlessness": """
            breathless/breathlessness, short/shortness of breath/breathe, out of breath,
            gasping/fighting for air/breath, gasping, can't/cant/cannot/couldn't/couldnt/barely/hardly breathe/breath,
            could/can not breathe/breath,
            can't/cant/cannot/couldn't/couldnt get/catch/take my/a/enough/any? full/deep/proper? breath/air,
            struggling/struggled/struggle/hard/unable/hurts to breathe/breath, struggling/struggled for air/breath,
            trouble/difficulty breathing, not getting enough air, asthma attack,
            lips went/turned/are/were/going/look/looked? a? bit? blue, blue lips,
            can't/cant/couldn't/couldnt finish/speak/say/complete a sentence
        """,
        "irregular heartbeat": """
            palpitation/palpitations/palps/palpatations, arrhythmia/arrythmia/arythmia, afib, a fib,
            atrial fibrillation, tachycardia, svt, skipping/skipped/missing/missed/skips/extra a? beat/beats,
            irregular/uneven heart rate/rhythm, heart rate/rhythm is/was/felt/feels? irregular/uneven,
            hr/pulse stuck at/above/over, feel/felt it fluttering/skipping
        """,
        "heat illness": """
            heatstroke/sunstroke, heat/sun stroke/exhaustion/illness/sickness, stopped/stop/quit sweating,
            not sweating anymore, hyperthermia, disoriented/disorientated/delirious/incoherent/hallucinating,
            slurring/slurred, felt/feel/feeling/got/was/am/became/went/very/really/and confused $,
            didn't/didnt/don't/dont know where i was/am, couldn't/couldnt/can't/cant remember where/my/how i/name
        """,
        "head injury": """
            concussion/concussed, head injury/wound/knock,
            hit/banged/bashed/knocked/smacked/cracked/whacked/bumped/smashed/hitting/banging/slammed my/the? head/skull/forehead,
            hit/banged/bashed/smacked/cracked the back/side of my head, knocked myself? out/unconscious,
            blow/knock/bang/bump to/on the/my head, landed on my head, head hit, seeing double,
            double/blurred/blurry vision, hit/smacked/struck in/on the head
        """,
        "near drowning": """
            near/nearly/almost drowned/drowning/drown, inhaled/breathed in? a? lot/lots/loads? of? water,
            pulled/dragged me? out of the water/sea/lake/pool, went under a few/couple times,
            lifeguard/lifeguards had? to? pull/pulled/drag/dragged/rescue/rescued me, coughing up water/seawater
        """,
        "bone pain": "fracture/fractured/fractures, stress reaction/fx, stressie/stressy, bone stress, hairline crack",
        "sharp pain": """
            rupture/ruptured, dislocated, something popped/snapped/tore/ripped,
            felt/heard a/it/something loud? pop/snap/rip/tear/crack, agony/excruciating $
        """,
        "limping": """
            limp/limps/limped/limping, hobble/hobbled/hobbling, crutches, moon/walking boot,
            can't/cant/cannot/couldn't/couldnt/barely/hardly even/really? walk/stand $,
            unable/struggling/hurts/painful to walk/stand, can/could not walk,
            can't/cant/cannot/couldn't/couldnt/barely/hardly even/really? put/bear/take/bare/hold any/my/much/full? weight,
            unable/hurts to put/bear any? weight, can/could not put/bear any? weight,
            won't/wont take/hold/bear any/my? weight, can't/cant/cannot weight bear, non weight bearing,
            gave/gives/giving way, buckled/buckles/buckling, can't/cant/cannot bend/straighten,
            can't/cant/cannot/couldn't/couldnt hop, in a boot
        """,
        "swelling": """
            swollen/swolen/swelling/swelled/swells, puffy, puffed up, ballooned,
            size of a golf/tennis/grapefruit/melon/balloon, like a balloon
        """,
        "numbness": """
            numb/numbness, pins and/n needles, tingling/tingly/tingles, lost/losing/no the/all? feeling/sensation in,
            can't/cant/cannot/couldn't/couldnt feel my left/right? foot/leg
        """,
        "fever": """
            fever/fevers/feverish/fevery/fevor, flu/influenza/manflu/fluey, covid/corona/rona/coronavirus,
            tested/testing positive, positive test, a temperature/temp $, running a temperature/temp,
            high temperature/temp $, temp/temperature of/is/was? 38*/39*/40*/100*/101*/102*/103*/104* $, chills,
            the shivers/shakes, burning up, strep, tonsillitis, have/got/with/has/it's/its mono, glandular, shingles,
            night sweats, in bed sick/ill, sick/ill in bed, bedridden, rsv, shivering and sweating,
            two lines on the? test, shivery, shivering/shivers and/& aching/achy/achey/aches,
            aching/achy/achey and/& shivering, body aches $, sweating/sweated/soaked through the/my sheets
        """,
        "chest infection": """
            chest/lung/respiratory infection/cold/congestion, chesty, bronchitis, pneumonia, coughing up,
            hacking/wet/productive cough, gone/moved/settled down? to/into/on/onto/in my/the chest/lungs, antibiotics,
            wheezing/wheezy/wheeze
        """,
        "stomach illness": """
            stomach/tummy/gut/sickness/gi bug/flu/virus/illness, vomit/vomits/vomited/vomiting,
            throwing/threw/throw/thrown/chucking up, puking/puked/spewing/spewed/barfing, diarr*/diarh*/diahr*/diare*,
            food poisoning, norovirus/noro, gastro/gastroenteritis, the runs/shits/squits $, d and/& v,
            can't/cant/cannot keep anything/food/water/fluids down
        """,
        "pain": """
            injury/injured/injuries, niggle/niggles/niggly/niggling, sprain/sprained, twinge/twinges/twinged/twinging,
            shin splints/splint, shinsplints, fasciitis/fascitis/faciitis/fasciatis,
            tendinitis/tendonitis/tendinopathy/tendonopathy, bursitis, sciatica, itbs, runner's/runners knee, neuroma,
            metatarsalgia, pulled/tweaked/strained something, sore heal
        """,
        "head cold": """
            a/this/my/the/another bad/slight/mild/stinking/nasty/heavy/little/rotten/small? cold $,
            head/common/stinking cold, full of cold, cold is/has $, cold symptoms, cold coming,
            have/got/caught/catching/with/fighting a cold $, his/her/their cold $, sick/ill $,
            feel/feeling/felt/feels/been/am/i'm/im/getting/got/off/home a? bit/little/really/very/so/pretty? sick/ill,
            illness, unwell, feel/feeling/am/i'm/im/bit/been poorly/crook, lurgy, under the weather,
            coming/come/came/going down with, fighting off? something, fighting off? a bug/virus,
            caught/got/picked up? a/some bug/virus, virus, runny/blocked/stuffy/streaming/snotty nose,
            nose is? running/blocked/streaming, sniffles/sniffly/sniffling/snotty/snot, sneezing,
            congested/congestion, bunged/stuffed up, cough/coughing, sinus/sinuses/sinusitis, not feeling well,
            don't/dont feel well, infection, achy/achey all over
        """,
        "dizziness": "dizzy/dizzyness/dizziness/dizy, lightheaded, light headed, woozy, vertigo, room is/was? spinning",
        "headache": "migraine",
        "soreness": "doms",
        "tiredness": "tired/tiredness, exhausted, fatigue/fatigued, knackered, shattered, wiped out",
        "poor sleep": "poor/bad/no/terrible sleep, slept badly/poorly/terribly, insomnia",
        "danger sign": """
            face/mouth is/was/went/has? droopy/drooping/drooped, side of my face/body went/is/was? numb/weak/droopy,
            anaphylaxis/anaphylactic, epipen, throat is/was/started? closing/closed/swelling,
            lips/tongue/face is/was/are/were? swelling/swollen/swelled,
            cough/coughed/coughing/vomited/vomiting up? some? blood,
            pee/urine/wee is/was/went/looks/looked? the? colour/color/like? of? cola/coke/brown/black,
            cola/coke coloured/colored, rhabdo, blood clot, dvt, seizure, worst headache
        """,
    },
    parts={
        Body.ACHILLES: "achilles/achillies/achiles/achillis/achilies/achillles tendon?, acheles/achillees/akilles",
        Body.ANKLE: "ankle/ankles/ankel/ancle, peroneal/peroneals, post/posterior tib",
        Body.CALF: "calf/calves/calfs/calve, soleus, gastroc",
        Body.FOOT: """
            foot, my/left/right/both arch/arches, forefoot/midfoot, plantar fascia?, planter fascia, pf,
            metatarsal/metatarsals, instep
        """,
        Body.GROIN: "groin, adductor/adductors",
        Body.HAMSTRING: "hamstring/hamstrings/hammy/hammie/hammies/hammys, ham string",
        Body.HEEL: "heel/heels, my heal",
        Body.HIP: "hip/hips flexor/flexors?, piriformis, glute, psoas, tfl, pelvis, si joint",
        Body.IT_BAND: "itb, it/iliotibial band, itband",
        Body.KNEE: "knee/knees/kneecap, patella/patellar, meniscus, acl/mcl",
        Body.SHIN: "shin/shins",
        Body.BACK: "my/lower/low/upper back, back $, spine, lumbar",
        Body.LEG: "leg, quad, thigh",
        Body.ELSEWHERE: """
            toe/toes, feet, neck, shoulder, arm, wrist, elbow, rib/ribs, jaw, tendon, ligament, muscle, joint,
            butt/bum/buttock, stomach/tummy/belly, arch/arches
        """,
        Body.MUSCLES: "legs, quads, glutes, thighs, muscles, arms, shoulders, abs, core, body, everything, lungs",
        Body.BONE: """
            bone/bones, shinbone, tibia, fibula, femur, navicular, collarbone,
            one specific/exact/small/single? spot/point, one spot
        """,
        Body.CHEST: "chest, sternum, breastbone",
        Body.HEART: "heart, heartbeat, pulse, ticker",
        Body.HEAD: "head",
        Body.THROAT: "throat/throte, tonsils, glands",
        Feeling.PAIN: "pain/pains/pian, discomfort, pians",
        Feeling.HURT: "hurt/hurts/hurting/hurty, painful/painfull, killing me, ouch, yelp/wince",
        Feeling.SORE: """
            sore/soreness/soar, ache/aches/aching/achy/achey/ached, aches and pains, tender/tenderness,
            throb/throbs/throbbing/throbbed, burning/burn/burns, killing/kills, screaming
        """,
        Feeling.TIGHT: """
            tight/tightness/tightening/tightened/tighter/tite, stiff/stiffness, cramp/cramps/cramped/cramping/crampy,
            spasm/spasms, seized, locked up, knot/knotted
        """,
        Feeling.PRESSURE: """
            pressure, heavy/heaviness, squeezing/squeezed/squeeze, crushing/crushed, constricted, vice/vise,
            sitting/standing on, clamping/gripping
        """,
        Feeling.TROUBLE: """
            playing/acting/flared/flaring/flare/flares/plays/acts up, flared/flaring,
            grumbling/grumbly/grumpy/cranky/angry/unhappy/complaining, dodgy/iffy/wonky/funny/weird/odd/strange/off,
            bothering/bugging/nagging, irritated/inflamed/aggravated, bruised/bruise/purple, clicking/clicks,
            issue/issues/problem/problems/trouble/troubles, scratchy/tickly/tickle/raw/itchy, bad, not right/happy,
            start of something, annoying/twingey/twingy
        """,
        Feeling.STRAIN: """
            pulled/pull, strain/strained, tweak/tweaked, rolled, twisted, turned, went over on, jarred,
            banged/bashed/knocked/stubbed, did/done my
        """,
        Feeling.TEAR: "pop/popped, snap/snapped, tear/tore/torn, ripped, ping/pinged",
        Feeling.BREAK: "broke/broken, cracked/crack",
        Feeling.SHARP: "sharp, stabbing/stabby/stab/stabs/stabbed, shooting, searing, knife, pinpoint, electric",
        Feeling.FLUTTER: """
            racing/raced/races, flutter/flutters/fluttering/fluttery, skipping/skipped/skips,
            irregular/irregularly/uneven/erratic/erratically, flip flopping/flops, jumping, out of rhythm,
            all over the place, going crazy/mad/nuts/haywire, suddenly,
            hammering/pounding/thumping at/while rest/resting/sitting/lying, all over the shop, thud/thuds/thudding
        """,
        Cue.NO: """
            no, not, never, without, w o, zero, none, nil, neither, nothing, 0,
            didn't/don't/doesn't/isn't/wasn't/haven't/hasn't/aren't/weren't/hadn't,
            didnt/dont/doesnt/isnt/wasnt/havent/hasnt/arent/werent, no longer, free of, negative for, ruled out,
            can't/cant feel any
        """,
        Cue.OVER: """
            recovered from, i'm/im/am/finally/got/fully/totally/completely/well over the/my/that?, rid of,
            shaken/shook off, run/week/day back? since/after the/my?, back after/from the/my?, post
        """,
        Cue.GONE: """
            gone, resolved, cleared up?, healed, disappeared/vanished, went away, free, recovered, all better,
            fine/good/ok/okay/normal/great now, is/was over $, behind me, negative, back to normal, 100, history
        """,
        Cue.GOOD: """
            fine, good, great, ok/okay, perfect, strong, fresh, happy,
            brilliant/amazing/awesome/fantastic/excellent/lovely, solid, normal, healthy, held/holding/holds up,
            behaved/behaving, quiet, loose, better, no issue/issues/problem/problems/trouble/complaints/bother,
            not bad, nothing from/to report?, not a peep
        """,
        Cue.LIKE_THIS: "like this, like that/it before, this bad/much/badly",
        Cue.IF: """
            if, unless, in case, avoid/avoiding/prevent/preventing/prevention, risk/risking,
            want/wanna to? get/catch/end, hope/hoping i/to, thought i would, what to do, ward off, so i don't/dont,
            first aid, course/talk/article/podcast/read/reading on/about, charity, research/awareness,
            worried/afraid/scared i/my/it, imaginary
        """,
        Cue.LONG_AGO: """
            years/year/yrs/months ago/back, last year/winter/spring/summer/autumn/fall/season,
            back? in 199*/2005/2006/2007/2008/2009/201*/2020/2021/2022/2023/2024/2025, used to,
            as a kid/child/teen/teenager, in college/school/uni, in high school, in the past, history of,
            a year since/after, years/months since/after, anniversary, freshman/sophomore/junior/senior year,
            one year since/after
        """,
        Cue.STILL: """
            still, again, since, is/are/it's/its/came/come/coming/comes back, returned/returning, same, like last,
            ongoing
        """,
        Cue.ME: "i, im, ive, my, me, myself, mine, says/said/thinks/reckons/suspects/diagnosed/confirmed",
        Cue.SOMEONE_ELSE: """
            he, she, his, her, wife/husband/hubby/partner/girlfriend/boyfriend/gf/bf/missus/spouse,
            son/sons/daughter/daughters/kid/kids/kiddo/child/children/baby/toddler/youngest/eldest/oldest, little one,
            mum/mom/mother/dad/father/parents/sister/brother/grandma/grandad/grandpa/nan/uncle/aunt,
            friend/friends/mate/buddy/pal/teammate/clubmate/colleague/coworker/boss/neighbour/neighbor/roommate/flatmate/housemate,
            dog/pup/puppy/cat, guy/bloke/lady/woman/man/someone/somebody, a/another runner, everyone/everybody,
            half the, family, pacer, chap/fella/fellow/lad/girl/dude/spectator, who
        """,
        Cue.WITH: "with, from, caught, to, than",
        Cue.ME_TOO: """
            me too, so do/am/have i, i have/got/caught it, i've/ive got/caught it, got/have it too,
            gave/given/passed it to/on me/to, got/hit me too, my turn, gave/given me, got me $
        """,
        Cue.WORSE: """
            worse/worsening/worsened/worsens, more and more, increasing, more painful,
            from a? 1/2/3/4/5 to a? 5/6/7/8/9
        """,
        Cue.SEVERE: """
            severe, unbearable, agony/agonising/agonizing/excruciating, intense, worst, terrible/horrible/awful,
            seven/eight/nine/ten out of ten
        """,
        Cue.AT_NIGHT: """
            at/all night, in the night, overnight, wakes/woke/waking/keeps/kept/keeping me up/awake?,
            can't/cant/couldn't/couldnt sleep
        """,
        Cue.WARM_OR_RED: "warm/hot/red $, redness, warm/hot to the? touch",
        Cue.EFFORT: """
            hill/hills/climb/climbs/uphill/summit/top,
            rep/reps/repeats/interval/intervals/sprint/sprints/strides/tempo/track/session/workout,
            finish/kick/pace/race/pb/pr, last mile/km/k/lap, that one?, view/views/sunrise/sunset, altitude, unfit,
            finish line, marathon, laps, last 10/5/few/two/three
        """,
        Cue.UNUSUAL: """
            unusual/unusually/abnormally/abnormal/weirdly/strangely/oddly, at rest, resting/sitting/lying/walking,
            stairs, easy, scary/scared, hour/hours
        """,
        Cue.CHILL: "cold/freezing/frozen/frost/frosty/snow/icy/chilly/wind/gloves/minus, fingers/hands/face/ears/nose",
        Cue.HARMLESS: """
            sleeve/sleeves/sock/guard/guards,
            raises/raise/drops/drop/curls/thrusts/bridges/lifts/circles/openers/flicks/press/drills/drive,
            strength/strengthening/mobility/exercises/gym/yoga/stretches/stretching/prehab/work/activation, deep/high,
            strike/striker/striking, foam rolled/rolling/roller, massage,
            mud/muddy/wet/water/puddle/puddles/nettles/sunburn/tattoo, stretched, toe box, worn, snug,
            field/herd/cows
        """,
        Cue.IDIOM: """
            pain cave/train/face, a real/right/total/bit? of? a? pain $, pain in the neck/ass/arse/butt/bum/backside,
            no pain no gain, pain au, hurt/hurts so good, hurt locker, world of hurt, painfully, sore loser,
            sick/tired of, sick and tired, was/were/looks/look/looked/that's/thats sick $,
            ill be/do/try/go/run/see/take/have/get/let/move/skip/make/just/probably,
            chest strap/belt/monitor/day/press/workout/pack/light/torch/hrm, off my chest, heart rate/set/monitor,
            heart wasn't/wasnt/isn't/isnt/not in it, broke/breaks my heart, head torch/lamp/wind/out/home/down,
            foot of, on foot, foot pod/path/bridge, time on feet, hip hop/pack/belt, achilles heel,
            last/first/second/third/final/relay/return/bike/swim/run leg, leg day, flu shot/jab/vaccine/season,
            covid shot/jab/vaccine/booster/lockdown, hay/cabin/race/marathon/taper/spring fever, fever pitch,
            collapsed/collapse on/onto/into/in the/my? sofa/couch/bed, passed/pass out on/in the/my? sofa/couch/bed,
            faint of heart, faint hearted, swollen river/rivers/creek/stream/streams,
            river/creek/stream was/is? swollen, mind numbing,
            sharp turn/turns/corner/corners/bend/bends/climb/descent, feel/felt/feeling sharp, rpe, effort,
            broke/broken/breaking in, drowned rat, my back yard/garden/door, out and back, way back,
            back on/to/at/in/from/into/home,
            got/get/be/am/i'm/im/ran/run/jog/jogged/walked/went/go/cut/dial/ease/eased/held/hold back,
            tight schedule/laces/shoes/shorts/turns/corners, heavy rain/legs/week, of the runs, all/both the runs,
            cold and/but $, nearly/almost had/gave me? a heart attack,
            bug/flu/covid/cold/virus is? going round/around, stomach/tummy/sickness bug/flu is? going round/around,
            tent/bridge/gazebo/plan/pace/form collapsed, gone through/round/around/up/down, like someone/somebody,
            gaping, baring, bucked/bucking, liming, bumping, hipping, tinges/tinging, twined/twines/twining,
            planar/planter, inured, confuse, shingle, sniffing, heartburn/heartache/heartthrob, backstabbing,
            commotion, dick, doer, dolores, fissure, gene, intoxication, malaise, one/only/main/minor gripe,
            a corona $, traffic congestion, congested start/course/path/trail/roads/streets,
            course/path/trail/start was congested, collapsed over/across the finish? line,
            passed/passing out gels/water/medals/cups/drinks/bibs/flyers,
            nearly/almost drowned in the/that/this? rain/downpour/sweat/mud, heat stroke weather,
            disoriented/disorientated in/by the fog/mist/dark/woods/forest, nearly/almost fainted when i saw,
            skipped a beat when i saw, breathe for/from laughing, couldn't/couldnt breathe for/from laughing,
            breath/breathless just looking/thinking, out of breath just looking/thinking, banging my head against,
            hit my head torch/lamp, delirious with joy/happiness, swelling with pride, got chills when,
            pride is/was? hurt, hurt my pride, hurts/hurt from smiling/laughing/grinning, nearly/almost puked/vomited,
            nearly/almost threw up, burning up out there, called in sick to, ankle breaking/deep, chest out,
            saturday night fever, embrace the pain, hurt in all the right, good hurt, blackout in
        """,
        Cue.LINK: """
            a, an, the, any, some, of, in, on, at, it, its, s, m, ve, is, are, was, were, am, be, been, being, has,
            have, had, having, get, gets, got, getting, feel, feels, felt, feeling, do, does, did, more, much, real,
            really, very, even, all, too, now, today, yesterday, tonight, anymore, whatsoever, further,
            sign/signs/hint/trace, symptom/symptoms, notice/noticed, left, right, both, bit, little, slight/slightly,
            mild, quite, pretty, finally, completely/totally/fully, this morning/week/time, last night/week, for,
            after, so far, thankfully, monday/tuesday/wednesday/thursday/friday/saturday/sunday, not sure if,
            wonder/wondering/know/see if, as/even if, front/ahead of me, next to me, beside me
        """,
        Cue.AND: "and, &, plus, then, also, n",
        Cue.OR: "or, nor",
        Cue.BUT: """
            but, though/tho/although, however, except, until, so, because/cos/cuz, just, only, apart from, other than,
            yet, while
        """,
        Cue.CLOTHING: "vest/bra/shirt/jacket/singlet/wetsuit/backpack/pack/shorts/tights/strap/shoes/shoe/socks/laces",
    },
)
