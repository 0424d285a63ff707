"""1,000 topics of all the real corpora together: how soon we reach the held-out perplexity of tomotopy's sampler."""

import json
import shutil
import time
from collections import Counter
from pathlib import Path

import numpy as np
import tomotopy
from commands import measure, parser_of, run_json
from numpy.typing import NDArray
from peers.task import THREADS
from records import read_records, text_of

TOPICS = 1_000
HELD_OUT = 3_000  # documents
PRIORS = (1, 5, 25)  # tokens, spread evenly over θ; each model is judged at its best
CHECKS = (25, 50, 100, 200, 300, 500, 1_000)  # iterations
OUR_RUNS = {"default": (), "undamped": ("--no-damp-counts",)}


def shared_tokens(binary: Path, data: Path, work: Path) -> list[list[str]]:
    """The words that our import keeps, of each document that has any, in a random order of both."""
    texts, workspace = work / "all.jsonl", work / "texts"
    files = [*data.glob("*.jsonl.gz"), *data.glob("short/*.jsonl.gz"), *data.glob("*/docs.jsonl.gz")]
    with texts.open("w", encoding="utf-8") as out:
        for path in sorted(files):
            out.writelines(json.dumps({"text": text_of(record)}) + "\n" for record in read_records(path))
    run_json(binary, "import", texts, "-o", workspace, "--force", "--no-phrases", "--min-df", 5)
    run_json(binary, "export", workspace, "-o", work / "bags", "--format", "vw", "--force")
    generator, documents = np.random.default_rng(1), []
    for line in next((work / "bags").glob("*.vw*")).read_text(encoding="utf-8").splitlines():
        cells = [cell.partition(":") for cell in line.split()[1:] if not cell.startswith("|")]
        if words := [word for word, _, count in cells for _ in range(int(count or 1))]:
            documents.append([words[i] for i in generator.permutation(len(words))])
    return [documents[i] for i in generator.permutation(len(documents))]


def completion_perplexity(rows: dict[str, NDArray[np.float32]], unseen: list[list[str]]) -> float:
    """θ is fitted to every other token of a document, and the rest are scored."""
    losses, tokens = np.zeros(len(PRIORS)), 0
    priors = np.array(PRIORS, dtype=np.float32)
    for words in unseen:
        seen, scored = Counter(words[::2]), words[1::2]
        if not scored:
            continue
        phi, counts = np.array([rows[word] for word in seen]), np.array([*seen.values()], dtype=np.float32)[:, None]
        theta = np.full((phi.shape[1], len(PRIORS)), 1 / phi.shape[1], dtype=np.float32)
        for _ in range(20):
            theta = theta * (phi.T @ (counts / (phi @ theta))) + priors / phi.shape[1]
            theta /= theta.sum(axis=0)
        losses -= np.log(np.array([rows[word] for word in scored]) @ theta).sum(axis=0)
        tokens += len(scored)
    return float(np.exp(losses.min() / tokens))


def run_ours(binary: Path, work: Path, unseen: list[list[str]]) -> None:
    wanted, workspace = {word for words in unseen for word in words}, work / "model"
    for name, options in OUR_RUNS.items():
        shutil.rmtree(workspace, ignore_errors=True)
        training = ("--topics", TOPICS, "--min-df", 1, "--max-df", "100%", "--threads", THREADS, *options)
        seconds, _ = measure(binary, "build", work / "seen.vw", "-o", workspace, *training)
        run_json(binary, "export", workspace, "-o", work / "tables", "--force")
        with (work / "tables/phi.csv").open(encoding="utf-8") as table:
            lines = (line.split(",", 2) for line in table)
            rows = {word: np.array(phi.split(","), dtype=np.float32) for _, word, phi in lines if word in wanted}
        print(f"| Topicsmith, {name} | {seconds:.1f} | {completion_perplexity(rows, unseen):.0f} |", flush=True)


def run_tomotopy(seen: list[list[str]], unseen: list[list[str]], iterations: int) -> None:
    start, done = time.perf_counter(), 0
    model = tomotopy.LDAModel(k=TOPICS, seed=1)
    for words in seen:
        model.add_doc(words)
    seconds = time.perf_counter() - start
    for check in [*(check for check in CHECKS if check < iterations), iterations]:
        start = time.perf_counter()
        model.train(check - done, workers=THREADS)
        seconds, done = seconds + time.perf_counter() - start, check
        phi = np.array([model.get_topic_word_dist(topic) for topic in range(TOPICS)], dtype=np.float32).T.copy()
        perplexity = completion_perplexity(dict(zip(model.used_vocabs, phi, strict=True)), unseen)
        print(f"| tomotopy, {check:,} iterations | {seconds:.1f} | {perplexity:.0f} |", flush=True)


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data", "--work")
    parser.add_argument("--iterations", type=int, default=50, help="tomotopy's; 0 leaves it out")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    documents = shared_tokens(args.binary, args.data, args.work)
    numbers: dict[str, str] = {}  # names that no format needs to escape
    seen = [[numbers.setdefault(word, f"w{len(numbers)}") for word in words] for words in documents[HELD_OUT:]]
    unseen = [[numbers[word] for word in words if word in numbers] for words in documents[:HELD_OUT]]
    (args.work / "seen.vw").write_text("".join(f"d{d} |text {' '.join(words)}\n" for d, words in enumerate(seen)))
    print(f"{len(seen):,} documents, {sum(map(len, seen)):,} tokens, {len(numbers):,} terms")
    print("| Tool | Seconds | Held-out perplexity |\n|---|---|---|")
    run_ours(args.binary, args.work, unseen)
    if args.iterations > 0:
        run_tomotopy(seen, unseen, args.iterations)


if __name__ == "__main__":
    main()
