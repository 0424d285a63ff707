import type { JSX } from "preact";
import { useDraft } from "../../shell/drafts";
import { attempt } from "../../shell/notices";
import { go, type Route, relink } from "../../shell/route";
import { isOfPurchases } from "../../shell/wording";
import { Button, Form } from "../../ui/controls";
import { keepQuery } from "../../ui/query";
import { AFRESH, isAsked } from "./asking";

const MOST_CHARACTERS = 200_000;

/** What was typed over a query and not yet sent. */
interface Unsent {
  over: string;
  text: string;
}

async function textOf(file: File): Promise<string> {
  const text = await file.slice(0, 8 * MOST_CHARACTERS).text();
  if (/[\0\ufffd]/.test(text.slice(0, -1)))
    throw new Error(`“${file.name}” is not plain text in UTF-8. Open it, and paste its text`);
  if (!/\.html?$/i.test(file.name)) return text;
  return text.replace(/<(script|style)\b.*?<\/\1>|<[^>]*>|&\w+;/gis, " ").replace(/\s+/g, " ");
}

export function QueryForm({ route, applied }: { route: Route; applied: string }): JSX.Element {
  const [unsent, setUnsent] = useDraft<Unsent | null>("unsent query", null);
  const over = route.query.get("pasted") ?? applied;
  const text = unsent && (unsent.over === over || !isAsked(route)) ? unsent.text : applied;
  const send = (typed: string): void => {
    if (typed.length > MOST_CHARACTERS) throw new Error("A query may have up to 200,000 characters");
    go(relink(route, { ...AFRESH, ...keepQuery(typed), ...(typed !== applied && { plain: "" }) }));
    setUnsent(null);
  };
  const drop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void attempt(async () => send((await textOf(file)).trim()));
  };
  const press = (event: JSX.TargetedKeyboardEvent<HTMLTextAreaElement>): void => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  };
  const isEdited = text.trim() !== applied;
  const hint = isOfPurchases.value
    ? "Name some kinds of purchase, with commas between them"
    : "Type a few words, paste a page, or drop a text file here";
  return (
    <Form kind="query" onSubmit={(field) => send(field("q"))}>
      <textarea
        name="q"
        rows={text.length > 120 || text.includes("\n") ? 5 : 2}
        aria-label="Query"
        placeholder={hint}
        value={text}
        onInput={({ currentTarget: { value } }) => setUnsent(value === applied ? null : { over, text: value })}
        onDrop={drop}
        onDragOver={(event) => event.preventDefault()}
        onKeyDown={press}
      />
      <Button class={isEdited || !isAsked(route) ? "primary" : undefined}>Search</Button>
      {isEdited && isAsked(route) && <p class="faint small">Not searched yet: the hits are of the earlier query.</p>}
    </Form>
  );
}
