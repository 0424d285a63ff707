import type { Figure } from "../types";
import { type Canvas, type Drawing, element, linked, moved, recordsOf, type TopicRow, text, widthOf } from "./drawing";

interface Row extends TopicRow {
  level: number;
  parent: string | null;
  size: number;
  y: number;
}

const LINE = 19;
const FORK = 34;
const INDENT = 10;
const LEAST_TREE_WIDTH = 620;

function sizeOf({ size }: Row): string {
  return size.toLocaleString("en");
}

/** Names and bars, each at its y. */
function drawLeaves(rows: Row[], all: Row[], width: number, canvas: Canvas): Element[] {
  const left = Math.min(Math.max(...all.map(({ name }) => widthOf(name))), 0.62 * width) + 10;
  const scale = (width - left - 58) / Math.max(1, ...all.map(({ size }) => size));
  return rows.flatMap((row) => {
    const y = (row.y + 0.5) * LINE;
    return [
      linked(canvas.link?.("topic", row.topic), text(0, y, row.name, { room: left - 10 })),
      element("rect", { x: left, y: y - 6, width: Math.max(1, scale * row.size), height: 12, rx: 2, fill: row.colour }),
      text(left + scale * row.size + 5, y, sizeOf(row), { size: 10.5, faint: true }),
    ];
  });
}

function drawList(rows: Row[], canvas: Canvas): Drawing {
  const columns = rows.length > 24 && canvas.width > 700 ? 2 : 1;
  const length = Math.ceil(rows.length / columns);
  const width = canvas.width / columns;
  const marks = Array.from({ length: columns }, (_, column) => {
    const own = rows.slice(column * length, (column + 1) * length);
    return moved(column * width, -column * length * LINE, drawLeaves(own, rows, width - 8, canvas));
  });
  return { height: length * LINE, marks };
}

/** Where the levels do not fit side by side, each topic's children stand under it. */
function drawOutline(rows: Row[], depth: number, canvas: Canvas): Drawing {
  const under = (parent: string | null): Row[] =>
    rows.filter((row) => row.parent === parent).flatMap((row) => [row, ...under(row.topic)]);
  const lines = under(null).map((row, y) => ({ ...row, y }));
  const marks = lines
    .filter(({ level }) => level < depth)
    .map((row) => {
      const x = (row.level - 1) * INDENT;
      const name = text(x, (row.y + 0.5) * LINE, row.name, { weight: 600, room: canvas.width - x });
      return linked(canvas.link?.("topic", row.topic), name);
    });
  const leaves = lines.filter(({ level }) => level === depth);
  const left = (depth - 1) * INDENT;
  marks.push(moved(left, 0, drawLeaves(leaves, leaves, canvas.width - left, canvas)));
  return { height: lines.length * LINE, marks };
}

export function drawTree(figure: Figure, canvas: Canvas): Drawing {
  const rows = recordsOf<Row>(figure);
  const depth = Math.max(1, ...rows.map(({ level }) => level));
  if (depth === 1) return drawList(rows, canvas);
  if (canvas.width < LEAST_TREE_WIDTH) return drawOutline(rows, depth, canvas);
  const column = Math.min(300, (0.75 * canvas.width) / depth);
  const ends = new Map<string | null, { x: number; y: number }>();
  const marks: Element[] = [];
  for (const row of rows) {
    const [x, y] = [(row.level - 1) * column, (row.y + 0.5) * LINE];
    const from = ends.get(row.parent);
    if (from) {
      const bend = x - FORK / 2;
      const d = `M${from.x},${from.y}H${x - FORK}C${bend},${from.y} ${bend},${y} ${x - 4},${y}`;
      marks.push(element("path", { d, fill: "none", stroke: row.colour, "stroke-width": 1.3 }));
    }
    if (row.level === depth) continue;
    const room = column - FORK - widthOf(sizeOf(row), 10.5) - 12;
    const end = x + Math.min(room, widthOf(row.name, 12, 600)) + 6;
    marks.push(
      linked(canvas.link?.("topic", row.topic), text(x, y, row.name, { weight: 600, room })),
      text(end, y, sizeOf(row), { size: 10.5, faint: true }),
    );
    ends.set(row.topic, { x: end + widthOf(sizeOf(row), 10.5) + 6, y });
  }
  const leaves = rows.filter(({ level }) => level === depth);
  const left = (depth - 1) * column;
  marks.push(moved(left, 0, drawLeaves(leaves, leaves, canvas.width - left, canvas)));
  return { height: (Math.max(...rows.map(({ y }) => y)) + 1) * LINE, marks };
}
