import type { JSX } from "preact";
import type { Route } from "../../shell/route";
import type { DocumentView } from "../../types";
import { Bars } from "../../ui/bars";
import { Card, Empty } from "../../ui/layout";
import { lighter } from "../../ui/lit";

/** A client's text is each category with its amount, the largest first: "Bakery 12.50 · Fuel 8.00". */
export function Spending({ view, route }: { view: DocumentView; route: Route }): JSX.Element {
  const light = lighter(route.query.getAll("lit"), { anyCase: true });
  const bars = [...view.text.matchAll(/(.+?) (-?[\d.]+)(?: · |$)/gs)].map(([, name = "", amount = ""]) => ({
    label: light(name),
    value: Number(amount),
    text: Number(amount).toLocaleString("en", { minimumFractionDigits: amount.includes(".") ? 2 : 0 }),
  }));
  const kind = "spent" in view.fields ? "Spending" : "Purchases";
  return (
    <Card title={`${kind} in ${bars.length.toLocaleString("en")} ${bars.length === 1 ? "category" : "categories"}`}>
      {bars.length === 0 ? <Empty>This client has no purchases.</Empty> : <Bars bars={bars} />}
    </Card>
  );
}
