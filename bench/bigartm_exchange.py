"""Checks against the real BigARTM that its files mean the same here, and that it reads ours."""

import argparse
import gzip
import sys
import tempfile
from pathlib import Path
from typing import Any

import artm
import pandas as pd
from commands import run, run_json
from peers.bigartm_plsa import read_batches

TOLERANCE = 1e-4


def read_table(path: Path, index: str, separator: str = ",") -> Any:
    return pd.read_csv(path, sep=separator, dtype={index: str}, keep_default_na=False).set_index(index)


def largest_gap(ours: Any, model: Any, batches: Any) -> float:
    theirs = model.transform(batches).T
    theirs.index = theirs.index.map(str)
    assert len(theirs) == len(ours)
    return float((ours.loc[theirs.index, theirs.columns] - theirs).abs().max().max())


def their_models(binary: Path, tokens: Path, folder: Path) -> dict[str, float]:
    batches = read_batches(tokens, folder / "batches")
    weights = {"text": 1.0, "ngramms": 3.0}
    model = artm.ARTM(
        num_topics=20,
        class_ids=weights,
        num_document_passes=7,
        dictionary=batches.dictionary,
        theta_columns_naming="title",
        regularizers=[artm.SmoothSparsePhiRegularizer(name="sparse", tau=-0.05)],
    )
    model.fit_offline(batches, num_collection_passes=15)
    model.dump_artm_model(str(folder / "dump"))
    model.save(str(folder / "saved.model"))
    model.get_phi().to_csv(folder / "phi.csv")
    batches.dictionary.save(str(folder / "saved.dict"))

    def gap(*arguments: object) -> float:
        run(binary, "build", *arguments, "-o", folder / "loaded", "--force")
        run(binary, "export", folder / "loaded", "-o", folder / "tables", "--force")
        return largest_gap(read_table(folder / "tables" / "theta.csv", "id"), model, batches)

    unsaved = ["--doc-passes", 7, *(f"--modality={name}:{weight}" for name, weight in weights.items())]
    gaps = {
        "its dump folder, on the same text": gap(tokens, folder / "dump"),
        "its dump folder, on its batches and dictionary": gap(
            folder / "batches", folder / "saved.dict", folder / "dump"
        ),
        "its saved model": gap(tokens, folder / "saved.model", *unsaved),
        "its Φ as CSV": gap(tokens, "--load-model", folder / "phi.csv", *unsaved),
    }
    model.regularizers.add(artm.SmoothSparseThetaRegularizer(name="theta", tau=-0.5))
    model.dump_artm_model(str(folder / "sparse"))
    gaps["its dump folder with Θ sparsing"] = gap(tokens, folder / "sparse", "--regularizer=-0.5 SmoothTheta absolute")
    return gaps


def our_exports(binary: Path, prose: Path, folder: Path) -> dict[str, float]:
    workspace, out = folder / "ours", folder / "exports"
    info = run_json(binary, "build", prose, "-o", workspace, "--model=plsa", "--topics=20", "--passes=15")
    for kind in ("vw", "uci", "bigartm"):
        run(binary, "export", workspace, "-o", out, "--format", kind)
    model = artm.ARTM(num_topics=20, num_document_passes=10, theta_columns_naming="title")
    model.load(str(out / "p_wt.bin"))
    predictions = read_table(out / "predictions.csv", "title", ";")
    numbered = predictions.set_index((predictions["id"] + 1).map(str))
    readers = {
        "Vowpal Wabbit": (read_batches(out / "corpus.vw", folder / "vw"), predictions),
        "UCI": (
            artm.BatchVectorizer(
                data_path=str(out), data_format="bow_uci", collection_name="corpus", target_folder=str(folder / "uci")
            ),
            numbered,
        ),
    }
    gaps = {}
    for name, (batches, theta) in readers.items():
        dictionary = artm.Dictionary()
        dictionary.gather(batches.data_path)
        entries = dictionary._master.get_dictionary(dictionary.name)
        assert len(entries.token) == sum(modality["vocabulary"] for modality in info["modalities"])
        assert sum(entries.token_tf) == sum(modality["tokens"] for modality in info["modalities"])
        gaps[f"our model and {name} export, read by BigARTM"] = largest_gap(theta, model, batches)
    return gaps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--tokens", type=Path, required=True, help="gzip Vowpal Wabbit text with text and ngramms")
    parser.add_argument("--prose", type=Path, required=True)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        tokens = Path(name) / "tokens.vw"
        tokens.write_bytes(gzip.decompress(args.tokens.read_bytes()))
        gaps = their_models(args.binary, tokens, Path(name)) | our_exports(args.binary, args.prose, Path(name))
    for case, gap in gaps.items():
        print(f"{gap:.1e}  largest gap in θ: {case}")
    sys.exit(max(gaps.values()) > TOLERANCE)


if __name__ == "__main__":
    main()
