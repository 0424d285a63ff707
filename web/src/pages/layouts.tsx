// The documents on a plane, and the topics on a line.
import * as Plot from "@observablehq/plot";
import type { JSX } from "preact";
import { Chart } from "../chart";
import { colour } from "../format";
import { link, type Route } from "../route";
import { useCall, useShared } from "../state";
import type { Results } from "../types";
import { Card, Empty, LevelTabs, Load, levelOf, TopicLink, wordsOf } from "../widgets";

type Point = Results["document_map"]["points"][number];

/** The point with the most others of its topic close by. */
function heartOf(points: Point[]): Point | undefined {
  const company = (a: Point): number =>
    points.reduce((sum, b) => sum + 1 / (1 + ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) / 4), 0);
  return points.map((point) => ({ point, company: company(point) })).sort((a, b) => b.company - a.company)[0]?.point;
}

export function DocumentMap({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  const options = (points: Point[]): Plot.PlotOptions => {
    const groups = [...new Set(points.map(({ topic }) => topic))]
      .filter((id) => id !== "")
      .map((id) => points.filter(({ topic }) => topic === id))
      .sort((a, b) => b.length - a.length);
    const hearts = groups.flatMap((group) => heartOf(group) ?? []);
    const hues = new Map(hearts.toSorted((a, b) => a.x - b.x).map(({ topic }, index) => [topic, colour(index)]));
    const span = (axis: "x" | "y"): number =>
      Math.max(...points.map((point) => point[axis])) - Math.min(...points.map((point) => point[axis]));
    const [width, height] = [span("x") / 8, span("y") / 24];
    const labelled: Point[] = [];
    for (const heart of hearts.slice(0, 50))
      if (labelled.every(({ x, y }) => Math.abs(x - heart.x) > width || Math.abs(y - heart.y) > height))
        labelled.push(heart);
    const name = ({ topic }: Point): string =>
      topic ? `${topic} ${shared.byId.get(topic)?.name ?? ""}` : "No main topic";
    return {
      height: 600,
      axis: null,
      insetLeft: 60,
      insetRight: 60,
      insetTop: 12,
      insetBottom: 12,
      color: { type: "identity" },
      marks: [
        Plot.dot(points, {
          x: "x",
          y: "y",
          r: 3,
          fill: ({ topic }) => hues.get(topic) ?? "#999",
          fillOpacity: 0.7,
          href: ({ id }) => link("document", id),
          title: (point) => `${point.title}\n${name(point)}`,
        }),
        Plot.text(labelled, {
          x: "x",
          y: "y",
          text: name,
          fontSize: 12,
          lineWidth: 12,
          textOverflow: "ellipsis",
          fill: "currentColor",
          stroke: "var(--card)",
          strokeWidth: 4,
          pointerEvents: "none",
        }),
      ],
    };
  };
  return (
    <Card
      title="Document map"
      tools={
        <>
          <span class="faint">A sample; near dots have like topics</span>
          <LevelTabs route={route} level={level} />
        </>
      }
    >
      <Load from={useCall("document_map", { level }, shared.version)}>
        {({ points }) =>
          points.length === 0 ? (
            <Empty>No document has topics.</Empty>
          ) : (
            <Chart label="Document map" data={points} options={() => options(points)} />
          )
        }
      </Load>
    </Card>
  );
}

export function Spectrum({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  return (
    <Card
      title="Topic spectrum"
      tools={
        <>
          <span class="faint">Neighbours are alike; a thicker link is more shared words</span>
          <LevelTabs route={route} level={level} />
        </>
      }
    >
      <Load from={useCall("spectrum", { level }, shared.version)}>
        {({ topics, gaps }) => (
          <ol class="spectrum">
            {topics.map((id, index) => {
              const topic = shared.byId.get(id);
              return (
                <li
                  key={id}
                  style={{ "--link": `${index < gaps.length ? Math.min(14, 1 + 40 * (1 - (gaps[index] ?? 1))) : 0}px` }}
                >
                  <TopicLink id={id} />
                  <span class="faint">{topic && wordsOf(topic)}</span>
                </li>
              );
            })}
          </ol>
        )}
      </Load>
    </Card>
  );
}
