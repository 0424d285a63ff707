"""ITAR and TopicBank against single models, beside the published figures; and what `improve` does to the default."""

import csv
import gzip
import json
import shutil
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from commands import parser_of, run_json
from peers.task import Task

ROUNDS = 20
SPARSE = ["--model", "artm", "--background", "1"]
for spec in ("0.05 SmoothPhi #background", "0.05 SmoothTheta #background", "0.05 SparsePhi", "0.05 SparseTheta"):
    SPARSE += ["--regularizer", spec]
# The pool. "sparse" is the base model of ITAR.
SINGLE = {
    "plsa": ["--model", "plsa"],
    "sparse": SPARSE,
    "artm": ["--model", "artm"],
    "tless": ["--model", "tless"],
    "lda": ["--model", "lda"],
}
ENCODERS = {"postnauka": "paraphrase-multilingual-MiniLM-L12-v2", "20ng": "all-MiniLM-L6-v2"}
# Perplexity / 1000, coherence, good %, diversity: Alekseev's thesis (2024) and the authors' result files.
PUBLISHED = {
    ("postnauka", 20): {
        "plsa": "2.99, 0.74, 20, 0.60",
        "artm": "3.15, 0.79, 40, 0.61",
        "tless": "3.65, 0.75, 30, 0.75",
        "lda": "2.99, 0.73, 25, 0.58",
        "bertopic": "5.93, 1.16, 75, 0.67",
        "topicbank": "4.22, 0.98, 30, 0.60",
        "topicbank2": "4.12, 1.10, 70, 0.67",
        "itar": "3.79, 1.02, 90, 0.76",
        "itar2": "3.75, 1.00, 90, 0.74",
    },
    ("20ng", 20): {"fixing alone": "–, –, 65, –", "itar": "2.52, 1.82, 95, 0.75", "itar2": "2.54, 1.77, 95, 0.74"},
    ("20ng", 50): {"itar": "2.07, 2.10, 90, 0.79", "itar2": "2.05, 2.00, 92, 0.78"},
}


@dataclass
class Setting:
    binary: Path
    folder: Path
    corpus: str
    topics: int
    good: float = 0

    def __call__(self, *arguments: object) -> Any:
        return run_json(self.binary, *arguments)

    def fresh(self, name: str = "model", source: str = "empty") -> Path:
        shutil.rmtree(self.folder / name, ignore_errors=True)
        return Path(shutil.copytree(self.folder / source, self.folder / name))

    def train(self, options: list[str], seed: int) -> Path:
        self("train", self.fresh(), "--topics", self.topics, "--passes", 20, "--seed", seed, *options)
        return self.folder / "model"

    def coherences(self, workspace: Path) -> list[float]:
        topics = self("score", workspace, "--measure", "ppmi")["topics"]
        return [topic["scores"]["ppmi"] for topic in topics if topic["scores"]["ppmi"] is not None]

    def loaded(self, phi: Path) -> Path:
        self("import", phi, "-o", self.fresh("loaded"))
        return self.folder / "loaded"

    def row(self, name: str, workspace: Path) -> str:
        own = self("score", workspace, "--measure", "perplexity,ppmi,d_avg_js,nmi")["scores"]
        held = self("score", workspace, "--measure", "npmi,toplen", "--reference", self.folder / "test")["scores"]
        if name.startswith("default"):  # its own perplexity is of damped counts
            self("export", workspace, "-o", self.folder / "tables", "--force")
            plain = self.loaded(self.folder / "tables" / "phi.csv")
            own["perplexity"] = self("score", plain, "--measure", "perplexity")["scores"]["perplexity"]
        good = sum(value >= self.good for value in self.coherences(workspace)) / self.topics
        nmi = "–" if own["nmi"] is None else f"{own['nmi']:.3f}"
        published = PUBLISHED[self.corpus, self.topics].get(name, "")
        return (
            f"| {name} | {own['perplexity'] / 1000:.2f} | {own['ppmi']:.2f} | {100 * good:.0f} | {own['d_avg_js']:.2f} "
            f"| {held['npmi']:.3f} | {held['toplen']:.2f} | {nmi} | {published} |"
        )


def prepare(setting: Setting, data: Path) -> None:
    """20 Newsgroups has its own test part; otherwise every fifth document is held out."""
    setting.folder.mkdir(parents=True, exist_ok=True)
    with gzip.open(data / f"{setting.corpus}.jsonl.gz", "rt", encoding="utf-8") as source:
        lines = source.readlines()
    splits = [json.loads(line).get("split", "test" if n % 5 == 4 else "train") for n, line in enumerate(lines)]
    for part, workspace in (("train", "empty"), ("test", "test")):
        with gzip.open(setting.folder / f"{part}.jsonl.gz", "wt", encoding="utf-8", compresslevel=1) as target:
            target.writelines(line for line, split in zip(lines, splits, strict=True) if split == part)
        shutil.rmtree(setting.folder / workspace, ignore_errors=True)
        setting("import", setting.folder / f"{part}.jsonl.gz", "-o", setting.folder / workspace, "--no-phrases")


