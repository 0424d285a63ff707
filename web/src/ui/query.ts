// A query stands in the address as `q`. A pasted page is too long for that, so it is a draft, which `pasted` names.
import { draftOf, setDraft } from "../shell/drafts";
import type { Params, Route } from "../shell/route";

const MOST_IN_ADDRESS = 1000;
const MOST_KEPT = { pages: 50, characters: 600_000 };

type Kept = [name: string, length: number][];

/** Null if it was a pasted page that is no longer kept. */
export function queryOf({ query }: Route): string | null {
  return query.has("pasted") ? draftOf<string>(`pasted ${query.get("pasted")}`) : (query.get("q") ?? "");
}

/** The parameters that stand for a query. Keeping a long one forgets the oldest. */
export function keepQuery(text: string): Params {
  if (text.length <= MOST_IN_ADDRESS) return { q: text, pasted: "" };
  const earlier = draftOf<Kept>("pasted") ?? [];
  const name = earlier.find(([each]) => draftOf(`pasted ${each}`) === text)?.[0] ?? Date.now().toString(36);
  const kept: Kept = [[name, text.length]];
  let total = text.length;
  for (const [other, length] of earlier.filter(([each]) => each !== name)) {
    total += length;
    if (kept.length < MOST_KEPT.pages && total <= MOST_KEPT.characters) kept.push([other, length]);
    else setDraft(`pasted ${other}`, null);
  }
  setDraft(`pasted ${name}`, text);
  setDraft("pasted", kept);
  return { q: "", pasted: name };
}
