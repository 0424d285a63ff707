"""Every view of a workspace whose topics are t1, t2, ... and which has a document food1."""

VIEWS = [
    "topics",
    "topic/t1",
    "map",
    "search",
    "search?q=soup",
    "document/food1",
    "review",
    *(f"results?figure={name}" for name in ("tree", "words", "topics", "documents", "groups")),
    "data",
    *(f"models/{name}" for name in ("history", "training", "compare", "bank", "spectrum")),
    "assess",
]
