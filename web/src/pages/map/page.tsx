import type { JSX } from "preact";
import { Lead } from "../../ui/layout";

export function MapPage(): JSX.Element {
  return <Lead title="Map" />;
}