def bertopic(setting: Setting) -> Path:
    from peers import bertopic_minilm

    out = setting.folder / "bertopic"
    setting("export", setting.folder / "empty", "-o", out, "--format", "vw", "--force")
    lines = [line.split() for line in (out / "corpus.vw").read_text(encoding="utf-8").splitlines()]
    tokens = "".join(" ".join(word for word in line if word[0] != "|") + "\n" for line in lines)
    (out / "tokens.txt").write_text(tokens, encoding="utf-8")
    task = Task(setting.folder / "train.jsonl.gz", out / "tokens.txt", setting.topics - 1, 1, out)
    bertopic_minilm.train(task, ENCODERS[setting.corpus])
    with (out / "phi.csv").open(encoding="utf-8") as file:
        print(f"BERTopic made {len(next(csv.reader(file))) - 1} topics", file=sys.stderr)
    return setting.loaded(out / "phi.csv")


def rows(setting: Setting, restarts: int, with_bertopic: bool) -> Iterator[str]:
    pool = {
        name: [setting.coherences(setting.train(options, seed)) for seed in range(restarts)]
        for name, options in SINGLE.items()
    }
    bad, setting.good = np.percentile([score for runs in pool.values() for run in runs for score in run], [20, 80])
    yield f"\n{setting.corpus}, {setting.topics} topics: good from {setting.good:.3f}, bad up to {bad:.3f}\n"
    yield "| Model | PPL/1000 | Coh | Good % | Div | Held-out NPMI | Held-out TopLen | NMI | Published |"
    yield "|---|---|---|---|---|---|---|---|---|"
    for name, runs in pool.items():
        ranks = [(sum(score >= setting.good for score in run), np.mean(run)) for run in runs]
        yield setting.row(name, setting.train(SINGLE[name], ranks.index(max(ranks))))
    if with_bertopic:
        yield setting.row("bertopic", bertopic(setting))
    for name, options, rule in (
        ("topicbank", SINGLE["plsa"], ["--good", "90%", "--per-model"]),
        ("topicbank2", SPARSE, ["--good", setting.good]),
    ):
        workspace = setting.fresh()
        setting("bank", workspace, "--models", ROUNDS, "--topics", setting.topics, "--passes", 20, *options, *rule)
        setting("bank", workspace, "--use", "--keep", "--model", "plsa", "--background", 1, "--passes", 20)
        yield setting.row(name, workspace)
    thresholds = ["--auto", "--good", setting.good, "--bad", bad, "--unguarded"]
    for name, method in (("fixing alone", "fix"), ("itar", "itar"), ("itar2", "itar2")):
        workspace = setting.train(SPARSE, 0)
        done = setting("improve", workspace, "--rounds", ROUNDS - 1, "--method", method, *thresholds)
        print(name, "good by round:", *(entry["good"] for entry in done["rounds"]), file=sys.stderr)
        yield setting.row(name, workspace)
    setting("train", setting.fresh("default"), "--topics", setting.topics)
    yield setting.row("default", setting.folder / "default")
    for options in ([], ["--rounds", str(ROUNDS)]):
        setting("improve", setting.fresh(source="default"), "--auto", *options)
        yield setting.row(" ".join(["default, `improve --auto", *options]) + "`", setting.folder / "model")


def time_a_round(binary: Path, corpus: Path, folder: Path) -> str:
    from peers import bigartm_plsa

    shutil.rmtree(folder, ignore_errors=True)
    run_json(binary, "build", corpus, "-o", folder / "model", "--topics", 50)
    run_json(binary, "export", folder / "model", "-o", folder, "--format", "vw")
    words_only = [line.split(" |phrases")[0] for line in (folder / "corpus.vw").read_text("utf-8").splitlines()]
    (folder / "corpus.vw").write_text("\n".join(words_only), "utf-8")
    run_json(binary, "mark", folder / "model", *(f"t{n}" for n in range(1, 11)), "good")
    run_json(binary, "mark", folder / "model", *(f"t{n}" for n in range(11, 21)), "bad")
    seconds = []
    for options in ([], ["--auto"], ["--auto"]):
        start = time.perf_counter()
        run_json(binary, "improve", folder / "model", *options)
        seconds.append(time.perf_counter() - start)
    batches = bigartm_plsa.read_batches(folder / "corpus.vw", folder / "batches")
    model = bigartm_plsa.new_model(batches, 50, 1)
    start = time.perf_counter()
    model.fit_offline(batches, num_collection_passes=5)
    return (
        f"\nA round: {seconds[0]:.1f} s; with --auto {seconds[2]:.1f} s, and {seconds[1]:.1f} s the first time. "
        f"Five BigARTM passes: {time.perf_counter() - start:.1f} s"
    )


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("--restarts", type=int, default=20)
    parser.add_argument("--no-bertopic", action="store_true")
    args = parser.parse_args()
    for corpus, topics in PUBLISHED:
        setting = Setting(args.binary, args.work / corpus, corpus, topics)
        prepare(setting, args.data)
        for line in rows(setting, args.restarts, not args.no_bertopic):
            print(line, flush=True)
    print(time_a_round(args.binary, args.data / "20ng.jsonl.gz", args.work / "timing"))


if __name__ == "__main__":
    main()
