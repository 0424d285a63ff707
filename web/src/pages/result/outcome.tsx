// What became of each topic, after an edit or between two models.
import type { ComponentChildren, JSX } from "preact";
import { link } from "../../shell/route";
import { useShared } from "../../shell/workspace";
import type { EditedTopic, EditReport } from "../../types";
import { listed, percent } from "../../ui/format";
import { Fold, Notes, useFirst } from "../../ui/layout";
import { Seen, Swatch } from "../../ui/topics";
import "./result.css";

interface Row {
  id: string;
  name: string;
  detail: ComponentChildren;
}
export type Fates = Record<"found" | "lost" | "changed" | "kept", Row[]>;

const TITLES: [keyof Fates, string][] = [
  ["found", "Found"],
  ["lost", "Lost"],
  ["changed", "Changed"],
  ["kept", "Kept as they were"],
];

/** As "3 topics kept, 1 found and 1 lost." */
export function fatesInWords(fates: Record<keyof Fates, unknown[]>): string {
  const parts = (["kept", "changed", "found", "lost"] as const)
    .filter((fate) => fates[fate].length > 0)
    .map((fate, index) => {
      const count = fates[fate].length;
      return `${count}${index > 0 ? "" : count === 1 ? " topic" : " topics"} ${fate}`;
    });
  return `${listed(parts)}.`;
}

function Rows({ fate, rows }: { fate: string; rows: Row[] }): JSX.Element {
  const { byId } = useShared();
  const [shown, more] = useFirst(fate, rows, 20);
  return (
    <>
      <ul class={`fates ${fate}`}>
        {shown.map(({ id, name, detail }) => {
          const topic = byId.get(id);
          return (
            <li key={id} data-topic={id}>
              {topic ? (
                <a href={link("review", id)}>
                  <Swatch colour={topic.colour} />
                  {name}
                </a>
              ) : (
                <span>{name}</span>
              )}
              <span class="faint small">{detail}</span>
            </li>
          );
        })}
      </ul>
      {more}
    </>
  );
}

/** A group of more than `mostOpen` topics starts folded. */
export function FateLists({ fates, mostOpen = 20 }: { fates: Fates; mostOpen?: number }): JSX.Element {
  return (
    <>
      {TITLES.filter(([fate]) => fates[fate].length > 0).map(([fate, title]) => (
        <Fold
          key={fate}
          name={fate}
          title={`${title}: ${fates[fate].length}`}
          isOpen={fate !== "kept" && fates[fate].length <= mostOpen}
        >
          <Rows fate={fate} rows={fates[fate]} />
        </Fold>
      ))}
    </>
  );
}

export function EditOutcome({ report, mostOpen }: { report: EditReport; mostOpen?: number }): JSX.Element {
  const row = ({ id, name, words, distance, seen }: EditedTopic): Row => ({
    id,
    name,
    detail: (
      <>
        {distance !== null && `Changed by ${percent(distance)}: `}
        {words.join(", ")} <Seen mark={seen} />
      </>
    ),
  });
  const { found, lost, changed, kept } = report;
  return (
    <>
      <Notes notes={report.notes} />
      <FateLists
        fates={{ found: found.map(row), lost: lost.map(row), changed: changed.map(row), kept: kept.map(row) }}
        mostOpen={mostOpen}
      />
    </>
  );
}
