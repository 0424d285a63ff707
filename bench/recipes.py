"""Runs each shipped recipe, and shows the scores that it selects on beside those of a model without regularisers."""

import tempfile
import time
from pathlib import Path

from commands import parser_of, run_json

RECIPES = {
    "baseline": ("bbc.jsonl.gz", []),
    "exploratory-search": ("bbc.jsonl.gz", []),
    "multimodal-search": ("cacm/docs.jsonl.gz", ["--modality", "tags"]),
    "intra-text": ("postnauka.jsonl.gz", ["--no-phrases"]),
}
PLAIN = '[model]\nmodel = "plsa"\nstart = "spectral"\nbackground = 1\ndamp_counts = true\n[[stages]]\npasses = {}\n'


def main() -> None:
    parser = parser_of(__doc__, "--binary", "--data")
    args = parser.parse_args()
    print("| Recipe | Corpus | Trials | Seconds | Plain → tuned, after as many passes |\n|---|---|---|---|---|")
    for recipe, (corpus, options) in RECIPES.items():
        with tempfile.TemporaryDirectory() as name:
            workspace, plain = Path(name) / "workspace", Path(name) / "plain.toml"
            run_json(args.binary, "import", args.data / corpus, "-o", workspace, *options)
            start = time.perf_counter()
            trials = run_json(args.binary, "tune", workspace, "--recipe", recipe)["trials"]
            seconds = time.perf_counter() - start
            plain.write_text(PLAIN.format(run_json(args.binary, "info", workspace)["model"]["settings"]["passes"]))
            run_json(args.binary, "tune", workspace, "--recipe", plain)
            names = ",".join(sorted({measure for trial in trials for measure in trial["scores"]}))
            tuned, base = (
                run_json(args.binary, "score", workspace, "--of", v, "--measure", names)["scores"] for v in (1, 2)
            )
            changes = "; ".join(f"{measure} {base[measure]:.4g} → {value:.4g}" for measure, value in tuned.items())
            print(f"| {recipe} | {corpus} | {len(trials)} | {seconds:.0f} | {changes} |", flush=True)


if __name__ == "__main__":
    main()
