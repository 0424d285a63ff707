"""Plants effects of confounded fields, and counts how often the intervals of `effects` and `shares` cover them."""

import json
import random
import shutil
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from commands import parser_of, run_json

# Each subject's share in the south at 45 years and mid-year; then its change for the north, for the west, for each
# year of age and over the year. Northerners are older and write later, so no field can be judged alone.
PLANTED = {
    "ba": (0.30, 0.10, 0.00, 0.000, 0.00),
    "do": (0.25, 0.00, -0.06, 0.003, 0.00),
    "fi": (0.20, -0.06, 0.04, -0.003, 0.10),
    "gu": (0.13, -0.05, 0.02, 0.000, -0.10),
    "ke": (0.10, 0.00, 0.00, 0.000, 0.00),
    "lo": (0.02, 0.01, 0.00, 0.000, 0.00),
}
RARE = "lo"
WORDS = {name: [name + "".join(end) for end in product("bdgkmnprtv", "aou", "kx")] for name in PLANTED}
DRAWS_IN_A_WORKSPACE = 10


@dataclass(frozen=True)
class Case:
    texts: int
    copies: tuple[int, ...] = (5,)  # drawn from these
    near: bool = False  # each copy has another last word
    passages: bool = False  # in place of copies


CASES = {
    "no copies": Case(1000, (1,)),
    "five-fold": Case(400),
    "near five-fold": Case(400, near=True),
    "uneven": Case(400, (1,) * 16 + (2, 5, 10, 50)),
    "passages": Case(200, passages=True),
    "few": Case(40),
}


def draw_records(case: Case, draw: int) -> Iterator[dict[str, Any]]:
    """Copies share their fields but for `lot`, which has no effect."""
    generator = random.Random(draw)
    for number in range(case.texts):
        region = generator.choices(["south", "north", "west"], [5, 3, 2])[0]
        north = region == "north"
        age, day = generator.randint(20, 55) + 15 * north, generator.randrange(265) + 100 * north
        fields = (1, north, region == "west", age - 45, day / 365 - 0.5)
        shares = [sum(x * y for x, y in zip(fields, row, strict=True)) for row in PLANTED.values()]
        subjects = generator.choices(list(PLANTED), shares, k=generator.choice([1, 2]))
        copies = generator.choice(case.copies)
        words = [generator.choice(WORDS[generator.choice(subjects)]) for _ in range(30 * copies**case.passages)]
        for copy in range(1 if case.passages else copies):
            if case.near:
                words[-1] = generator.choice(WORDS[generator.choice(subjects)])
            yield {
                "id": f"{draw}-{number}-{copy}",
                "text": " ".join(words),
                "date": str(date(2023, 1, 1) + timedelta(day)),
                "draw": draw,
                "region": region,
                "age": age,
                "lot": generator.choice("ab"),
                "batch": "pqrs"[number % 4],
            }


def planted_effect(row: dict[str, Any], subject: str) -> float:
    _, north, west, age, time = PLANTED[subject]
    if row["kind"] == "date":
        return time * (date.fromisoformat(row["value"]) - date.fromisoformat(row["reference"])).days / 365
    return age if row["field"] == "age" else {"north": north, "west": west}.get(row["value"], 0.0)


def planted_share(subject: str) -> float:
    """Over all the fields."""
    means = (1, 0.3, 0.2, 37.5 + 15 * 0.3 - 45, (132 + 100 * 0.3) / 365 - 0.5)
    return float(np.dot(means, PLANTED[subject]))


