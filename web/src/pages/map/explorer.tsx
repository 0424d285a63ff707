// The map with all that is around it.
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { useKeys } from "../../shell/keyboard";
import { useCall } from "../../shell/loading";
import { attempt, notify } from "../../shell/notices";
import { go, type Route, relink, replace, route as shownRoute } from "../../shell/route";
import { say } from "../../shell/wording";
import { useShared } from "../../shell/workspace";
import { Button } from "../../ui/controls";
import { Card, Lead, Load, Notes, Pending } from "../../ui/layout";
import { type Atlas, allPoints, unpack } from "./atlas";
import { levelAt, moved, pointsInView, project, wholeMap } from "./camera";
import { useColouring } from "./colouring";
import { conclusionOf } from "./conclusion";
import { Legend } from "./legend";
import { useLighting } from "./lighting";
import { ColourChoice, Narrowing, useColourField } from "./narrowing";
import { Outcomes } from "./outcomes";
import { LitList, Reader, summaryOf } from "./reading";
import { conditionOf, keepSelection, pointsOf, pointsWithin } from "./selection";
import { Stage } from "./stage";
import { useCamera, useSize } from "./viewpoint";

function useOpenPoint({ numbering }: Atlas, id: string | null): number | undefined {
  const { value } = useCall("map_matches", id ? { numbering, ids: [id] } : null, "");
  return value && new Uint32Array(unpack(value.points))[0];
}

export function Explorer({ atlas, route }: { atlas: Atlas; route: Route }): JSX.Element {
  const { byId } = useShared();
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const lighting = useLighting(atlas, route);
  const { points: lit, query, topic, selection } = lighting;
  const [field] = useColourField(route);
  const colouring = useColouring(atlas, field);
  const doc = route.query.get("doc");
  const open = useOpenPoint(atlas, doc);
  const [camera, setCamera] = useCamera(atlas, size, { topic: topic?.id ?? "", query, open });
  const [isSelecting, setSelecting] = useState(false);
  useKeys({ Escape: isSelecting && (() => setSelecting(false)) });

  const leastLevel = (topic?.level ?? 1) - 1;
  const all = useMemo(() => allPoints(atlas.count), [atlas]);
  const inView = (points: Uint32Array): Uint32Array =>
    size ? pointsInView(atlas, project(atlas, camera, size), points) : points;
  const litInView = useMemo(() => inView(lit ?? all), [lit, all, camera.x, camera.y, camera.zoom, size]);
  const conclusion = useMemo(() => conclusionOf(atlas, byId, lighting), [atlas, byId, lit, lighting.isLoading]);

  const select = (points: Uint32Array, isAdded = false): void => {
    if (points.length === 0) {
      notify({ text: say("There are no documents there.") });
      return;
    }
    const sets = isAdded && selection ? [points, pointsOf(atlas, selection)] : [points];
    setSelecting(false);
    setCamera(camera);
    go(relink(route, { selection: keepSelection(conditionOf(atlas, ...sets)), hit: undefined, doc: undefined }));
  };
  const read = async (point: number): Promise<void> => {
    const summary = await summaryOf(atlas, point);
    setCamera(camera);
    if (shownRoute.peek().page === "map") replace(relink(shownRoute.peek(), { doc: summary?.id }));
  };
  const zoomBy = (factor: number) => () => size && setCamera(moved(atlas, camera, size, { factor }));
  const next = lit?.length ? (
    <Outcomes atlas={atlas} points={lit} />
  ) : (
    <Button class="primary" action={() => setSelecting(true)}>
      {say("Select documents")}
    </Button>
  );
  return (
    <div class="map">
      <Lead title="Map" next={next}>
        <span role="status">{conclusion}</span>
      </Lead>
      <Narrowing atlas={atlas} route={route} lighting={lighting} />
      <Notes notes={lighting.notes} />
      {lighting.error && <Pending error={lighting.error} />}
      <div class="map-columns">
        <section class="map-main" aria-label="Map">
          <div class="row map-tools">
            <Button data-repeats aria-label="Zoom in" action={zoomBy(2)}>
              +
            </Button>
            <Button data-repeats aria-label="Zoom out" action={zoomBy(0.5)}>
              −
            </Button>
            <Button action={() => setCamera(wholeMap(atlas))}>Whole map</Button>
            <span class="grow faint small optional">
              {isSelecting ? "Draw around some dots. With Shift, they are added." : "Click a dot to read it."}
            </span>
            <Button aria-pressed={isSelecting} action={() => setSelecting(!isSelecting)}>
              Lasso
            </Button>
            <Button action={() => select(inView(all))}>Select all in view</Button>
            {selection && (
              <Button action={() => go(relink(route, { selection: undefined, hit: undefined }))}>Unselect</Button>
            )}
          </div>
          <div ref={frame} class="map-frame">
            {size && (
              <Stage
                {...{ atlas, size, camera, leastLevel, lit, open, isSelecting }}
                colouring={colouring.value}
                onMove={setCamera}
                onOpen={(point) => attempt(() => read(point))}
                onSelect={(outline, isAdded) => select(pointsWithin(atlas, outline), isAdded)}
              />
            )}
          </div>
        </section>
        <div class="map-side">
          {doc && <Reader key={doc} route={route} id={doc} />}
          <Card title={say("Documents in view")} tools={<ColourChoice route={route} />}>
            <Load from={colouring}>
              {(value) => (
                <Legend
                  route={route}
                  colouring={value}
                  level={Math.max(levelAt(atlas, camera.zoom), leastLevel)}
                  points={litInView}
                  lines={lit && !field ? 3 : 15}
                />
              )}
            </Load>
          </Card>
          {lighting.isLoading && <Pending />}
          {lit && lit.length > 0 && (
            <LitList atlas={atlas} route={route} title={query ? "Best first" : "Read them"} points={lit} />
          )}
        </div>
      </div>
    </div>
  );
}
