import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { say } from "../../shell/wording";
import { useFirst } from "../../ui/layout";
import { type Choice, type Name, OPTIONS, type Option, type Value } from "./options";
import { type Intake, usedColumns } from "./preview";

interface Props {
  name: Name;
  option: Option;
  intake: Intake;
}

function Columns({ name, option, intake }: Props): JSX.Element {
  const ticked = usedColumns(intake, name);
  const [columns, more] = useFirst("column choices", intake.preview?.columns ?? [], 30);
  const toggle = (column: string): void => {
    const next = ticked.includes(column) ? ticked.filter((each) => each !== column) : [...ticked, column];
    intake.set({ [name]: next });
  };
  return (
    <fieldset class="option wide">
      <legend>
        {say(option.label)} <span class="faint small">{say(option.hint ?? "")}</span>
      </legend>
      <div class="chips">
        {columns.map((column) => (
          <label key={column.name} class="chip">
            <input type="checkbox" checked={ticked.includes(column.name)} onChange={() => toggle(column.name)} />{" "}
            {column.heading}
          </label>
        ))}
      </div>
      {more}
    </fieldset>
  );
}

/** With the value that stands, whether the user or the import chose it. */
function choicesOf({ name, option: { kind, unset }, intake }: Props): [Choice[], Value | undefined] {
  const { preview, options } = intake;
  if (kind === "sheet") {
    const sheets = (preview?.sheets ?? []).map((sheet): Choice => [sheet, sheet]);
    const standing = options.sheet ?? preview?.sheet;
    return [[...(standing ? [] : [["", "Automatic"] as Choice]), ...sheets, ["*", "All of them"]], standing ?? ""];
  }
  if (Array.isArray(kind))
    return [[["", unset ?? "Automatic"], ...kind.map(([value, text]): Choice => [value, say(text)])], options[name]];
  const [standing] = usedColumns(intake, name);
  const columns = (preview?.columns ?? []).map((column): Choice => [column.name, column.heading]);
  const isGuessed = standing !== undefined && options[name] === undefined;
  return [
    isGuessed ? columns : [["", standing && !options.client ? "Automatic" : (unset ?? "None")], ...columns],
    standing,
  ];
}

/** What is no number goes as it was typed, and the server says what is wrong with it. */
function numbersIn(typed: string): Value {
  const numbers = typed.match(/\d+/g)?.map(Number);
  if (!numbers || !/^[\d,; ]+$/.test(typed)) return typed;
  return numbers.length === 1 ? Number(numbers[0]) : numbers;
}

function Control(props: Props): JSX.Element {
  const { name, option, intake } = props;
  const id = useId();
  const needsColumns = option.kind === "column" || option.kind === "columns";
  const isTyped =
    option.kind === "typed" || option.kind === "numbers" || (needsColumns && !intake.preview?.columns.length);
  if (option.kind === "columns" && !isTyped) return <Columns {...props} />;
  const [choices, standing] = isTyped ? [[], undefined] : choicesOf(props);
  const choose = (value: Value | undefined): void => intake.set({ [name]: value === "" ? null : (value ?? null) });
  return (
    <div class="option">
      <label for={id}>{say(option.label)}</label>
      {isTyped ? (
        <input
          id={id}
          aria-describedby={`${id}-hint`}
          placeholder={option.unset ?? "Automatic"}
          defaultValue={String(intake.options[name] ?? "")}
          onChange={({ currentTarget: { value } }) =>
            choose((option.kind === "numbers" ? numbersIn : String)(value.trim()))
          }
        />
      ) : (
        <select
          id={id}
          aria-describedby={`${id}-hint`}
          value={String(standing ?? "")}
          onChange={(event) => choose(choices[event.currentTarget.selectedIndex]?.[0])}
        >
          {choices.map(([value, text]) => (
            <option key={String(value)} value={String(value)}>
              {text}
            </option>
          ))}
        </select>
      )}
      <span id={`${id}-hint`} class="faint small">
        {say(option.hint ?? "")}
      </span>
    </div>
  );
}

export function OptionControls({ names, intake }: { names: Name[]; intake: Intake }): JSX.Element {
  return (
    <div class="options">
      {names.map((name) => {
        const option = OPTIONS[name];
        return option && <Control key={name} name={name} option={option} intake={intake} />;
      })}
    </div>
  );
}
