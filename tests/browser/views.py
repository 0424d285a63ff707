"""Every view of a workspace whose topics are t1, t2, ... and which has a document food1."""

VIEWS = [
    "topics",
    "topics?sort=size",
    "topic/t1",
    "map",
    "map?q=soup&colour=date&doc=food1",
    "search",
    "search?q=soup",
    "document/food1",
    "corrections",
    "review",
    "results",
    *(f"results/figures?figure={name}" for name in ("tree", "words", "topics", "documents", "time", "groups")),
    "results/effects",
    "results/method",
    "data",
    "result/999",
    "models",
    *(f"models/{name}" for name in ("train", "count", "history", "compare", "bank", "details?level=1")),
    "assess",
    *(f"assess/{step}?assessor=Ann" for step in ("find", "judge", "results")),
]
