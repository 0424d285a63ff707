// The options of an import that the page has a control for. A refusal that names one is shown with that control.
import type { Arguments } from "../../types";

export type Name = keyof Arguments["build"];
export type Value = string | boolean | number | string[] | number[];
export type Options = Partial<Record<Name, Value>>;
export type Choice = [value: string | boolean, text: string];

export interface Option {
  label: string;
  /** A list of choices, one or several of the table's columns, one of its sheets, or typed text or numbers. */
  kind: Choice[] | "column" | "columns" | "sheet" | "typed" | "numbers";
  hint?: string;
  /** What it is called to leave it unset, if not "Automatic". */
  unset?: string;
}

const ENCODINGS: Choice[] = [
  ["utf-8", "Unicode (UTF-8)"],
  ["utf-16le", "Unicode (UTF-16, Windows)"],
  ["utf-16be", "Unicode (UTF-16, big-endian)"],
  ["cp1252", "Western European (Windows)"],
  ["macintosh", "Western European (Mac)"],
  ["cp1250", "Central European (Windows)"],
  ["cp1251", "Cyrillic (Windows)"],
  ["koi8-r", "Cyrillic (KOI8-R)"],
  ["cp866", "Cyrillic (DOS)"],
  ["cp1253", "Greek (Windows)"],
  ["cp1254", "Turkish (Windows)"],
  ["cp1255", "Hebrew (Windows)"],
  ["cp1256", "Arabic (Windows)"],
  ["cp1257", "Baltic (Windows)"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["euc-jp", "Japanese (EUC)"],
  ["euc-kr", "Korean"],
];

const FORMATS: Choice[] = [
  ["csv", "A table, such as CSV"],
  ["workbook", "A workbook"],
  ["text", "One document a file"],
  ["lines", "One document a line"],
  ["jsonl", "JSON"],
  ["mail", "Mail"],
  ["chat", "A chat"],
  ["references", "References"],
  ["mallet", "MALLET's lines"],
  ["vw", "Vowpal Wabbit's lines"],
];

/** Each choice's value is its key. */
function choices(texts: Record<string, string>): Choice[] {
  return Object.entries(texts);
}

function either(yes: string, no: string): Choice[] {
  return [
    [true, yes],
    [false, no],
  ];
}

export const OPTIONS: Partial<Record<Name, Option>> = {
  sheet: { label: "Sheet", kind: "sheet" },
  text: { label: "Text", kind: "columns", hint: "What the topics are found in" },
  date: { label: "Date", kind: "column", hint: "To see topics over time", unset: "None" },
  id: { label: "Id", kind: "column", hint: "To know each one again", unset: "Number them" },
  client: { label: "Who bought", kind: "column", unset: "Choose" },
  code: { label: "What was bought", kind: "column", unset: "Choose" },
  amount: { label: "Amount", kind: "column", unset: "None" },
  quantity: { label: "Quantity", kind: "column", hint: "If the amount is the price of one", unset: "None" },
  topics: { label: "Number of topics", kind: "numbers", hint: "Such as 20, or 8,40 for broad and fine ones" },
  format: { label: "Kind of file", kind: FORMATS },
  encoding: { label: "Character set", kind: ENCODINGS, hint: "If the letters look wrong" },
  delimiter: {
    label: "Between the cells",
    kind: choices({ ",": "Comma", ";": "Semicolon", tab: "Tab", "|": "Vertical bar" }),
  },
  header: { label: "The first row", kind: either("Names the columns", "Is like the others") },
  quotes: { label: "Quotation marks", kind: either("Enclose cells", "Are ordinary characters") },
  date_order: { label: "1/2/2024 is", kind: choices({ dmy: "1 February", mdy: "January 2" }) },
  decimal: { label: "Numbers look like", kind: choices({ point: "1,234.50", comma: "1.234,50" }) },
  spending: { label: "A purchase's amount is", kind: choices({ positive: "Positive", negative: "Negative" }) },
  per: {
    label: "A profile for each client",
    kind: choices({ week: "And week", month: "And month", quarter: "And quarter", year: "And year" }),
    unset: "Over all the time",
  },
  records: { label: "The list in the JSON", kind: "typed", hint: "Such as data.items; . is the whole file" },
  list_separator: {
    label: "Between tags",
    kind: choices({ ",": "Comma", ";": "Semicolon", "|": "Vertical bar", none: "Nothing: a cell is one tag" }),
  },
  has_ids: { label: "A line starts", kind: either("With its id", "With no id") },
  zero_based: { label: "Words are numbered", kind: either("From 0", "From 1") },
  transpose: { label: "Documents are", kind: either("The columns", "The rows") },
  vocab: { label: "The list of words", kind: choices({ none: "There is none" }) },
  split: { label: "Cut into passages", kind: "numbers", hint: "Of about this many words, such as 200", unset: "No" },
  language: { label: "Language", kind: "typed", hint: "Such as en, or en,ru" },
  min_df: { label: "Rarest words to use", kind: "typed", hint: "Those in at least this many documents" },
  max_df: { label: "Commonest words to use", kind: "typed", hint: "Those in at most this share, such as 100%" },
  keep_repeats: { label: "Repeats", kind: either("Count in full", "Count once") },
  id_prefix: {
    label: "Start each new id with",
    kind: "typed",
    hint: "To tell them from the old ones",
    unset: "Nothing",
  },
  replace: { label: "A known id", kind: [[true, "Replaces the old one"]], unset: "Is a mistake" },
  again: { label: "Purchases that are here already", kind: [[true, "Are added again"]], unset: "Are a mistake" },
};

/** Null unsets one. */
export function withOptions(options: Options, changes: Partial<Record<Name, Value | null>>): Options {
  return Object.fromEntries(Object.entries({ ...options, ...changes }).filter(([, value]) => value !== null));
}

/** Those among a message's options that have a control. */
export function controlsFor(named: [name: string, value: string][]): Name[] {
  return [...new Set(named.map(([name]) => name as Name))].filter((name) => Object.hasOwn(OPTIONS, name));
}
