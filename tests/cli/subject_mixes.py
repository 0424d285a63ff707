"""Batches of short texts, with a chosen number on each old or new subject."""

import random

OLD = {
    "space": "rocket orbit launch satellite planet astronaut moon telescope",
    "food": "bread butter cheese oven recipe flour garlic soup",
    "law": "court judge trial jury appeal verdict lawyer witness",
    "music": "guitar piano melody concert drum violin singer chorus",
    "sport": "хоккей матч тренер команда сезон вратарь турнир шайба",
    "cars": "engine wheel brake clutch diesel garage tyre bumper",
}
# Each shares two words with an old subject, whose topic it falls into.
NEW = {
    "garden": "tulip compost seedling shovel hedge orchard garlic soup",
    "chess": "шахматы ферзь пешка гроссмейстер дебют ладья турнир матч",
}
COMMON = "people report week city number group place question"


def texts(mix, seed, **fields):
    generator = random.Random(seed)
    for number, subject in enumerate(generator.sample(list(mix), sum(mix.values()), counts=mix.values())):
        words = generator.choices((OLD | NEW)[subject].split(), k=8) + generator.choices(COMMON.split(), k=2)
        yield {"id": f"{subject}-{seed}-{number}", "text": " ".join(generator.sample(words, len(words))), **fields}


def even(count, **others):
    return dict.fromkeys(OLD, count) | others
