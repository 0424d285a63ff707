import type { JSX } from "preact";

/** Any number of some fields. */
export function Ticks({
  label,
  values,
  ticked,
  onChange,
}: {
  label: string;
  values: string[];
  ticked: string[];
  onChange: (ticked: string[]) => void;
}): JSX.Element {
  const toggle = (value: string): void =>
    onChange(ticked.includes(value) ? ticked.filter((other) => other !== value) : [...ticked, value]);
  return (
    <fieldset class="ticks">
      <legend>{label}</legend>
      {values.map((value) => (
        <label key={value}>
          <input type="checkbox" checked={ticked.includes(value)} onChange={() => toggle(value)} /> {value}
        </label>
      ))}
    </fieldset>
  );
}
