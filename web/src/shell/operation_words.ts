// What the page calls the long operations.
import { say } from "./wording";

interface JobWords {
  doing: string;
  done: string;
  /** Where its outcome shows, if not on the page of kept results. */
  page?: string;
}

const JOBS: Record<string, JobWords> = {
  build: { doing: "Finding the topics", done: "The topics are ready.", page: "topics" },
  import: { doing: "Adding documents", done: "The documents were added.", page: "data" },
  remove: { doing: "Removing documents", done: "The documents were removed.", page: "data" },
  train: { doing: "Training a model", done: "The new model is ready.", page: "models" },
  improve: { doing: "Improving the topics", done: "The topics were improved." },
  merge: { doing: "Merging topics", done: "The topics were merged." },
  split: { doing: "Splitting a topic", done: "The topic was split." },
  ban: { doing: "Taking a word out", done: "The word was taken out." },
  unban: { doing: "Putting a word back", done: "The word was put back." },
  use: { doing: "Changing the model", done: "The model was changed.", page: "models" },
  bank_grow: { doing: "Filling the bank", done: "The bank was filled." },
  bank_use: { doing: "Training a model", done: "The new model is ready.", page: "models" },
  adopt: { doing: "Making a topic", done: "The new topic is ready." },
  map_layout: { doing: "Making the map", done: "The map is ready.", page: "map" },
  count: { doing: "Trying numbers of topics", done: "There is advice on the number of topics." },
  score: { doing: "Measuring the topics", done: "The topics were measured.", page: "topics" },
};

export function jobWords(operation: string): JobWords {
  const { doing, done, page } = JOBS[operation] ?? { doing: "Working", done: "The work is done." };
  return { doing: say(doing), done: say(done), page };
}
