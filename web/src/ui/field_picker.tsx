// The values of one field, to filter by.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useCall, useLast } from "../shell/loading";
import { say } from "../shell/wording";
import { useShared } from "../shell/workspace";
import type { ValueCounts } from "../types";
import { isOfField, readCondition, writeCondition } from "./conditions";
import { Button, Form } from "./controls";
import { Load } from "./layout";

const LISTED = 24;

interface PickerProps {
  field: string;
  where: string[];
  within: string[];
  apply: (where: string[]) => void;
  close: () => void;
}

/** A year or a month as its first or last day, which is all that a date box can hold. */
function asDay(date: string, isEnd: boolean): string {
  const [year = 0, month, day] = date.split("-").map(Number);
  if (day !== undefined || !/^\d{4}(-\d\d)?$/.test(date)) return date;
  const time = isEnd ? Date.UTC(year, month ?? 12, 0) : Date.UTC(year, (month ?? 1) - 1, 1);
  return new Date(time).toISOString().slice(0, 10);
}

function Limits({ field, where, apply, least, most }: PickerProps & { least: string; most: string }): JSX.Element {
  const isDate = field === "date";
  const own = where.filter((text) => isOfField(text, field)).map(readCondition);
  const submit = (typed: (name: string) => string): void => {
    const limits = [">=", "<="].map((relation) => ({ field, relation, value: typed(relation) }));
    if (isDate && typed("<=") && typed(">=") > typed("<=")) throw new Error("The first date is after the last");
    const isReplaced = (text: string): boolean =>
      isOfField(text, field) && /^[<>]=$/.test(readCondition(text).relation);
    apply([...where.filter((text) => !isReplaced(text)), ...limits.filter(({ value }) => value).map(writeCondition)]);
  };
  const box = (label: string, relation: string): JSX.Element => {
    const applied = own.find((each) => each.relation === relation)?.value ?? "";
    const kind = isDate
      ? { type: "date", min: asDay(least, false), max: asDay(most, true) }
      : { size: 8, placeholder: relation === ">=" ? least : most };
    return (
      <label>
        {label} <input name={relation} defaultValue={isDate ? asDay(applied, relation === "<=") : applied} {...kind} />
      </label>
    );
  };
  return (
    <Form key={JSON.stringify(own)} onSubmit={submit}>
      {box(isDate ? "From" : "At least", ">=")}
      {box(isDate ? "Until" : "At most", "<=")}
      <Button>Apply</Button>
      <span class="faint">
        They run from {least} to {most}.
      </span>
    </Form>
  );
}

function Values({ field, where, apply, counts }: PickerProps & { counts: ValueCounts }): JSX.Element {
  const { values, distinct, least } = counts;
  const isSequence = least !== null && distinct <= LISTED;
  const shown = isSequence
    ? values.toSorted((a, b) => a.value.localeCompare(b.value, "en", { numeric: true }))
    : values;
  return (
    <>
      <div class="values">
        {shown.map(({ value, count }) => {
          const condition = writeCondition({ field, relation: "=", value });
          const others = where.filter((text) => text.toLowerCase() !== condition.toLowerCase());
          const isChosen = others.length < where.length;
          return (
            <label key={value} title={value}>
              <input
                type="checkbox"
                checked={isChosen}
                onChange={() => apply(isChosen ? others : [...where, condition])}
              />
              <span class="label">{value}</span> <span class="number faint">{count.toLocaleString("en")}</span>
            </label>
          );
        })}
      </div>
      <p class="faint small" role="status">
        {distinct === 0 && "No such value here."}
        {distinct > 0 && say("Each with its number of documents. Tick several to have any of them.")}
        {distinct > values.length &&
          ` These are the commonest of ${distinct.toLocaleString("en")}; type to find others.`}
      </p>
    </>
  );
}

export function FieldPicker(props: PickerProps): JSX.Element {
  const { field, within, close } = props;
  const { version } = useShared();
  const [typed, setTyped] = useState("");
  // The field's own conditions are left out, or a tick would hide the values that could join it.
  const where = props.where.filter((text) => !isOfField(text, field));
  const asked = field === "date" ? { field, k: 0 } : { field, where, within, k: LISTED };
  const all = useLast(useCall("field_values", asked, version));
  const found = useLast(useCall("field_values", typed ? { ...asked, containing: typed } : asked, version));
  const body = (counts: ValueCounts): JSX.Element => {
    const { least, most, distinct } = counts;
    const hasLimits = least !== null && most !== null && (field === "date" || distinct > 5);
    return (
      <>
        {hasLimits && <Limits {...props} least={least} most={most} />}
        {field !== "date" && distinct > LISTED && (
          <input
            type="search"
            aria-label="Find a value"
            placeholder="Find a value"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        )}
        {field !== "date" && (typed || !hasLimits || distinct <= LISTED) && (
          <Values {...props} counts={found.value ?? counts} />
        )}
      </>
    );
  };
  return (
    <section class="picker" aria-label={`Filter by ${field}`}>
      <Load from={all}>{body}</Load>
      <Button action={close}>Done</Button>
    </section>
  );
}
