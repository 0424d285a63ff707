// A topic's share over time and by a field.
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { ACCENT, Chart } from "../chart";
import { counted, percent } from "../format";
import { go, type Route, relink } from "../route";
import { useCall, useShared } from "../state";
import type { ShareRow, ShareTable, Topic } from "../types";
import { Card, Load } from "../widgets";

function tip(row: ShareRow): string {
  return `${row.group}: ${percent(row.share)} (${percent(row.low)} to ${percent(row.high)}) of ${counted(row.documents, "document")}`;
}

function startOf({ group }: ShareRow): Date {
  return new Date(group.replace(/Q(\d)/, (_, quarter) => String(3 * quarter - 2).padStart(2, "0")));
}

export function SharesOverTime({ topic }: { topic: Topic }): JSX.Element {
  const table = useCall("shares", { topics: topic.id, level: topic.level }, useShared().version);
  const options = (all: ShareTable): Plot.PlotOptions => {
    const rows = all.rows.filter((row) => row.topic === topic.id);
    return {
      x: { type: "utc", ticks: 6 },
      y: { tickFormat: "~%", grid: true, zero: true, label: null, ticks: 5 },
      marks: [
        Plot.areaY(rows, { x: startOf, y1: "low", y2: "high", fill: ACCENT, fillOpacity: 0.15 }),
        Plot.lineY(rows, { x: startOf, y: "share", stroke: ACCENT }),
        Plot.dot(rows, { x: startOf, y: "share", fill: ACCENT, title: tip }),
      ],
    };
  };
  return (
    <Card title={`Share by ${table.value?.by ?? "date"}`} tools={<span class="faint">with 95% intervals</span>}>
      <Load from={table}>
        {(value) => <Chart label="Share over time" data={value} options={() => options(value)} />}
      </Load>
    </Card>
  );
}

export function SharesByField({ topic, route }: { topic: Topic; route: Route }): JSX.Element {
  const { overview, version } = useShared();
  const by = route.query.get("by") ?? overview.fields[0];
  const table = useCall("shares", { topics: topic.id, level: topic.level, by }, version);
  const options = (all: ShareTable): Plot.PlotOptions => {
    const own = all.rows.filter((row) => row.topic === topic.id);
    const rows = own.every(({ group }) => /^\d/.test(group)) ? own : own.sort((a, b) => b.share - a.share).slice(0, 15);
    return {
      height: 40 + 20 * rows.length,
      marginLeft: 150,
      x: { tickFormat: "~%", grid: true, zero: true, label: null, ticks: 5 },
      marks: [
        Plot.axisY({ label: null, lineWidth: 12, textOverflow: "ellipsis", tickSize: 0 }),
        Plot.ruleX([rows[0]?.overall], { strokeDasharray: "3 3", strokeOpacity: 0.5 }),
        Plot.ruleY(rows, { y: "group", x1: "low", x2: "high", stroke: ACCENT }),
        Plot.dot(rows, {
          y: "group",
          x: "share",
          r: 4,
          stroke: ACCENT,
          fill: (row) => (row.differs ? ACCENT : "var(--card)"),
          title: tip,
        }),
      ],
      color: { type: "identity" },
      y: { type: "point", domain: rows.map((row) => row.group) },
    };
  };
  const chooser = (
    <select aria-label="Field" value={by} onChange={(event) => go(relink(route, { by: event.currentTarget.value }))}>
      {overview.fields.map((field) => (
        <option key={field} value={field}>
          {field}
        </option>
      ))}
    </select>
  );
  return (
    <Card title="Share by field" tools={chooser}>
      <Load from={table}>
        {(value) => <Chart label={`Share by ${by}`} data={value} options={() => options(value)} />}
      </Load>
      <p class="faint small">A filled dot differs from the dashed overall share beyond chance.</p>
    </Card>
  );
}
