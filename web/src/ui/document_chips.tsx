import type { JSX } from "preact";
import { link } from "../shell/route";
import { useFirst } from "./layout";

/** Links to documents by their ids: the first `step`, and more on request. */
export function DocumentChips({ name, ids, step }: { name: string; ids: string[]; step: number }): JSX.Element {
  const [shown, more] = useFirst(name, ids, step);
  return (
    <>
      <p class="chips">
        {shown.map((id) => (
          <a key={id} class="path" href={link("document", id)}>
            {id}
          </a>
        ))}
      </p>
      {more}
    </>
  );
}