def compare_with_statsmodels(
    binary: Path, workspace: Path, records: list[dict[str, Any]], rows: list[dict[str, Any]], has_clusters: bool
) -> tuple[float, list[float]]:
    """The largest gap between the effects, and the ratios of the standard errors. The records are one draw's."""
    run_json(binary, "export", workspace, "-o", workspace.with_name("tables"), "--force")
    topics = sorted({row["topic"] for row in rows})
    theta = pd.read_csv(workspace.with_name("tables") / "theta.csv", index_col=0)[topics]
    theta = theta.div(theta.sum(axis=1), axis=0).assign(whole=theta.index.str.partition("#").get_level_values(0))
    table = theta.join(pd.DataFrame(records).set_index("id"), on="whole", how="inner").dropna()
    days = pd.to_datetime(table["date"])
    table["date"] = (days - days.min()) / (days.max() - days.min())
    texts = pd.factorize(table["whole"].str.rpartition("-")[0])[0]
    options = {"cov_type": "cluster", "cov_kwds": {"groups": texts}} if has_clusters else {"cov_type": "HC2"}
    table["region"] = pd.Categorical(table["region"], ["south", "north", "west"])
    fits = {topic: smf.ols(f"{topic} ~ region + age + date + lot", table).fit(**options) for topic in topics}
    gaps, ratios = [], []
    for row in rows:
        term = f"{row['field']}[T.{row['value']}]" if row["kind"] == "value" else row["field"]
        gaps.append(abs(row["effect"] - fits[row["topic"]].params[term]))
        ratios.append(row["error"] / fits[row["topic"]].bse[term])
    return max(gaps), ratios


def measure_case(binary: Path, work: Path, case: Case, draws: int) -> dict[str, str]:
    seen: dict[str, list[bool]] = defaultdict(list)
    workspace, source = work / "workspace", work / "records.jsonl"
    seeds = [f"--seed-words={name}: {', '.join(words[:10])}" for name, words in WORDS.items()]
    for first in range(0, draws, DRAWS_IN_A_WORKSPACE):
        batch = {draw: list(draw_records(case, draw)) for draw in range(first, first + DRAWS_IN_A_WORKSPACE)}
        source.write_text("".join(json.dumps(record) + "\n" for records in batch.values() for record in records))
        shutil.rmtree(workspace, ignore_errors=True)
        options = ["--topics", len(PLANTED), *seeds, "--no-phrases", "--language", "english"]
        run_json(binary, "build", source, "-o", workspace, *options, *["--split", 30] * case.passages)
        topics = run_json(binary, "topics", workspace)["topics"][: len(PLANTED)]
        subjects = {topic["id"]: topic["words"][0]["word"][:2] for topic in topics}
        if set(subjects.values()) != set(PLANTED):
            raise RuntimeError(f"the model missed a subject: {subjects}")
        for draw in batch:
            where = ["--where", f"draw={draw}"]
            fields = ["--by", "region", "age", "date", "lot", "--reference", "region=south", "--reference", "lot=a"]
            rows = run_json(binary, "effects", workspace, *fields, *where)["rows"]
            for row in rows:
                truth = planted_effect(row, subjects[row["topic"]])
                covers = row["low"] <= truth <= row["high"]
                seen["effects covered"].append(covers)
                if subjects[row["topic"]] == RARE:
                    seen["of the rare topic"].append(covers)
                if truth == 0:
                    seen["null effects marked"].append(row["differs"])
            cells = run_json(binary, "shares", workspace, "--by", "batch", *where)["rows"]
            seen["shares covered"] += [c["low"] <= planted_share(subjects[c["topic"]]) <= c["high"] for c in cells]
            seen["null tables of shares marked"].append(any(cell["differs"] for cell in cells))
    gap, ratios = compare_with_statsmodels(binary, workspace, batch[draw], rows, case.copies != (1,))
    figures = {name: f"{np.mean(values):.1%}" for name, values in seen.items()}
    return figures | {"gap to statsmodels": f"{gap:.0e}", "error over its": f"{min(ratios):.3f}-{max(ratios):.3f}"}


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--work")
    parser.add_argument("--draws", type=int, default=200, help="corpora of each case, in tens")
    parser.add_argument("cases", nargs="*", default=list(CASES))
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    for name in arguments.cases:
        figures = measure_case(arguments.binary, arguments.work, CASES[name], arguments.draws)
        print(f"{name}:", ", ".join(f"{key} {value}" for key, value in figures.items()), flush=True)


if __name__ == "__main__":
    main()
