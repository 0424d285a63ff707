import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Figure } from "../types";
import { Drawn } from "../ui/chart";
import { download, downloadCsv } from "../ui/download";
import type { Canvas } from "./drawing";
import { captionOf, onPage, onPaper, pngOf, svgText } from "./render";

const PANELS = 12;

/** A figure with a panel for each topic, in pieces that fit a page. */
function pagesOf(figure: Figure): Figure[] {
  if (!["words", "time", "groups"].includes(figure.kind)) return [figure];
  const topics = [...Map.groupBy(figure.rows, ([topic]) => topic).values()];
  // Panels of many groups are tall.
  const step = figure.kind === "groups" && (topics[0]?.length ?? 0) > 12 ? PANELS / 2 : PANELS;
  if (topics.length <= step) return [figure];
  return Array.from({ length: Math.ceil(topics.length / step) }, (_, page) => {
    const own = topics.slice(page * step, (page + 1) * step);
    const note = `topics ${page * step + 1} to ${page * step + own.length} of ${topics.length}`;
    return { ...figure, rows: own.flat(), notes: [note, ...figure.notes] };
  });
}

/** With its caption, and buttons that save it. The CSV has all its pages. */
export function FigureCard({
  figure,
  tools,
  link,
}: {
  figure: Figure;
  tools?: ComponentChildren;
  link?: Canvas["link"];
}): JSX.Element {
  const pages = useMemo(() => pagesOf(figure), [figure]);
  const [wanted, setPage] = useState(0);
  const page = Math.min(wanted, pages.length - 1); // an edit may leave fewer
  const shown = pages[page] ?? figure;
  const name = figure.title
    .toLowerCase()
    .replaceAll("'", "")
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 80);
  const saves = {
    SVG: () => download(`${name}.svg`, new Blob([svgText(onPaper(shown))], { type: "image/svg+xml" })),
    PNG: async () => download(`${name}.png`, await pngOf(onPaper(shown))),
    CSV: () => downloadCsv(`${name}.csv`, [figure.columns, ...figure.rows]),
  };

  return (
    <figure class="card figure">
      <header>
        <h3>{figure.title}</h3>
        {tools}
        {pages.length > 1 && (
          <span class="row controls">
            <button type="button" data-repeats aria-disabled={page === 0} onClick={() => setPage(page - 1)}>
              Previous
            </button>
            <button
              type="button"
              data-repeats
              aria-disabled={page + 1 >= pages.length}
              onClick={() => setPage(page + 1)}
            >
              Next
            </button>
          </span>
        )}
        <span class="controls">
          {Object.entries(saves).map(([format, save]) => (
            <button key={format} type="button" class="quiet" title={`Download as ${format}`} onClick={save}>
              {format}
            </button>
          ))}
        </span>
      </header>
      <Drawn data={shown} draw={(width) => onPage(shown, { width, paper: "var(--card)", link })} />
      <figcaption class="faint small">{captionOf(shown)}</figcaption>
    </figure>
  );
}
