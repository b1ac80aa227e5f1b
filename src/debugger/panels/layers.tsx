import type { JSX } from 'preact';
import type { OverlayLayer } from '../../core/debug/index.ts';
import { layersOf } from '../../debug/module-tools.ts';
import type { PanelProps } from './parts.tsx';

/** Turns overlays on and off, and says what each means. */
export function Layers({ session }: PanelProps): JSX.Element {
  const legends = [...layersOf(session.follow().world)].reverse().flatMap(([layer, parts]) => {
    const legend = parts.find((part) => part.legend)?.legend;
    return legend ? [[layer, ...legend] as const] : [];
  });
  const on = session.layers.value;
  const toggle = (layer: OverlayLayer): void => {
    session.layers.value = on.includes(layer) ? on.filter((other) => other !== layer) : [...on, layer];
  };
  return (
    <>
      {legends.map(([layer, title, meaning]) => (
        <label key={layer} class="layer">
          <input type="checkbox" checked={on.includes(layer)} onChange={() => toggle(layer)} />
          <span>
            {title} {session.limited.includes(layer) && <span class="badge warn">only some drawn</span>}
          </span>
          <span class="dim">{meaning}</span>
        </label>
      ))}
    </>
  );
}
