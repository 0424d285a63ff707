// The state of files on their way in: what has come, how it is to be read, and what that gives.
import { useEffect, useRef } from "preact/hooks";
import { awaitJob } from "../../shell/actions";
import { Refusal, request } from "../../shell/api";
import { setDraft, useDraft } from "../../shell/drafts";
import { type Loading, useAnswer } from "../../shell/loading";
import { isBusy, status } from "../../shell/status";
import type { Job, Results, WorkspaceInfo } from "../../types";
import { type Name, type Options, type Value, withOptions } from "./options";
import { sending, type Uploads, uploadsVersion, useUploads } from "./uploading";

export type Preview = Results["preview"];
type Purpose = "build" | "import";

export interface Intake {
  purpose: Purpose;
  uploads: Loading<Uploads>;
  options: Options;
  set: (changes: Partial<Record<Name, Value | null>>) => void;
  /** Reads the table as purchases, or as texts. */
  setPurchases: (isOn: boolean) => void;
  /** The last one, while that of newer options is on its way. */
  preview?: Preview;
  /** Why these options do not do. */
  problem?: Refusal;
  /** Why the last try failed. It reads all, and so may meet what the preview did not. */
  failure?: Refusal;
  isReady: boolean;
  /** Null if it failed or was cancelled. */
  run: () => Promise<WorkspaceInfo | null>;
}

interface Choices {
  options: Options;
  /** Whether it is settled that they are texts, or purchases. */
  hasKind?: boolean;
  /** Whether a column of dates was chosen for the user, who may since have taken it back. */
  hasDate?: boolean;
}

const CHOICES = "upload choices";
const PURCHASE_COLUMNS = ["client", "code", "amount", "quantity", "date"] as const;
/** They go with one sheet's header, or one kind of table. */
const NO_COLUMNS = { text: null, id: null, date: null, client: null, code: null, amount: null, quantity: null };
const NOT_OF_READING: Name[] = ["topics", "keep_repeats", "encoder"];

/** The columns that have a role: the user's choice, or else the import's. */
export function usedColumns({ options, preview }: Intake, name: Name): string[] {
  const guessed = name === "text" || name === "id" || name === "date" ? preview?.[name] : undefined;
  return [options[name] ?? guessed ?? []].flat().map(String);
}

/** That of the last job, if it was ours and the files are still the same. */
function useFailure(purpose: Purpose): Refusal | undefined {
  const job = status.value?.job;
  const files = useRef({ job: job?.number, version: uploadsVersion.value });
  if (files.current.job !== job?.number) files.current = { job: job?.number, version: uploadsVersion.value };
  const isOurs = job?.failed && job.operation === purpose && files.current.version === uploadsVersion.value;
  const { error } = useAnswer(isOurs ? `job ${job.number}` : null, "", () => request("job"));
  return error instanceof Refusal && !error.marked.startsWith("it was cancelled") ? error : undefined;
}

export function useIntake(purpose: Purpose): Intake {
  const uploads = useUploads();
  const [choices, setChoices] = useDraft<Choices>(CHOICES, { options: {} });
  const { options } = choices;
  const all = { ...options, ...(purpose === "import" && { append: true }) };
  const reading = Object.fromEntries(Object.entries(all).filter(([name]) => !NOT_OF_READING.includes(name as Name)));
  const hasFiles = Boolean(uploads.value?.files);
  const state = JSON.stringify([reading, uploads.value, uploadsVersion.value]);
  const answer = useAnswer(hasFiles ? "preview" : null, state, () => request<Preview>("uploads/preview", reading));
  const last = useRef<Preview>();
  last.current = hasFiles ? (answer.value ?? last.current) : undefined;
  const preview = last.current;
  const isFresh = answer.state === state;

  const setPurchases = (isOn: boolean): void => {
    const columns = Object.fromEntries(PURCHASE_COLUMNS.map((name) => [name, preview?.purchases?.[name] ?? null]));
    const own = isOn ? { ...columns, encoder: null, split: null } : { decimal: null, spending: null, per: null };
    setChoices({ options: withOptions(options, { ...NO_COLUMNS, ...own }), hasKind: true });
  };
  const looksLikePurchases = purpose === "build" && isFresh && !choices.hasKind && Boolean(preview?.purchases);
  useEffect(() => {
    if (looksLikePurchases) setPurchases(true);
  }, [looksLikePurchases]);
  const mayChooseDate = purpose === "build" && isFresh && !looksLikePurchases && !choices.hasDate;
  const likelyDate = mayChooseDate ? preview?.likely_date : null;
  useEffect(() => {
    if (likelyDate) setChoices({ ...choices, options: withOptions(options, { date: likelyDate }), hasDate: true });
  }, [likelyDate]);
  // Choices are made for some files, and must not meet the next.
  const isStale = uploads.value?.files === 0 && (Object.keys(options).length > 0 || choices.hasKind || choices.hasDate);
  useEffect(() => {
    if (isStale) setChoices(null);
  }, [isStale]);

  const marked = answer.error ? ((answer.error as Refusal).marked ?? answer.error.message) : answer.value?.problem;
  const hasNoText = Array.isArray(options.text) && options.text.length === 0;
  const problem = hasNoText
    ? new Refusal("no column is ticked; tick one or more as ‹text›")
    : marked
      ? new Refusal(marked)
      : undefined;
  return {
    purpose,
    uploads,
    options,
    set: (changes) =>
      setChoices(
        "sheet" in changes || "header" in changes || "delimiter" in changes || "records" in changes
          ? { options: withOptions(options, { ...NO_COLUMNS, ...changes }) }
          : { ...choices, options: withOptions(options, changes) },
      ),
    setPurchases,
    preview,
    problem,
    failure: useFailure(purpose),
    isReady:
      Boolean(preview) && !(isFresh && problem) && !looksLikePurchases && !likelyDate && !sending.value && !isBusy(),
    run: async () => {
      const before = status.peek()?.job?.number;
      const info = await awaitJob<WorkspaceInfo>(() => request<Job>(`uploads/${purpose}`, all)).catch((error) => {
        if (status.peek()?.job?.number === before) throw error;
        return null; // the job's own failure, which the page shows with its controls
      });
      if (info) setDraft(CHOICES, null);
      return info;
    },
  };
}
