import type { ComponentChildren, JSX } from "preact";
import { percent } from "./format";

interface Bar {
  label: ComponentChildren;
  value: number;
  text?: string;
  colour?: string;
}

export function Bars({ bars }: { bars: Bar[] }): JSX.Element {
  const largest = Math.max(...bars.map((bar) => bar.value)) || 1;
  return (
    <div class="bars">
      {bars.map((bar, index) => (
        <div key={index}>
          <span class="label">{bar.label}</span>
          <span class="track">
            <span style={{ width: `${(100 * bar.value) / largest}%`, background: bar.colour }} />
          </span>
          <span class="number">{bar.text ?? percent(bar.value)}</span>
        </div>
      ))}
    </div>
  );
}
