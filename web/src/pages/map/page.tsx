import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { runJob } from "../../shell/actions";
import { useCall } from "../../shell/loading";
import { link, type Route } from "../../shell/route";
import { isBusy, status } from "../../shell/status";
import { documents, say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { Button, useAction } from "../../ui/controls";
import { Lead, Load, Pending } from "../../ui/layout";
import { atlasOf } from "./atlas";
import { Explorer } from "./explorer";
import "./map.css";

/** It starts by itself, but only once: a user who cancelled it is not overruled. */
function LayingOut({ onDone }: { onDone: () => void }): JSX.Element {
  const count = documents(useShared().overview.info.documents);
  const job = status.value?.job;
  const isUnderWay = job?.operation === "map_layout" && job.running;
  const [isStopped, setStopped] = useState(false);
  const [isRunning, run] = useAction();
  const layOut = async (): Promise<void> => {
    setStopped(false);
    let result: unknown;
    try {
      result = await runJob("map_layout", {});
    } finally {
      setStopped(!result);
      onDone();
    }
  };
  const [hasStarted, setStarted] = useState(false);
  useEffect(() => {
    if (hasStarted || (isBusy() && !isUnderWay)) return;
    setStarted(true);
    if (!isUnderWay) run(layOut);
  }, [isBusy()]);
  if (isStopped && !isUnderWay && !isRunning) {
    const again = (
      <Button class="primary" writes action={() => run(layOut)}>
        Make the map
      </Button>
    );
    return (
      <Lead title="Map" next={again}>
        The map of the {count} is not made yet.
      </Lead>
    );
  }
  return (
    <>
      <Lead title="Map">
        The {count} are being placed near those most like them. This is done once, and you can use the other pages
        meanwhile.
      </Lead>
      <Pending />
    </>
  );
}

export function MapPage({ route }: { route: Route }): JSX.Element {
  const { stamp, overview } = useShared();
  const [layouts, setLayouts] = useState(0);
  const isEmpty = overview.info.documents === 0;
  const places = useCall("map_places", isEmpty ? null : {}, `${stamp} ${layouts}`);
  const atlas = useMemo(() => (places.value?.ready ? atlasOf(places.value) : null), [places.value]);
  if (isEmpty) {
    const add = (
      <a class="button primary" href={link("data")}>
        {say("Add documents")}
      </a>
    );
    return (
      <Lead title="Map" next={add}>
        {say("There are no documents to show.")}
      </Lead>
    );
  }
  if (atlas) return <Explorer atlas={atlas} route={route} />;
  return <Load from={places}>{() => <LayingOut onDone={() => setLayouts((count) => count + 1)} />}</Load>;
}
