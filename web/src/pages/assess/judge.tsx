// The second task: to grade what the methods and the other people found, with no sign of who found what.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { change } from "../../shell/actions";
import { useKeys } from "../../shell/keyboard";
import { useIsHere } from "../../shell/places";
import { relink, replace, route } from "../../shell/route";
import { documents, say } from "../../shell/wording";
import { Button, useAction } from "../../ui/controls";
import { Fold, Lead, Load } from "../../ui/layout";
import { Text, useText } from "./reading";
import { nextStep, type Work } from "./work";

const GRADES = ["Not relevant", "Relevant", "Very relevant"];

function show(doc: string | undefined): void {
  replace(relink(route.peek(), { doc }));
}

function Graded({ query, clear }: Pick<Work, "query"> & { clear: (id: string) => unknown }): JSX.Element {
  return (
    <Fold title="Your grades">
      <ul class="card assess-list">
        {query.graded.toReversed().map(({ id, title, grade }) => (
          <li key={id}>
            <a class="grow" href={relink(route.value, { doc: id })} onClick={() => scrollTo(0, 0)}>
              {title || id}
            </a>
            <span class="badge">{GRADES[grade ?? 0] ?? `Grade ${grade}`}</span>
            <Button class="quiet" action={() => clear(id)}>
              Clear
            </Button>
          </li>
        ))}
      </ul>
    </Fold>
  );
}

export function JudgeTask({ assessor, query, queries, children }: Work & { children: ComponentChildren }): JSX.Element {
  const isHere = useIsHere();
  const [isSaving, run] = useAction();
  // `query` comes a moment after a grade is saved, and until then still lists the document as ungraded.
  const saved = useRef(new Set<string>());
  const unsaved = (): string[] => query.to_grade.filter((id) => !saved.current.has(id));
  // The address holds the document, so that it stays put when another person's finds join the list.
  const asked = route.value.query.get("doc") ?? "";
  const graded = query.graded.map(({ id }) => id);
  const isKnown = graded.includes(asked) || query.to_grade.includes(asked);
  const current = query.is_pooled ? (isKnown ? asked : unsaved()[0]) : undefined;
  useLayoutEffect(() => {
    if (current && current !== asked) show(current);
  }, [current, asked]);
  const text = useText(current);
  useText(unsaved().find((id) => id !== current)); // fetched ahead

  const isOff = isSaving || !text.value;
  const give = (grades: number): void =>
    run(async () => {
      if (!current) return;
      await change("assess_judge", { assessor, queries: query.id, documents: current, grades });
      saved.current.add(current);
      if (!isHere()) return;
      show(unsaved()[0]);
      scrollTo(0, 0);
    });
  const clear = async (id: string): Promise<void> => {
    await change("assess_withdraw", { assessor, query: query.id, documents: id });
    saved.current.delete(id);
  };
  const order = [...new Set([...graded, ...saved.current])];
  const earlier = order.slice(0, current && order.includes(current) ? order.indexOf(current) : undefined).at(-1);
  useKeys({
    ...Object.fromEntries(GRADES.map((_, grade) => [grade, !isOff && (() => give(grade))])),
    ArrowLeft: !isSaving && earlier !== undefined && (() => show(earlier)),
  });

  const left = unsaved().length;
  const all = graded.length + query.to_grade.length;
  const given = query.graded.find(({ id }) => id === current)?.grade;
  const [nextText, nextAddress] = nextStep(
    assessor,
    queries.filter(({ id }) => id !== query.id),
  );
  const lead = query.is_pooled ? (
    <Lead
      title="Grade what was found"
      next={
        !current && (
          <a class="button primary" href={nextAddress}>
            {nextText}
          </a>
        )
      }
    >
      {all === 0 && "The search found nothing for this query."}
      {all > 0 && left === 0 && `You have graded all ${documents(all)} for this query.`}
      {left > 0 && `${all - left} of ${all} graded. ${say("How well does this document fit the query?")}`}
    </Lead>
  ) : (
    <Lead
      title="Grade what was found"
      next={
        <Button class="primary" action={() => change("assess_pool", { only_new: true })}>
          Start grading
        </Button>
      }
    >
      You will see what each way of searching and each other person found, shuffled, with no sign of who found what.
    </Lead>
  );
  return (
    <>
      {lead}
      {children}
      {current && (
        <section class="card" aria-label="To be graded">
          <div class="row grades">
            {GRADES.map((name, grade) => (
              <Button key={name} isOff={isOff} aria-pressed={given === grade} action={() => give(grade)}>
                {name} <kbd class="optional">{grade}</kbd>
              </Button>
            ))}
            <Button class="quiet" isOff={isSaving || earlier === undefined} action={() => show(earlier)}>
              Previous <kbd class="optional">←</kbd>
            </Button>
          </div>
          <Load from={text}>{(view) => <Text view={view} />}</Load>
        </section>
      )}
      {graded.length > 0 && <Graded query={query} clear={clear} />}
    </>
  );
}
