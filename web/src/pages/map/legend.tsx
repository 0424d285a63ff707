import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Params, type Route, relink } from "../../shell/route";
import { counted } from "../../ui/format";
import { Swatch } from "../../ui/topics";
import type { Colouring, Key } from "./colouring";

interface Props {
  route: Route;
  colouring: Colouring;
  level: number;
  /** Those that are lit and in view. */
  points: Uint32Array;
  lines: number;
}

export function Legend({ route, colouring, level, points, lines }: Props): JSX.Element {
  const counts = useMemo(() => {
    const keys = colouring.keysAt(level);
    const byCode = new Uint32Array(keys.length);
    for (let index = 0; index < points.length; index++) {
      const code = colouring.codes[points[index] ?? 0] ?? 0;
      byCode[code] = (byCode[code] ?? 0) + 1;
    }
    const byKey = new Map<Key, number>();
    for (const [code, key] of keys.entries()) byKey.set(key, (byKey.get(key) ?? 0) + (byCode[code] ?? 0));
    return [...byKey].filter(([, count]) => count > 0).sort((a, b) => (colouring.isOrdered ? 0 : b[1] - a[1]));
  }, [colouring, level, points]);
  const shown = colouring.isOrdered || counts.length <= lines + 1 ? counts : counts.slice(0, lines);
  const rest = counts.slice(shown.length);
  const narrowed = ({ where, ...others }: Params): string =>
    relink(route, { ...others, where: [...new Set([...route.query.getAll("where"), where ?? ""].map(String))] });
  return (
    <ul class="list map-legend" aria-label="Legend">
      {shown.map(([{ name, colour, only }, count], index) => (
        <li key={index}>
          <span>
            <Swatch colour={colour} />
            {/* The keyboard has the list of topics and the filters for this. */}
            {only ? (
              <a href={narrowed(only)} tabIndex={-1}>
                {name}
              </a>
            ) : (
              name
            )}
          </span>
          <span class="number faint">{count.toLocaleString("en")}</span>
        </li>
      ))}
      {rest.length > 0 && (
        <li class="faint">
          <span>{counted(rest.length, "other")}</span>
          <span class="number">{rest.reduce((sum, [, count]) => sum + count, 0).toLocaleString("en")}</span>
        </li>
      )}
    </ul>
  );
}
