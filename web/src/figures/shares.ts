// Topics' shares by time and by group, with their intervals.
import * as Plot from "@observablehq/plot";
import type { Figure } from "../types";
import { colour, percent } from "../ui/format";
import {
  type Canvas,
  type Drawing,
  element,
  moved,
  panels,
  plotted,
  recordsOf,
  shortened,
  type TopicRow,
  text,
  widthOf,
} from "./drawing";

interface Share extends TopicRow {
  group: string | null;
  documents: number;
  share: number;
  low: number;
  high: number;
}

function tip(label: string, { share, low, high, documents }: Share): string {
  return `${label}: ${percent(share)} (${percent(low)} to ${percent(high)}), n = ${documents?.toLocaleString("en")}`;
}

function drawLegend(colours: Map<string | null, string>, width: number): Drawing {
  let [x, y] = [0, 8];
  const marks = [...colours].flatMap(([group, fill]) => {
    const length = Math.min(width, widthOf(group ?? "") + 34);
    if (x + length > width) [x, y] = [0, y + 18];
    x += length;
    return [
      element("rect", { x: x - length, y: y - 2, width: 14, height: 4, fill }),
      text(x - length + 19, y, group ?? "", { room: width - 34 }),
    ];
  });
  return { height: y + 20, marks };
}

export function drawTime(figure: Figure, canvas: Canvas): Drawing {
  type Row = Share & { period: string; start: string };
  const rows = recordsOf<Row>(figure);
  const groups = [...new Set(rows.flatMap(({ group }) => group ?? []))];
  const colours = new Map<string | null, string>(groups.map((group, index) => [group, colour(index)]));
  const legend = groups.length > 0 ? drawLegend(colours, canvas.width) : { height: 0, marks: [] };
  const grid = panels(rows, canvas, 270, (own, width) => {
    const height = Math.min(230, 0.5 * width);
    const shade = (row: Row): string => colours.get(row.group) ?? row.colour;
    const series = { x: (row: Row) => new Date(row.start), z: shade };
    // The interval of a period with few documents must not flatten the line.
    const top = Math.min(Math.max(...own.map(({ high }) => high)), 1.5 * Math.max(...own.map(({ share }) => share)));
    const high = (row: Row): number | null => (row.high === null ? null : Math.min(row.high, top));
    const isAlone = (row: Row, index: number): boolean =>
      [own[index - 1], own[index + 1]].every((other) => other?.group !== row.group || other.share === null);
    const mark = plotted({
      width,
      height,
      marginLeft: 38,
      marginTop: 6,
      marginRight: 14,
      x: { type: "utc", ticks: Math.round(width / 80), label: null, inset: 4 },
      y: { domain: [0, top || 0.01], tickFormat: "~%", grid: true, ticks: 3, tickSize: 0, label: null },
      color: { type: "identity" },
      marks: [
        Plot.areaY(own, { ...series, y1: "low", y2: high, fill: shade, fillOpacity: 0.18 }),
        Plot.ruleX(own.filter(isAlone), { ...series, y1: "low", y2: high, stroke: shade, strokeOpacity: 0.4 }),
        Plot.lineY(own, { ...series, y: "share", stroke: shade }),
        Plot.dot(own, {
          ...series,
          y: "share",
          r: 2,
          fill: shade,
          title: (row) => tip([row.group, row.period].filter(Boolean).join(", "), row),
        }),
      ],
    });
    return { height, marks: [mark] };
  });
  return { height: legend.height + grid.height, marks: [...legend.marks, moved(0, legend.height, grid.marks)] };
}

export function drawGroups(figure: Figure, canvas: Canvas): Drawing {
  type Row = Share & { overall: number; differs: number };
  const rows = recordsOf<Row>(figure);
  const longest = Math.max(0, ...rows.map(({ group }) => widthOf(group ?? "", 10.5)));
  return panels(rows, canvas, 170 + Math.min(longest, 130), (own, width) => {
    const room = Math.min(longest, 0.45 * width);
    const height = 26 + 15 * own.length;
    const mark = plotted({
      width,
      height,
      marginLeft: room + 12,
      marginTop: 2,
      marginBottom: 24,
      marginRight: 14,
      x: { zero: true, tickFormat: "~%", grid: true, ticks: Math.round(width / 90), label: null, insetLeft: 4 },
      y: {
        type: "point",
        domain: own.map(({ group }) => group),
        tickFormat: (group) => shortened(group, room, 10.5),
        tickSize: 0,
        tickPadding: 8,
        label: null,
      },
      color: { type: "identity" },
      marks: [
        Plot.ruleX([own[0]?.overall], { strokeDasharray: "3 3", strokeOpacity: 0.6 }),
        Plot.ruleY(own, { y: "group", x1: "low", x2: "high", stroke: "colour", strokeWidth: 1.5 }),
        Plot.dot(own, {
          y: "group",
          x: "share",
          r: 3.2,
          stroke: "colour",
          fill: (row) => (row.differs ? row.colour : canvas.paper),
          title: (row) => tip(row.group, row),
        }),
      ],
    });
    return { height, marks: [mark] };
  });
}
