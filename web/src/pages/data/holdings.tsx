import type { JSX } from "preact";
import { useKeptResult, useKeptResults } from "../../shell/kept_results";
import { useCall } from "../../shell/loading";
import { link } from "../../shell/route";
import { documents, isOfPurchases, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import type { ImportReport, WorkspaceInfo } from "../../types";
import { counted, listed, listedCounts } from "../../ui/format";
import { Card, Lead, Notes } from "../../ui/layout";
import { LastStep } from "./last_step";

function languageName(code: string): string {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
  } catch {
    return code; // it is no language's tag
  }
}

export function importInWords(report: ImportReport): string {
  const skipped = listedCounts(report.skipped_kinds);
  const parts = [
    `Added ${documents(report.added)}.`,
    report.replaced > 0 && `Replaced ${documents(report.replaced)}.`,
    report.unchanged > 0 && `Left ${documents(report.unchanged)} unchanged.`,
    skipped && `Skipped ${skipped}.`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** What the last build or import from this page had to say, unless it has been undone. */
function LastImport(): JSX.Element | null {
  const { stamp } = useShared();
  const steps = useCall("history", {}, stamp).value?.steps;
  const last = useKeptResults()
    .value?.filter(({ operation }) => operation === "build" || operation === "import")
    .find((result) => steps?.some(({ step, undone }) => step === result.step && !undone));
  const info = useKeptResult<WorkspaceInfo>(last?.number).value?.result;
  if (!info?.imported) return null;
  return (
    <Card title="How the last files were read">
      <p>{importInWords(info.imported)}</p>
      <Notes notes={info.notes} />
    </Card>
  );
}

export function Holdings(): JSX.Element {
  const { info, fields, dated } = useShared().overview;
  const languages = isOfPurchases.value
    ? []
    : (info.language ?? "").split(",").filter((code) => !["", "none", "auto"].includes(code));
  const facts: [string, string | false][] = [
    ["Different words", info.vocabulary.toLocaleString("en")],
    ["Empty", info.empty > 0 && `${documents(info.empty)}, with no topic`],
    ["Copies", info.duplicates > 0 && `${counted(info.duplicates, "repeat")} of another`],
    ["Dates", dated ? "Yes" : "None"],
    ["To filter and compare by", fields.length > 0 && fields.join(", ")],
    ["Read by meaning", !isOfPurchases.value && (info.vectors ? "Yes" : "No, by words alone")],
  ];
  const next = (
    <a class="button primary" href={link("data", "add")}>
      {isOfPurchases.value ? "Add purchases" : "Add documents"}
    </a>
  );
  return (
    <>
      <Lead title={say("Documents")} next={next}>
        This workspace holds {documents(info.documents)}
        {languages.length > 0 && ` in ${listed(languages.map(languageName))}`}. New ones get the present topics.
      </Lead>
      <LastStep commands={["import", "remove"]} />
      <div class="grid">
        <Card title="In short">
          <dl>
            {facts.map(
              ([name, value]) => value && [<dt key={name}>{say(name)}</dt>, <dd key={`${name}:`}>{value}</dd>],
            )}
          </dl>
        </Card>
        <LastImport />
      </div>
    </>
  );
}
