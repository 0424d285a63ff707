// Figures that the server makes on request, with the controls that choose them.
import type { ComponentChildren, JSX } from "preact";
import { useCall } from "../shell/loading";
import { go, link, type Route, relink } from "../shell/route";
import { useShared } from "../shell/workspace";
import type { Arguments } from "../types";
import { Pending } from "../ui/layout";
import { FigureCard } from "./figure";

type Asked = Omit<Arguments["figure"], "kind">;

export function AskedFigure({ asked, tools }: { asked: Arguments["figure"]; tools?: ComponentChildren }): JSX.Element {
  const { value, error } = useCall("figure", asked, useShared().stamp);
  if (value) return <FigureCard figure={value} tools={tools} link={link} />;
  return (
    <div class="card">
      <header>{tools}</header>
      <Pending error={error} />
    </div>
  );
}

/** It keeps its choice in the address. `none` is what no choice is called. */
function Choice(props: { route: Route; name: string; label: string; values: string[]; none?: string }): JSX.Element {
  const { route, name, label, values, none } = props;
  return (
    <select
      class="controls"
      aria-label={label}
      value={route.query.get(name) ?? (none ? "" : values[0])}
      onChange={(event) => go(relink(route, { [name]: event.currentTarget.value }))}
    >
      {none && <option value="">{none}</option>}
      {values.map((value) => (
        <option key={value} value={value}>
          {value}
        </option>
      ))}
    </select>
  );
}

const PERIODS = ["day", "week", "month", "quarter", "year"] as const;

export function SharesOverTime({ asked, route }: { asked: Asked; route: Route }): JSX.Element {
  const { fields } = useShared().overview;
  const period = PERIODS.find((each) => each === route.query.get("period"));
  const tools = (
    <>
      <Choice route={route} name="period" label="Period" values={[...PERIODS]} none="Best period" />
      {fields.length > 0 && (
        <Choice route={route} name="lines" label="A line for each" values={fields} none="One line" />
      )}
    </>
  );
  return <AskedFigure asked={{ ...asked, kind: "time", period, by: route.query.get("lines") }} tools={tools} />;
}

export function SharesByField({ asked, route }: { asked: Asked; route: Route }): JSX.Element {
  const { fields } = useShared().overview;
  return (
    <AskedFigure
      asked={{ ...asked, kind: "groups", by: route.query.get("by") ?? fields[0] }}
      tools={<Choice route={route} name="by" label="Field" values={fields} />}
    />
  );
}
