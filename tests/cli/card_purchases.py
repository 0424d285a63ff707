"""A bank's table of purchases, with four planted ways of spending."""

import random

TYPES = {
    "travel": {"4511": 400, "7011": 150, "5309": 40},
    "repair": {"5211": 90, "5231": 35, "5251": 12},
    "pets": {"0742": 60, "5995": 25, "0780": 30},
    "nights": {"5813": 30, "4121": 15, "7832": 12},
}


def card_rows(clients=120, first=0):
    """Everyone buys groceries, and client n mostly spends in way n % 4. Nights out are on Saturdays."""
    generator = random.Random(first)
    rows = []
    for client in range(first, first + clients):
        for _ in range(30):
            kind = list(TYPES)[client % 4] if generator.random() < 0.9 else generator.choice(list(TYPES))
            code, price = generator.choice([*TYPES[kind].items(), ("5411", 20)])
            day = 7 * generator.randrange(4) + (2 if kind == "nights" else generator.randrange(4, 8))
            rows.append([str(client), code, round(price * generator.lognormvariate(0, 0.7), 2), f"2024-03-{day:02}"])
    generator.shuffle(rows)
    return rows
