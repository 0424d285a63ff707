"""One training job of the quality benchmark, and the tables that it must leave."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

THREADS = 2


@dataclass(frozen=True)
class Task:
    corpus: Path  # the raw JSON Lines, for tools that read text
    tokens: Path  # lines of "id token token ..."
    topics: int
    seed: int
    out: Path

    def read(self) -> tuple[list[str], list[list[str]]]:
        rows = [line.split() for line in self.tokens.read_text(encoding="utf-8").splitlines()]
        return [row[0] for row in rows], [row[1:] for row in rows]

    def save(self, words: Sequence[str], phi: ArrayLike, ids: Sequence[str], theta: ArrayLike) -> None:
        """phi is words x topics and theta is documents x topics."""
        for name, key, index, values in (("phi", "token", words, phi), ("theta", "id", ids, theta)):
            table = pd.DataFrame(np.asarray(values), index=pd.Index(list(index), name=key))
            table.add_prefix("t").to_csv(self.out / f"{name}.csv")
