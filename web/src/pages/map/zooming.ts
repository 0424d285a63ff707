// Wheel, drag, pinch and double click, by d3-zoom.
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Atlas } from "./atlas";
import { type Camera, clamp, fittingScale, MOST_ZOOM, project, type Size } from "./camera";

interface Zooming {
  atlas: Atlas;
  size: Size;
  /** Where the view rests. */
  camera: Camera;
  onMove: (camera: Camera) => void;
  /** A drag then draws, and moves nothing. */
  isSelecting: boolean;
}

/** The camera as it moves, once a frame. Only the end of a gesture goes to `onMove`, so the rest of the page keeps still. */
export function useZooming(holder: RefObject<HTMLElement>, given: Zooming): Camera {
  const { atlas, size, camera } = given;
  const latest = useRef(given);
  latest.current = given;
  const [moving, setMoving] = useState<Camera | null>(null);
  const behaviour = useMemo(() => zoom<HTMLElement, unknown>().clickDistance(4).duration(0), []);

  useLayoutEffect(() => {
    if (!holder.current) return;
    const fitting = fittingScale(atlas, size);
    const { left, top, right, bottom } = atlas.box;
    let frame = 0;
    const follow = ({ transform, sourceEvent, type }: D3ZoomEvent<HTMLElement, unknown>): void => {
      if (!sourceEvent) return;
      const [x, y] = transform.invert([size.width / 2, size.height / 2]);
      const next = { x, y, zoom: transform.k / fitting };
      cancelAnimationFrame(frame);
      if (type === "zoom") {
        frame = requestAnimationFrame(() => setMoving(next));
      } else {
        setMoving(null);
        latest.current.onMove(next);
      }
    };
    behaviour
      .scaleExtent([fitting, MOST_ZOOM * fitting])
      // The middle of the view stays over the map, which so cannot be lost.
      .constrain((transform) => {
        const [x, y] = transform.invert([size.width / 2, size.height / 2]);
        return transform.translate(x - clamp(x, left, right), y - clamp(y, top, bottom));
      })
      .filter((event) => event.type === "wheel" || !(event.button || event.shiftKey || latest.current.isSelecting))
      .on("zoom end", follow);
    select(holder.current).call(behaviour);
    return () => {
      cancelAnimationFrame(frame);
      behaviour.on("zoom end", null);
    };
  }, [atlas, size]);

  useLayoutEffect(() => {
    const { scale, left, top } = project(atlas, camera, size);
    if (holder.current) behaviour.transform(select(holder.current), zoomIdentity.translate(left, top).scale(scale));
    setMoving(null);
  }, [atlas, size, camera.x, camera.y, camera.zoom]);
  return moving ?? camera;
}
