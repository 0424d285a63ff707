// The page's own words: for the kind of workspace, and for the library's messages.
import { signal } from "@preact/signals";
import { counted } from "../ui/format";

export const isOfPurchases = signal(false);

const PURCHASE_NOUNS: Record<string, string> = {
  document: "client",
  documents: "clients",
  word: "category",
  words: "categories",
  text: "purchases",
};

/** Puts the page's own sentence in the nouns of the workspace. What is in quotation marks is the user's, and stays. */
export function say(sentence: string): string {
  if (!isOfPurchases.value) return sentence;
  return sentence.replace(/“[^”]*”|"[^"]*"|‹[^›]*›|\b(?:documents?|words?|text)\b/gi, (found) => {
    const noun = PURCHASE_NOUNS[found.toLowerCase()] ?? found;
    return /^[A-Z]/.test(found) ? noun.charAt(0).toUpperCase() + noun.slice(1) : noun;
  });
}

/** As "1,200 documents", or "1 client". */
export function documents(count: number): string {
  return say(counted(count, "document"));
}

// The library names an option as ‹min_df› or ‹format=csv›.
const OPTION = /‹([a-z_]+)(?:=([^›]*))?›/g;
const COMMAND = /\btopicsmith [a-z]+|`[a-z]+[^`]*`/;

export function optionsIn(message: string): [name: string, value: string][] {
  return [...message.matchAll(OPTION)].map(([, name = "", value = ""]) => [name, value]);
}

/** A message or note of the library, less its advice on options and commands, for which the page has controls. */
export function plain(message: string): string {
  const [cause = "", ...rest] = message.split(/(?<=[.?]) (?=[A-Z‹`])|; (?=[^;]*[‹`])/);
  const kept = rest.filter((part) => optionsIn(part).length === 0 && !COMMAND.test(part));
  return say([cause.replace(OPTION, (_, name: string) => name.replaceAll("_", " ")), ...kept].join(" "));
}
