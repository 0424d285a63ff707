import type { Figure } from "../types";
import { percent } from "../ui/format";
import { type Canvas, type Drawing, element, panels, recordsOf, type TopicRow, text, widthOf } from "./drawing";

interface Row extends TopicRow {
  word: string;
  weight: number;
}

export function drawWords(figure: Figure, canvas: Canvas): Drawing {
  const line = 17;
  const rows = recordsOf<Row>(figure);
  const longest = Math.max(0, ...rows.map(({ word }) => widthOf(word)));
  return panels(rows, canvas, longest > 150 ? 290 : 205, (own, width) => {
    const left = Math.min(longest, 0.58 * width) + 6;
    const scale = (width - left - 38) / Math.max(...own.map(({ weight }) => weight));
    const marks = own.flatMap(({ word, weight, colour }, index) => {
      const y = (index + 0.5) * line;
      return [
        text(left - 6, y, word, { anchor: "end", room: left - 6 }),
        element("rect", { x: left, y: y - 5.5, width: Math.max(1, scale * weight), height: 11, rx: 2, fill: colour }),
        text(left + scale * weight + 4, y, percent(weight), { size: 10.5, faint: true }),
      ];
    });
    return { height: own.length * line, marks };
  });
}
