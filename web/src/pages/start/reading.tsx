// What was read from the files, and the choices of how to read them.
import type { JSX } from "preact";
import type { Refusal } from "../../shell/api";
import { isOfPurchases, optionsIn, say } from "../../shell/wording";
import { counted, listed, listedCounts, sentence } from "../../ui/format";
import { Card, Fold, Notes } from "../../ui/layout";
import { OptionControls } from "./option_controls";
import { controlsFor, type Name } from "./options";
import type { Intake, Preview } from "./preview";
import { Sample } from "./sample";

const BY_FORMAT: Record<string, Name[]> = {
  csv: ["encoding", "delimiter", "header", "quotes", "date_order"],
  workbook: ["header", "date_order"],
  jsonl: ["encoding", "records", "date_order"],
  transactions: ["encoding", "delimiter", "date_order", "decimal", "spending"],
};

function isPurchases({ options }: Intake): boolean {
  return isOfPurchases.value || options.client !== undefined || options.code !== undefined;
}

function mainOptions(intake: Intake): Name[] {
  const { preview, purpose } = intake;
  const names: Name[] = (preview?.sheets.length ?? 0) > 1 ? ["sheet"] : [];
  if (preview?.columns.length && !isOfPurchases.value) {
    if (isPurchases(intake)) names.push("client", "code", "amount", "quantity", "date");
    else names.push("text", "date", "id");
  }
  // Without an answer the documents may get no date, so this question is not folded away.
  const isAsked = preview?.notes.flatMap(optionsIn).some(([name]) => name === "date_order");
  if (isAsked || intake.options.date_order) names.push("date_order");
  return purpose === "import" ? [...names, "replace"] : names;
}

function otherOptions(intake: Intake): Name[] {
  const { preview, purpose, options } = intake;
  const isNew = purpose === "build";
  const own: Name[] = isPurchases(intake)
    ? ["decimal", "spending", ...(isNew ? (["per"] as const) : [])]
    : ["format", "split", isNew ? "language" : "id_prefix"];
  return [
    ...new Set<Name>([
      ...(isNew ? (["topics"] as const) : []),
      ...(preview?.formats.flatMap(({ name }) => BY_FORMAT[name] ?? ["encoding" as const]) ?? []),
      ...own,
      ...controlsFor(preview?.notes.flatMap(optionsIn) ?? []),
      ...controlsFor(Object.keys(options).map((name) => [name, ""])),
    ]),
  ];
}

export function whatWasRead({ formats, skipped }: Preview): string {
  const read = formats.map(({ description, files }) => `${counted(files, "file")} (${description})`);
  const left = listedCounts(skipped);
  return `${read.length > 0 ? `To be read: ${listed(read)}.` : ""}${left && ` Skipped: ${left}.`}`;
}

function Trouble(props: { title: string; refusal: Refusal; names: Name[]; intake: Intake }): JSX.Element {
  const { title, refusal, names, intake } = props;
  return (
    <section class="card trouble" aria-label={title}>
      <div role="alert">
        <h2>{title}</h2>
        <p>
          {sentence(refusal.message)}{" "}
          {names.length > 0 && (names.length > 1 ? "One of these may mend it:" : "This may mend it:")}
        </p>
      </div>
      <OptionControls names={names} intake={intake} />
    </section>
  );
}

function Kind({ intake }: { intake: Intake }): JSX.Element {
  return (
    <fieldset class="option wide">
      <legend>Each row is</legend>
      <div class="chips">
        {["A text, such as a message", "A purchase by a client"].map((text, index) => (
          <label key={text} class="chip">
            <input
              type="radio"
              name="kind"
              checked={isPurchases(intake) === (index === 1)}
              onChange={() => intake.setPurchases(index === 1)}
            />{" "}
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Reading({ intake, children }: { intake: Intake; children?: JSX.Element | null }): JSX.Element {
  const { preview, problem, failure, options, purpose } = intake;
  const refusal = problem ?? failure;
  const mending = controlsFor(refusal?.options ?? []).filter(
    (name) => purpose === "import" || !["replace", "id_prefix"].includes(name),
  );
  const main = mainOptions(intake);
  const others = otherOptions(intake).filter((name) => !main.includes(name) && !mending.includes(name));
  const changed = others.filter((name) => name in options).length;
  // The ticks already show which column is the text.
  const notes = preview?.notes.filter((note) => !optionsIn(note).some(([name]) => name === "text")) ?? [];
  const isTable = preview?.formats.some(({ name }) => ["csv", "workbook", "transactions"].includes(name));
  return (
    <>
      {refusal && (
        <Trouble
          title={problem ? "The files cannot be read like this" : "The last try stopped, and changed nothing"}
          refusal={refusal}
          names={mending}
          intake={intake}
        />
      )}
      <Card title={say(preview?.columns.length ? "Check the columns" : "Check the documents")}>
        {purpose === "build" && (isTable || isPurchases(intake)) && <Kind intake={intake} />}
        <OptionControls names={main.filter((name) => !mending.includes(name))} intake={intake} />
        {preview && <Sample intake={intake} preview={preview} />}
        <Notes notes={notes} />
        {children}
        <Fold title={`More settings${changed > 0 ? ` (${changed} changed)` : ""}`} name="settings">
          <OptionControls names={others} intake={intake} />
        </Fold>
      </Card>
    </>
  );
}
