// The map itself: its dots and labels, and what the pointer and the keys do there.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { theme } from "../../shell/theme";
import { say } from "../../shell/wording";
import { type Atlas, allPoints, placeOf } from "./atlas";
import { type Camera, levelAt, moved, pointNear, project, type Size, wholeMap } from "./camera";
import { type Colouring, GREY } from "./colouring";
import { drawDots, type Layer, pixelOf, radiusFor, shuffled } from "./dots";
import { Labels } from "./labels";
import { useLasso } from "./lasso";
import { Glimpse } from "./reading";
import type { Outline } from "./selection";
import { useZooming } from "./zooming";

interface Props {
  atlas: Atlas;
  size: Size;
  camera: Camera;
  /** No broader level is shown, whatever the zoom. */
  leastLevel: number;
  colouring?: Colouring;
  lit: Uint32Array | null;
  /** The point that is being read. */
  open?: number;
  isSelecting: boolean;
  onMove: (camera: Camera) => void;
  onOpen: (point: number) => void;
  onSelect: (outline: Outline, isAdded: boolean) => void;
}

const KEY_MOVES: Record<string, { factor?: number; across?: number; down?: number }> = {
  "+": { factor: 2 },
  "=": { factor: 2 },
  "-": { factor: 0.5 },
  ArrowLeft: { across: -0.2 },
  ArrowRight: { across: 0.2 },
  ArrowUp: { down: -0.2 },
  ArrowDown: { down: 0.2 },
};

export function Stage(props: Props): JSX.Element {
  const { atlas, size, colouring, lit, open, isSelecting, onMove } = props;
  const holder = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const camera = useZooming(holder, props);
  const view = useMemo(() => project(atlas, camera, size), [atlas, camera.x, camera.y, camera.zoom, size]);
  const level = Math.max(levelAt(atlas, camera.zoom), props.leastLevel);
  const all = useMemo(() => shuffled(allPoints(atlas.count)), [atlas]);
  const front = useMemo(() => (lit ? shuffled(lit) : all), [lit, all]);
  const lasso = useLasso(view, isSelecting, props.onSelect);
  const [hovered, setHovered] = useState<number>();
  const isDark = theme.value === "dark";

  useLayoutEffect(() => {
    const blank = new Uint32Array(atlas.levels.at(-1)?.ofLeaf.length ?? 0).fill(pixelOf(GREY));
    const radius = radiusFor(atlas.count, camera.zoom, view);
    const grey: Layer = { points: all, codes: atlas.leaves, palette: blank, radius, opacity: 0.8 };
    // Opaque, since in a crowd faint dots would add up to a dark patch.
    const unlit = { ...grey, palette: blank.map(() => pixelOf(isDark ? "#363f48" : "#dcdfe1")), opacity: 1 };
    const coloured = {
      ...grey,
      points: front,
      radius: Math.max(radius, Math.min(radiusFor(4 * front.length, camera.zoom, view), 2.2)),
      ...(colouring && {
        codes: colouring.codes,
        palette: Uint32Array.from(colouring.keysAt(level), ({ colour }) => pixelOf(colour)),
      }),
    };
    setHovered(undefined);
    return canvas.current ? drawDots(canvas.current, atlas, view, lit ? [unlit, coloured] : [coloured]) : undefined;
  }, [view, colouring, level, front, isDark]);

  const pointAt = (event: MouseEvent, reach: number): number | undefined => {
    const pixel: [number, number] = [event.offsetX, event.offsetY];
    return pointNear(atlas, view, front, pixel, reach) ?? (lit ? pointNear(atlas, view, all, pixel, 4) : undefined);
  };
  const pixelOfPoint = (point: number): { left: number; top: number } => {
    const [x, y] = placeOf(atlas, point);
    return { left: view.left + view.scale * x, top: view.top + view.scale * y };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = KEY_MOVES[event.key];
    if ((!move && event.key !== "0") || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    onMove(move ? moved(atlas, camera, size, move) : wholeMap(atlas));
  };
  return (
    <div
      ref={holder}
      class={isSelecting ? "map-stage selecting" : hovered === undefined ? "map-stage" : "map-stage pointing"}
      role="application"
      aria-label={say("Map of the documents. The arrows move it, plus and minus zoom, and 0 shows all")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys of its own
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerDown={lasso.start}
      onPointerMove={(event) => {
        lasso.extend(event);
        setHovered(event.buttons === 0 && event.pointerType !== "touch" ? pointAt(event, 10) : undefined);
      }}
      onPointerUp={lasso.close}
      onPointerCancel={lasso.drop}
      onPointerLeave={() => setHovered(undefined)}
      onClick={(event) => {
        const point = lasso.hasJustClosed() || event.detail > 1 ? undefined : pointAt(event, 16);
        if (point !== undefined) props.onOpen(point);
      }}
    >
      <canvas ref={canvas} />
      <Labels atlas={atlas} level={level} view={view} lit={front} />
      {lasso.drawn}
      {open !== undefined && <span class="map-ring open" style={pixelOfPoint(open)} />}
      {hovered !== undefined && <span class="map-ring" style={pixelOfPoint(hovered)} />}
      {hovered !== undefined && (
        <Glimpse key={hovered} atlas={atlas} point={hovered} size={size} {...pixelOfPoint(hovered)} />
      )}
    </div>
  );
}
