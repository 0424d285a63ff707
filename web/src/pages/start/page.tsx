import type { JSX } from "preact";
import { Lead } from "../../ui/layout";

export function StartPage(): JSX.Element {
  return <Lead title="Start" />;
}
