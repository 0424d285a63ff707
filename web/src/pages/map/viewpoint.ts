// Where the map is seen from. Back and reload keep that, and a topic or document that is asked for is brought into view.
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { usePlace } from "../../shell/places";
import { type Atlas, placeOf } from "./atlas";
import { aimAtRegion, type Camera, pointsInView, project, type Size, wholeMap } from "./camera";

export function useSize(holder: RefObject<HTMLElement>): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const measure = (): void => {
      const { clientWidth: width = 0, clientHeight: height = 0 } = holder.current ?? {};
      if (width > 0 && height > 0)
        setSize((old) => (old?.width === width && old.height === height ? old : { width, height }));
    };
    measure();
    const observer = new ResizeObserver(measure);
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

interface Wanted {
  topic: string;
  query: string;
  /** The point of the document that is open. */
  open?: number;
}

export function useCamera(atlas: Atlas, size: Size | null, wanted: Wanted): [Camera, (camera: Camera) => void] {
  const { topic, query, open } = wanted;
  // With what was wanted when the user last moved it.
  const [kept, keep] = usePlace<(Wanted & { layout: string; camera: Camera }) | null>("map camera", null);
  const region = atlas.levels.flatMap(({ regions }) => regions).find(({ id, size }) => id === topic && size > 0);
  const isKept = kept?.layout === atlas.layout && kept.topic === topic && (kept.query === query || query === "");
  let camera = isKept ? kept.camera : region ? aimAtRegion(atlas, region) : wholeMap(atlas);
  if (open !== undefined && size && !(isKept && kept.open === open)) {
    const [x, y] = placeOf(atlas, open);
    if (pointsInView(atlas, project(atlas, camera, size), Uint32Array.of(open)).length === 0)
      camera = { ...camera, x, y };
  }
  return [camera, (next) => keep({ ...wanted, layout: atlas.layout, camera: next })];
}
