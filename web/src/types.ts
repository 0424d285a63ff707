// The parts of the API's results that the pages read; see docs/workbench.md.

export type Verdict = "good" | "bad" | "neutral" | "none";
export interface Mark {
  id: string;
  verdict: Verdict;
  by_person: boolean;
  name: string;
  note: string;
}
export interface Word {
  word: string;
  weight: number;
}
export interface Share {
  id: string;
  name: string;
  weight: number;
}
export interface Typical {
  id: string;
  title: string;
  weight: number;
}

export interface Topic {
  id: string;
  level: number;
  name: string;
  background: boolean;
  dead: boolean;
  share: number;
  parents: string[];
  words: Word[];
  modalities: Record<string, Word[]>;
  spending: Word[];
  mark: Mark | null;
  seen: Mark | null;
}

export interface Level {
  topics: number;
  perplexities: number[];
}
export interface Overview {
  name: string;
  fields: string[];
  dated: boolean;
  has_bank: boolean;
  ordered: boolean;
  info: { documents: number; profiles: boolean; model: { version: number; parent: number | null; levels: Level[] } };
}

export interface Term extends Word {
  frequency: number;
}
export interface TopicView {
  terms: Record<string, Term[]>;
  main_modality: string;
  documents: Typical[];
}
export interface DocumentView {
  id: string;
  title: string;
  date: string | null;
  fields: Record<string, unknown>;
  topics: Share[];
  pieces: { text: string; topic: string }[];
  cut: boolean;
}

export interface Hit {
  id: string;
  score: number;
  title: string;
  date: string | null;
  snippet: string;
  topics: Share[];
  words: string[];
  matches: string[];
  duplicate_of: string | null;
}
export interface SearchResult {
  hits: Hit[];
  message: string | null;
  unknown_words: string[];
  map: { levels: Share[][]; groups: { topic: string; name: string; hits: string[] }[]; terms: string[] };
}

export interface ShareRow {
  topic: string;
  group: string;
  documents: number;
  share: number;
  low: number;
  high: number;
  overall: number;
  differs: boolean;
}
export interface ShareTable {
  by: string;
  rows: ShareRow[];
}

export interface ScoreReport {
  model: string;
  level: number;
  measures: { name: string; value: number | null; meaning: string; undefined: string | null }[];
  topics: { id: string; name: string; scores: Record<string, number | null> }[];
}
export interface CountReport {
  topics: number[];
  recommended: [number, number] | null;
  reason: string;
  criteria: {
    name: string;
    direction: string;
    mean: (number | null)[];
    curves: (number | null)[][];
    shape: { kind: string };
  }[];
}

export interface Edited {
  id: string;
  name: string;
  words: string[];
  distance: number | null;
  seen: Mark | null;
}
export interface EditReport {
  version: number;
  kept: Edited[];
  changed: Edited[];
  found: Edited[];
  lost: Edited[];
  notes: string[];
}

export interface Step {
  step: number;
  command: string;
  summary: string;
  time: number;
  documents: number;
  version: number | null;
  parent: number | null;
  topics: number[];
  undone: boolean;
  pruned: boolean;
  current: boolean;
}
export interface Trial {
  id: number;
  parent: number | null;
  stage: string;
  values: Record<string, number>;
  scores: Record<string, number | null>;
  selected: boolean;
  failure: string | null;
}
export interface Experiment {
  recipe: string;
  version: number;
  best: number;
  trials: Trial[];
}
export interface Compared {
  id: string;
  name: string;
  own_words: string[];
}
export interface Pair {
  first: Compared | null;
  second: Compared | null;
  distance: number | null;
  shared_words: string[];
}
export interface Bank {
  measure: string;
  perplexity: number | null;
  models: number;
  topics: { id: string; name: string; score: number | null; recurred: number; models: number; words: string[] }[];
}

export interface Estimate {
  mean: number;
  low: number;
  high: number;
}
export interface SourceScores {
  name: string;
  queries: number;
  precision: Estimate;
  recall: Estimate;
  ndcg: Estimate | null;
  map: Estimate | null;
  median_seconds: number | null;
}
export interface AssessmentReport {
  depth: number;
  judgements: number;
  methods: SourceScores[];
  assessors: SourceScores[];
  agreement: { observed: number } | null;
}
export interface Query {
  id: string;
  text: string;
}
export interface PoolItem {
  query: string;
  document: string;
  title: string;
  text: string;
}

export interface Job {
  number: number;
  running: boolean;
  stage: string;
  fraction: number | null;
}
export interface Status {
  stamp: string;
  job: Job | null;
}

/** What each operation returns. */
export interface Results {
  overview: Overview;
  topics: { topics: Topic[] };
  topic: TopicView;
  document: DocumentView;
  search: SearchResult;
  shares: ShareTable;
  score: ScoreReport;
  count: CountReport;
  mark: unknown;
  improve: EditReport;
  merge: EditReport;
  split: EditReport;
  ban: EditReport;
  undo: { left: Step; current: Step };
  history: { steps: Step[] };
  experiments: { experiments: Experiment[] };
  compare: { pairs: Pair[] };
  use: unknown;
  bank: Bank;
  bank_grow: Bank;
  bank_use: unknown;
  document_map: { points: { id: string; title: string; topic: string; x: number; y: number }[] };
  spectrum: { topics: string[]; gaps: number[] };
  assess_list: { queries: Query[]; answers: number; judgements: number };
  assess_queries: unknown;
  assess_found: unknown;
  assess_pool: unknown;
  assess_sheet: { items: PoolItem[] };
  assess_judge: unknown;
  assess_report: AssessmentReport;
}
