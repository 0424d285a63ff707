// The first step, when the workbench was started with no folder.
import type { JSX } from "preact";
import { request } from "../../shell/api";
import { loadDrafts } from "../../shell/drafts";
import { useAnswer } from "../../shell/loading";
import { refresh } from "../../shell/status";
import { Button, Form } from "../../ui/controls";
import { Card, Lead, Load } from "../../ui/layout";

async function open(name: string): Promise<void> {
  await request("workspaces", { name });
  await loadDrafts();
  await refresh();
}

export function Naming(): JSX.Element {
  const here = useAnswer("workspaces", "", () => request<{ folder: string; workspaces: string[] }>("workspaces"));
  return (
    <>
      <Lead title="Find the topics in your documents">
        First name a folder to keep the work in. Your files are only read, and nothing leaves this computer.
      </Lead>
      <Load from={here}>
        {({ folder, workspaces }) => (
          <>
            <Card title="Start something new">
              <Form onSubmit={(field) => open(field("name"))}>
                <input
                  name="name"
                  class="grow"
                  required
                  aria-label="The folder's name"
                  placeholder="A name, such as support"
                />
                <Button class="primary">Go on</Button>
              </Form>
              <p class="faint small path">It will be in {folder}</p>
            </Card>
            {workspaces.length > 0 && (
              <Card title="Or go on with earlier work">
                <div class="row">
                  {workspaces.map((name) => (
                    <Button key={name} class="path" action={() => open(name)}>
                      {name}
                    </Button>
                  ))}
                </div>
              </Card>
            )}
          </>
        )}
      </Load>
    </>
  );
}
