"""The library's reports as data frames, some of which draw themselves in a notebook.

A function that a method returns through lends it its docstring.
"""

import contextlib
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

_SHOWN_ROWS = 200


def frame_of(rows: Sequence[Mapping[str, Any]], columns: str, report: Mapping[str, Any] | None = None) -> pd.DataFrame:
    """These columns are there even with no rows. The rest of the report goes into `attrs`."""
    frame = pd.DataFrame(list(rows), columns=columns.split())
    frame.attrs.update({key: value for key, value in (report or {}).items() if value is not rows})
    return frame


def html_table(rows: Iterable[Sequence[str]], total: int) -> str:
    cell = '<td style="text-align:left;vertical-align:top">{}</td>'
    body = "".join("<tr>" + "".join(map(cell.format, row)) + "</tr>" for row in rows)
    rest = f"<p>and {total - _SHOWN_ROWS} more</p>" if total > _SHOWN_ROWS else ""
    # The classes keep MathJax away from prices.
    return f'<div class="tex2jax_ignore mathjax_ignore"><table style="color:inherit">{body}</table>{rest}</div>'


def faint(text: str) -> str:
    return f'<span style="opacity:.65">{escape(text)}</span>'


def share_bar(share: float, largest: float) -> str:
    width = 60 * share / largest if largest > 0 else 0
    return f'<div style="width:{width:.0f}px;height:.4em;background:#0072b2"></div>{share:.1%}'


def topic_contents(topic: Any) -> str:
    if not topic.get("spending"):
        return escape(", ".join(topic["words"]))
    mixes = {"spending": topic["spending"], **topic["modalities"]}.items()
    return "<br>".join(
        faint(name) + escape("".join(f" · {key} {share:.0%}" for key, share in mix.items())) for name, mix in mixes
    )


class TopicFrame(pd.DataFrame):
    """A row for each topic, by id. What is derived from it is a plain data frame."""

    def _repr_html_(self) -> str | None:
        if not {"share", "size", "name", "words", "mark", "level"} <= set(self.columns):
            return None
        largest = max(self["share"][~self["background"]], default=0)
        rows = (
            (
                "&emsp;" * (row["level"] - 1) + escape(str(name)),
                faint("background") if row["background"] else share_bar(row["share"], largest),
                "" if row["background"] else faint(f"{row['size']:,}"),
                f"<b>{escape(row['name'])}</b> {faint(row['mark'])}<br>{topic_contents(row)}",
                faint(", ".join(row["parents"])),
            )
            for name, row in self.loc[sorted(self.index, key=self._place)[:_SHOWN_ROWS]].iterrows()
        )
        return html_table(rows, len(self))

    def _place(self, topic: str) -> list[tuple[bool, float, str]]:
        """Under its strongest parent, the largest first."""
        row: Any = self.loc[topic]
        above = self._place(row["parents"][0]) if row["parents"] and row["parents"][0] in self.index else []
        return [*above, (row["background"], -row["share"], topic)]


def _shared(hit: Any) -> str:
    return hit["reason"] if isinstance(hit.get("reason"), str) else ", ".join(hit["words"])


class HitFrame(pd.DataFrame):
    """A row for each hit, the best first. `attrs` has the query's `reading`, `topics` and `map`, and any `message`."""

    def _repr_html_(self) -> str | None:
        if not {"id", "title", "snippet", "words", "topics"} <= set(self.columns):
            return None
        rows = (
            (
                escape(row["id"])
                + (f", page {row['page']:.0f}" if pd.notna(row.get("page")) else "")
                + (faint(f" and {len(row['copies'])} the same") if row.get("copies") else ""),
                f"<b>{escape(row['title'])}</b> {escape(row['snippet'])}<br>"
                + faint(" · ".join([_shared(row), *(topic["name"] for topic in row["topics"])])),
            )
            for _, row in self.head(_SHOWN_ROWS).iterrows()
        )
        notes = filter(None, [self.attrs.get("reading", {}).get("text"), self.attrs.get("message")])
        return f"<p>{escape(' '.join(notes))}</p>" + html_table(rows, len(self))


def _mark_columns(topic: Mapping[str, Any]) -> dict[str, Any]:
    mark, seen = topic.get("mark") or {}, topic.get("seen") or {}
    verdict = mark.get("verdict", "none")
    return {"mark": "" if verdict == "none" else verdict, "note": mark.get("note", ""), "seen": seen.get("id", "")}


