"""Made-up comments on a made-up railway, for paper.ipynb.

Four effects are planted in them, as changes to a theme's chance, so that an analysis can be checked against them:

- Delays come up 15 points more on the Coast line.
- Commuters speak of crowding 15 points more. Most ride the City line, which therefore only seems more crowded.
- The app gains 15 points over the three years, and the wifi loses as many.

The survey paused from July to September 2023.
"""

import random
from datetime import date, timedelta

import pandas as pd

# For each theme: what a sentence is about, what it says of that, and how it ends.
THEMES = {
    "delays": (
        "the delay|another long delay|the late departure|a signal failure|the cancelled service|the late arrival",
        "cost me forty minutes|left us waiting an hour|ruined my connection|meant a long wait|added twenty minutes",
        "behind the timetable|after an earlier delay|outside the junction|because of engineering works|running late",
    ),
    "crowding": (
        "the crowded carriage|the packed aisle|the rush hour crowd|a short crowded carriage|the crush|overcrowding",
        "left no free seats|kept people standing|squeezed passengers together|had us standing|took every seat",
        "by the doors|shoulder to shoulder|with no room to breathe|in the packed corridor|without a seat",
    ),
    "fares": (
        "the fare|the ticket price|my season ticket|the return fare|the peak price|the new fare",
        "is too expensive|has risen sharply|is poor value|eats my budget|is dearer than driving",
        "even with a railcard|for the money|without a discount|since the price rise|compared with the cheap coach",
    ),
    "app": (
        "the app|the booking app|the new app|my online account|the mobile app|the website",
        "crashed at checkout|forgot my password|froze on the login screen|lost my booking|showed an error",
        "after the update|on my phone|instead of the barcode|during payment|when I tapped download",
    ),
    "wifi": (
        "the wifi|the onboard wifi|the internet|the wireless network|the free wifi|the hotspot",
        "kept dropping|was too slow for email|disconnected my laptop|could not stream video|had no bandwidth",
        "in every tunnel|during a video call|despite full reception|while browsing|however often I reconnected",
    ),
    "cleaning": (
        "the toilet|the dirty floor|the sticky table|the overflowing bin|the dirty toilet|the washbasin",
        "smelled awful|needed cleaning|was covered in litter|looked filthy|had not been cleaned",
        "with rubbish everywhere|and had no soap|under old coffee stains|with crumbs and wrappers|and was a mess",
    ),
    "parking": (
        "the car park|the parking|the bike rack|the station car park|the cycle shed|the parking garage",
        "had no spaces|was full of vans|felt unsafe|is badly lit|was locked",
        "so I parked on the street|and a bike was stolen|behind a broken barrier|for cars and bikes|after dark",
    ),
    "staff": (
        "the conductor|a friendly guard|the station staff|a kind attendant|the crew|the helpful staff",
        "helped with my luggage|answered politely|gave good advice|looked after my mother|fetched the ramp",
        "with a smile|and deserves thanks|with great patience|which was lovely|and stayed cheerful",
    ),
}
OPENINGS = ["", "", "", "Today ", "Once again ", "Honestly, ", "Last week ", "On Monday ", "This time ", "Yesterday "]
COMMUTERS = {"City": 0.8, "Coast": 0.3, "Valley": 0.3}
FIRST_DAY, DAYS = date(2022, 1, 1), 1096


def chances(line: str, traveller: str, elapsed: float) -> dict[str, float]:
    """`elapsed` runs from 0 to 1. What the planted themes leave is split among the others."""
    planted = {
        "delays": 0.12 + 0.15 * (line == "Coast"),
        "crowding": 0.07 + 0.15 * (traveller == "Commuter"),
        "app": 0.04 + 0.15 * elapsed,
        "wifi": 0.19 - 0.15 * elapsed,
    }
    return dict.fromkeys(THEMES, (1 - sum(planted.values())) / (len(THEMES) - len(planted))) | planted


def feedback(count: int = 3000) -> pd.DataFrame:
    draw = random.Random(1)
    days = [FIRST_DAY + timedelta(number) for number in range(DAYS)]
    open_days = [day for day in days if not date(2023, 7, 1) <= day <= date(2023, 9, 30)]
    rows = []
    for number, day in enumerate(sorted(draw.choices(open_days, k=count)), 1):
        line = draw.choice(list(COMMUTERS))
        traveller = "Commuter" if draw.random() < COMMUTERS[line] else "Leisure"
        weights = chances(line, traveller, (day - FIRST_DAY).days / DAYS)
        main, aside = draw.choices(list(weights), list(weights.values()), k=2)
        sentences = [
            draw.choice(OPENINGS) + " ".join(draw.choice(part.split("|")) for part in THEMES[theme])
            for theme in [main] * draw.randint(2, 4) + [aside] * draw.randint(0, 1)
        ]
        comment = " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)
        rows.append((f"R{number:04}", day, line, traveller, comment))
    return pd.DataFrame(rows, columns=["Response", "Date", "Line", "Traveller", "Comment"])
