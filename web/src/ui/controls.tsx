// Buttons and forms. Each is off while its own action runs, and shows that action's failure.
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { attempt } from "../shell/notices";
import { isBusy } from "../shell/status";

/** Runs one action at a time, and drops those that come meanwhile. */
export function useAction(): [isRunning: boolean, run: (action: () => unknown) => void] {
  const running = useRef(false);
  const [isRunning, setRunning] = useState(false);
  const run = async (action: () => unknown): Promise<void> => {
    if (running.current) return;
    running.current = true;
    setRunning(true);
    await attempt(action);
    running.current = false;
    setRunning(false);
  };
  return [isRunning, run];
}

interface ButtonProps extends Omit<JSX.ButtonHTMLAttributes<HTMLButtonElement>, "disabled" | "onClick" | "action"> {
  /** Without one, the button submits its form. */
  action?: () => unknown;
  isOff?: boolean;
  /** It changes the workspace, and so is off while a job runs. */
  writes?: boolean;
}

export function Button({ action, isOff, writes, ...rest }: ButtonProps): JSX.Element {
  const [isRunning, run] = useAction();
  return (
    <button
      type={action ? "button" : "submit"}
      aria-disabled={isOff || isRunning || (writes && isBusy()) || undefined}
      onClick={action && (() => run(action))}
      {...rest}
    />
  );
}

/** A form that gives its fields' texts by name. */
export function Form({
  onSubmit,
  children,
  kind = "row",
}: {
  onSubmit: (field: (name: string) => string, form: HTMLFormElement) => unknown;
  children: ComponentChildren;
  kind?: string;
}): JSX.Element {
  const [isRunning, run] = useAction();
  const submit = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const values = new FormData(form);
    run(() => onSubmit((name) => String(values.get(name) ?? "").trim(), form));
  };
  return (
    <form class={kind} aria-busy={isRunning} onSubmit={submit}>
      {children}
    </form>
  );
}

/** For a dialog that is open for as long as it is drawn. */
export function useModal(): RefObject<HTMLDialogElement> {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return dialog;
}

/** Asks before something that replaces or removes work. Show it while the question is open. */
export function Confirm({
  title,
  yes,
  action,
  onClose,
  children,
}: {
  title: string;
  yes: string;
  action: () => unknown;
  onClose: () => void;
  children: ComponentChildren;
}): JSX.Element {
  const dialog = useModal();
  const agree = (): void => {
    dialog.current?.close();
    void attempt(action);
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <div class="row">
        <Button action={() => dialog.current?.close()}>Not now</Button>
        <Button class="primary" writes action={agree}>
          {yes}
        </Button>
      </div>
    </dialog>
  );
}