def _weights(words: Iterable[Mapping[str, Any]]) -> dict[str, float]:
    return {word["word"]: word["weight"] for word in words}


def topic_frame(report: Mapping[str, Any]) -> TopicFrame:
    """A row for each topic. `attrs["levels"]` counts the documents without a topic, and gives the background's part."""
    rows = [
        {
            **topic,
            **_mark_columns(topic),
            "words": [word["word"] for word in topic["words"]],
            "weights": [word["weight"] for word in topic["words"]],
            "modalities": {name: _weights(words) for name, words in topic["modalities"].items()},
            "spending": _weights(topic["spending"]),
        }
        for topic in report["topics"]
    ]
    columns = "id level name share size words weights modalities spending documents parents background dead"
    frame = TopicFrame(frame_of(rows, columns + " mark note seen").set_index("id"))
    frame.attrs["levels"] = report["levels"]
    return frame


HIT_COLUMNS = "id score title date snippet words topics fields duplicate_of copies passages"


def _hit_columns(hits: Iterable[Mapping[str, Any]]) -> str:
    given = {key for hit in hits for key in hit}
    return HIT_COLUMNS + " reason" * ("reason" in given) + " page" * ("page" in given)


def hit_frame(result: Mapping[str, Any]) -> HitFrame:
    """A row for each hit, the best first. `attrs` has the query's `reading`, `topics` and `map`, and any `message`."""
    plain = frame_of(result["hits"], _hit_columns(result["hits"]), result)
    hits = HitFrame(plain)
    hits.attrs = plain.attrs
    return hits


def inferred_frame(result: Mapping[str, Any]) -> pd.DataFrame:
    """Documents × topics, as `theta` gives those of stored ones. `attrs["topic"]` has each row's main topic, or ""."""
    rows = result["documents"]
    index = pd.Index([row["id"] for row in rows], name="id")
    frame = pd.DataFrame(np.array([row["theta"] for row in rows], np.float32), index, result["topics"])
    frame.attrs.update({flag: [row["id"] for row in rows if row[flag]] for flag in ("empty", "thin")})
    frame.attrs["topic"] = [row["topic"] for row in rows]
    return frame


def inferred_label_frame(result: dict[str, Any]) -> pd.DataFrame:
    """A row for each document, with its main topic, or missing values where none fits."""
    rows = [row if row["topic"] else {"id": row["id"]} for row in result["documents"]]
    return frame_of(rows, "id topic topic_name topic_weight").astype({"topic_weight": float})


def labelled_rows(report: dict[str, Any]) -> pd.DataFrame | Path:
    """The file, or without a path, your rows and each level's `topic`, `topic_name` and `topic_weight`."""
    if report["files"]:
        return written_path(report)
    frame = pd.DataFrame(report.pop("cells"), columns=report.pop("columns"), dtype=object)
    for name, column in frame.items():
        filled = column.dropna().infer_objects()
        is_rounded = filled.dtype.kind in "iu" and len(filled) < len(column) and filled.abs().max() > 2**53
        if name in report["times"] and filled.str.match(r"\d{4}-").all():
            with contextlib.suppress(ValueError):  # some are beyond the years that pandas has
                frame[name] = pd.to_datetime(column, format="ISO8601")
        elif not is_rounded:
            frame[name] = column.infer_objects()
    del report["times"]
    frame.attrs.update(report)
    return frame


def edit_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each topic that was kept, changed, found or lost."""
    changes = ("kept", "changed", "found", "lost")
    rows = [{**topic, **_mark_columns(topic), "change": change} for change in changes for topic in report.pop(change)]
    return frame_of(rows, "id change name words score distance mark seen", report).set_index("id")


def mark_frame(report: Mapping[str, Any]) -> pd.DataFrame:
    """A row for each mark."""
    rows = [{**marked["mark"], **marked} for marked in report["marks"]]
    return frame_of(rows, "id topic verdict by_person name note words lookalikes").set_index("id")


def correction_frame(report: Mapping[str, Any]) -> pd.DataFrame:
    """A row for each corrected document."""
    return frame_of(report["corrections"], "id topic name model_topic state title").set_index("id")


def assessment_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each method and assessor."""
    rows = [{**row, "kind": kind} for kind in ("method", "assessor") for row in report.pop(kind + "s")]
    frame = pd.json_normalize(rows, sep="_").set_index("name")
    frame.attrs.update(report)
    return frame


