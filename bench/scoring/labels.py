"""Agreement of a model's topics with a corpus's own labels."""

from pathlib import Path
from typing import Any

import pandas as pd
from records import read_records
from sklearn.metrics import normalized_mutual_info_score


def subjects_of(table: Any) -> Any:
    """The columns of phi.csv or theta.csv, less the background's."""
    return table.filter(regex="^(?!bg)")


def label_nmi(labels: Any, theta: Any) -> float:
    """Every labelled document counts with its largest subject topic, so leaving one without a topic gains nothing."""
    known = labels.dropna()
    return float(normalized_mutual_info_score(known.astype(str), subjects_of(theta).loc[known.index].idxmax(axis=1)))


def corpus_nmi(corpus: Path, tables: Path) -> float:
    """`tables` holds a theta.csv in the corpus's order."""
    labels = pd.Series([record.get("label") for record in read_records(corpus)])
    return label_nmi(labels, pd.read_csv(tables / "theta.csv", index_col="id").set_axis(labels.index))
