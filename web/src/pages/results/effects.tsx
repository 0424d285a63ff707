// How the topics' shares differ by several fields at once, each with the others held equal.
import type { JSX } from "preact";
import { useCall } from "../../shell/loading";
import { go, type Route, relink } from "../../shell/route";
import { documents } from "../../shell/wording";
import { levelOf, useShared } from "../../shell/workspace";
import type { EffectRow, EffectTable } from "../../types";
import { Button } from "../../ui/controls";
import { downloadCsv } from "../../ui/download";
import { counted } from "../../ui/format";
import { Card, Fold, Lead, Load, Notes, useFirst } from "../../ui/layout";
import { LevelTabs, TopicLink } from "../../ui/topics";
import { Ticks } from "./ticks";

const MOST_VALUES = 12; // of one field, the commonest

function contrastOf({ kind, field, value, reference }: EffectRow): string {
  return {
    value: `where ${field} is ${value} rather than ${reference}`,
    item: `where ${field} has ${value}`,
    date: `from ${reference} to ${value}`,
    number: `for one more of ${field}`,
  }[kind];
}

/** Two figures at least, since the effect of one euro more is tiny. */
function points(share: number): string {
  const digits =
    Math.abs(share) < 0.001 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return (100 * share).toLocaleString("en", { ...digits, signDisplay: "exceptZero" }).replace("-", "−");
}

function Rows({ name, rows }: { name: string; rows: EffectRow[] }): JSX.Element {
  const [shown, more] = useFirst(name, rows, 20);
  const widest = shown.reduce((most, { low, high }) => Math.max(most, -low, high), 1e-9);
  const place = (share: number): string => `${50 + (50 * share) / widest}%`;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>Topic</th>
            <th class="optional scale">lower · higher</th>
            <th class="number">Points of share</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={`${row.topic} ${row.field} ${row.value}`}>
              <td class="effect">
                <TopicLink id={row.topic} />
                <div class="faint small">{contrastOf(row)}</div>
              </td>
              <td class="optional">
                <div
                  class="interval"
                  style={{ "--low": place(row.low), "--at": place(row.effect), "--high": place(row.high) }}
                />
              </td>
              <td class="number">
                {points(row.effect)}
                <div class="faint small">
                  {points(row.low)} to {points(row.high)}
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

function clearOf({ rows }: EffectTable): EffectRow[] {
  const sure = ({ low, high }: EffectRow): number => Math.max(low, -high);
  return rows.filter(({ differs }) => differs).sort((a, b) => sure(b) - sure(a));
}

function conclusion(table: EffectTable): string {
  const clear = clearOf(table);
  const scope = `Of ${counted(table.rows.length, "comparison")} in ${documents(table.documents)}`;
  const [first] = clear;
  if (!first) return `${scope}, none is beyond chance.`;
  const size = `${points(Math.abs(first.effect)).slice(1)} points ${first.effect > 0 ? "higher" : "lower"}`;
  return `${scope}, ${clear.length} ${clear.length === 1 ? "is" : "are"} beyond chance. “${first.name}” is ${size} ${contrastOf(first)}.`;
}

export function Effects({ route }: { route: Route }): JSX.Element {
  const shared = useShared();
  const level = levelOf(shared, route);
  const offered = [...shared.overview.fields, ...(shared.overview.dated ? ["date"] : [])];
  const by = route.query.has("by") ? route.query.getAll("by") : offered.slice(0, 1);
  const table = useCall("effects", { by, level, top: MOST_VALUES }, shared.stamp);
  const save = (): void => {
    const rows = table.value?.rows ?? [];
    const cells = rows.map((row) =>
      Object.values(row).map((cell) => (typeof cell === "boolean" ? String(cell) : cell)),
    );
    downloadCsv(`${shared.overview.name}-effects.csv`, [Object.keys(rows[0] ?? {}), ...cells]);
  };
  return (
    <>
      <Lead
        title="Differences"
        next={
          <Button class="primary" isOff={!table.value} action={save}>
            Download the numbers
          </Button>
        }
      >
        {table.value ? conclusion(table.value) : "How the topics' shares differ by the fields that you tick."}
      </Lead>
      <Card title="Differences beyond chance, with 95% intervals" tools={<LevelTabs route={route} level={level} />}>
        <Ticks
          label="Compare by these, each with the others held equal"
          values={offered}
          ticked={by}
          onChange={(ticked) => go(relink(route, { by: ticked.length > 0 ? ticked : by }))}
        />
        <Load from={table}>
          {(value) => (
            <>
              {clearOf(value).length > 0 && <Rows name="clear" rows={clearOf(value)} />}
              <Fold title="The other comparisons">
                <Notes notes={value.notes} />
                <Rows name="others" rows={value.rows.filter(({ differs }) => !differs)} />
              </Fold>
            </>
          )}
        </Load>
      </Card>
    </>
  );
}
