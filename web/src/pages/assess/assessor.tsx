// Whose work it is. A task is never shown beside the box for a name, so the name on the page is the one saved under.
import type { JSX } from "preact";
import { type Route, relink, replace } from "../../shell/route";
import { Button, Form } from "../../ui/controls";
import { Lead } from "../../ui/layout";

export function assessorOf(route: Route): string {
  return (route.query.get("assessor") ?? sessionStorage.getItem("assessor") ?? "").trim();
}

export function WorkingAs({ name, route }: { name: string; route: Route }): JSX.Element {
  const item = route.item === "judge" ? "judge" : "find";
  return (
    <p class="faint">
      Working as <strong>{name}</strong> <a href={relink({ ...route, item }, { who: "1" })}>Change</a>
    </p>
  );
}

export function AskName({ known, route }: { known: string[]; route: Route }): JSX.Element {
  const choose = (assessor: string): void => {
    if (!assessor) return;
    sessionStorage.setItem("assessor", assessor);
    replace(relink(route, { assessor, who: undefined, doc: undefined }));
  };
  return (
    <>
      <Lead title="Who are you?">Each person's work is kept under their name, and several can work at once.</Lead>
      <section class="card">
        <Form onSubmit={(field) => choose(field("assessor"))}>
          <input name="assessor" required aria-label="Your name" placeholder="Your name" />
          <Button class="primary">Go on</Button>
        </Form>
        {known.length > 0 && (
          <div class="row">
            <span class="faint">Or go on as</span>
            {known.map((name) => (
              <Button key={name} class="wraps" action={() => choose(name)}>
                {name}
              </Button>
            ))}
          </div>
        )}
      </section>
    </>
  );
}