def as_dict(report: dict[str, Any]) -> dict[str, Any]:
    """A dict, as the command's JSON."""
    return report


def guess_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each document and guess."""
    rows = [{"id": row["id"], **guess} for row in report["documents"] for guess in row["predicted"]]
    return frame_of(rows, "id word weight")


def segment_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each stretch. `begin` and `end` count bytes of UTF-8."""
    rows = [{"id": row["id"], **segment} for row in report["documents"] for segment in row["segments"]]
    return frame_of(rows, "id begin end topic name text")


def query_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each query and hit."""
    rows = [
        {"query": result["query"], "rank": rank, **hit}
        for result in report["queries"]
        for rank, hit in enumerate(result["hits"], 1)
    ]
    return frame_of(rows, "query rank " + _hit_columns(rows))


def share_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each topic and group: its share with a 95% interval, and whether it differs beyond chance."""
    columns = "topic name group documents share low high overall p differs"
    return frame_of(report["rows"], columns + (" period start" if report["periods"] else ""), report)


def effect_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each topic and contrast: how much greater its share is at `value` than at `reference`."""
    columns = "topic name field kind value reference documents effect error low high p differs share"
    return frame_of(report["rows"], columns, report)


def trend_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each topic: how its share changed from the first date to the last."""
    return frame_of(report["rows"], "topic name share change low high p trend", report)


def drift_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each word that sets a group apart within a topic."""
    return frame_of(report["rows"], "topic group word weight overall", report)


def figure_frame(report: dict[str, Any]) -> pd.DataFrame:
    """The table that `plot` draws. `attrs` has its `title`, `caption` and `notes`."""
    frame = pd.DataFrame(report.pop("rows"), columns=report.pop("columns"))
    frame.attrs.update(report)
    return frame


def score_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each subject topic. `attrs["scores"]` has the model's values."""
    frame = pd.DataFrame([topic.pop("scores") | topic for topic in report.pop("topics")]).set_index("id")
    frame.attrs.update(report)
    return frame


def count_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each suggested number of topics; `attrs["advice"]` sums them up. With `all`, each criterion's mean."""
    if not report["criteria"]:
        suggestions = pd.DataFrame(report["suggestions"]).set_index("topics")
        suggestions.attrs.update(report)
        return suggestions.astype(dict.fromkeys(("coherence", "exclusivity", "stability"), float))
    curves = {criterion["name"]: criterion["mean"] for criterion in report["criteria"]}
    frame = pd.DataFrame(curves, pd.Index(report["topics"], name="topics"), dtype=float)
    frame.attrs.update(report)
    return frame


def trial_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each trial."""
    frame = pd.json_normalize(report.pop("trials"))
    frame.attrs.update(report)
    return frame


def experiment_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each trial of each experiment."""
    return pd.json_normalize(report["experiments"], "trials", ["recipe", "version"])


def pair_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each pair of topics."""
    return pd.json_normalize(report["pairs"], sep="_").drop(columns=["first", "second"], errors="ignore")  # of nulls


def place_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each document, by id, with its place and its main topic."""
    return frame_of(report["documents"], "id x y topic topic_name", report).set_index("id")


def history_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each command so far."""
    frame = pd.DataFrame(report["steps"]).set_index("step")
    return frame.assign(time=pd.to_datetime(frame["time"], unit="s", utc=True))


def bank_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each topic of the bank, those that recurred most first. `attrs` has its perplexities."""
    return frame_of(report["topics"], "id name recurred models score words", report).set_index("id")


def match_frame(report: dict[str, Any]) -> pd.DataFrame:
    """Each bank topic's nearest in the model. `attrs` has its precision, recall and coherence at bank."""
    return frame_of(report["matches"], "topic name nearest nearest_name distance", report).set_index("topic")


def sheet_frame(report: dict[str, Any]) -> pd.DataFrame:
    """A row for each document to judge."""
    return frame_of(report["items"], "query query_text document title text")


def written_paths(report: dict[str, Any]) -> list[Path]:
    """The files that were written."""
    return [Path(name) for name in report["files"]]


def written_path(report: dict[str, Any]) -> Path:
    """The file that was written."""
    return Path(report["files"][0])
