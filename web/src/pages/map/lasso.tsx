// Drawing around points, with a mouse, a pen or a finger.
import { polygonArea, polygonLength } from "d3-polygon";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { boxOf } from "./atlas";
import type { Projection } from "./camera";
import type { Outline } from "./selection";

type Handler = (event: JSX.TargetedPointerEvent<HTMLElement>) => void;

interface Lasso {
  start: Handler;
  extend: Handler;
  close: Handler;
  drop: () => void;
  /** The click that ends an outline opens no document. */
  hasJustClosed: () => boolean;
  drawn: JSX.Element | null;
}

/** A stroke that is nearly straight encloses nothing, and means the box of which it is the diagonal. */
function shapeOf(stroke: Outline): Outline {
  if (Math.abs(polygonArea(stroke)) > polygonLength(stroke) ** 2 / 100) return stroke;
  const { left, top, right, bottom } = boxOf(stroke.flat());
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

/** With Shift it draws at any time, and adds to the selection. `onClose` gets places, not pixels. */
export function useLasso(
  view: Projection,
  isOn: boolean,
  onClose: (outline: Outline, isAdded: boolean) => void,
): Lasso {
  const stroke = useRef<Outline>([]);
  const hasClosed = useRef(false);
  const [shape, setShape] = useState<Outline | null>(null);
  const placeAt = ({ offsetX, offsetY }: PointerEvent): [number, number] => [
    (offsetX - view.left) / view.scale,
    (offsetY - view.top) / view.scale,
  ];
  const drop = (): void => {
    stroke.current = [];
    setShape(null);
  };
  return {
    start: (event) => {
      hasClosed.current = false;
      if (!(isOn || event.shiftKey) || event.button !== 0 || !event.isPrimary) return drop();
      event.currentTarget.setPointerCapture(event.pointerId);
      stroke.current = [placeAt(event)];
    },
    extend: (event) => {
      const [last, [x, y]] = [stroke.current.at(-1), placeAt(event)];
      if (!last || view.scale * Math.hypot(x - last[0], y - last[1]) < 6) return;
      stroke.current.push([x, y]);
      setShape(shapeOf([...stroke.current]));
    },
    close: (event) => {
      hasClosed.current = stroke.current.length > 1;
      if (hasClosed.current) onClose(shapeOf([...stroke.current, placeAt(event)]), event.shiftKey);
      drop();
    },
    drop,
    hasJustClosed: () => hasClosed.current,
    drawn: shape && (
      <svg class="map-lasso" aria-hidden="true">
        <polygon points={shape.map(([x, y]) => [view.left + view.scale * x, view.top + view.scale * y]).join(" ")} />
      </svg>
    ),
  };
}
