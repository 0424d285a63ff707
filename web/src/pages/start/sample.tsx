// The first rows or documents, as the import would read them.
import type { JSX } from "preact";
import { say } from "../../shell/wording";
import { useFirst } from "../../ui/layout";
import { type Name, OPTIONS } from "./options";
import { type Intake, type Preview, usedColumns } from "./preview";

const ROLES: Name[] = ["text", "client", "code", "amount", "quantity", "date", "id"];

function Rows({ intake, preview }: { intake: Intake; preview: Preview }): JSX.Element {
  const [columns, more] = useFirst("sample columns", preview.columns, 30);
  const roleOf = (column: string): string | undefined => {
    const role = ROLES.find((name) => usedColumns(intake, name).includes(column));
    return role ? OPTIONS[role]?.label : column === preview.title ? "Title" : undefined;
  };
  const rows = Math.max(...columns.map(({ values }) => values.length));
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard too */}
      <section class="sample" aria-label="The first rows" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map(({ name, heading }) => (
                <th key={name} class={roleOf(name) && "used"}>
                  {heading} {roleOf(name) && <span class="badge">{say(roleOf(name) ?? "")}</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {Array.from({ length: rows }, (_, row) => (
              <tr key={row}>
                {columns.map(({ name, values }) => (
                  <td key={name} class={roleOf(name) && "used"}>
                    <div>{values[row]}</div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {more}
    </>
  );
}

export function Sample({ intake, preview }: { intake: Intake; preview: Preview }): JSX.Element {
  if (preview.columns.length > 0) return <Rows intake={intake} preview={preview} />;
  return (
    <ul class="first-documents">
      {preview.documents.map(({ id, title, text }) => (
        <li key={id}>
          <strong>{title || id}</strong>
          <div class="faint">{text}</div>
        </li>
      ))}
    </ul>
  );
}
