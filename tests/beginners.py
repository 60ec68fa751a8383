"""The answers of two sample beginners."""

CYCLIST = {
    "km": "7", "side": "right", "climate": "rainy", "bike": "a hybrid", "stood_months": "24", "bike_check": "not-yet",
    "fitness": "walks", "arrive": "08:30", "go_home": "17:30", "days": "3", "transit": "yes", "parking": "indoors",
    "shower": "no", "worry": "traffic",
}  # fmt: skip
ROUTES = [
    "Ring road: km=6 speed=70 lane=painted junctions=1 hills=2 surface=smooth lighting=all",
    "Canal: km=7.5 speed=30 lane=separated junctions=0 hills=3 surface=rough lighting=some",
]
SWIMMER = {
    "level": "new", "walk": "alone", "fear": "strong", "lifeguard": "yes", "can_stand": "yes", "sessions": "2",
    "minutes": "40", "goal": "length", "deep_water": "yes", "condition": "no", "goggles": "yes",
}  # fmt: skip


def options(answers, routes=()):
    return [
        *(f"--{name.replace('_', '-')}={text}" for name, text in answers.items()),
        *(f"--route={r}" for r in routes),
    ]
