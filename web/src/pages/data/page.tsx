import type { JSX } from "preact";
import { Lead } from "../../ui/layout";

export function DataPage(): JSX.Element {
  return <Lead title="Data" />;
}
