import type { JSX } from 'preact';
import type { OverlayLayer } from '../../debug/index.ts';
import type { PanelProps } from './parts.tsx';

const LAYERS: Readonly<Record<OverlayLayer, readonly [name: string, meaning: string]>> = {
  cones: ['Cones', 'Green is calm, yellow wary and red alert.'],
  rays: ['Rays', 'Red sees, yellow is blocked, grey is out of view.'],
  memory: ['Last known positions', 'A diamond where a target was last sensed.'],
  noise: ['Noise', 'How far it can carry. Shouts are dashed.'],
  paths: ['Paths', 'The way ahead; red when stuck.'],
  flow: ['Flow', 'The way that swarmers go from each tile.'],
  spots: ['Scored spots', 'Where the selected enemy could stand.'],
  boxes: ['Boxes', 'Colliders and projectiles.'],
  origins: ['Origins', 'Positions and headings.'],
  labels: ['Labels', 'The state of each watcher.'],
  tiles: ['Tiles', 'What the simulation takes to be in the way.'],
};

/** Turns overlays on and off, and says what each means. */
export function Layers({ session }: PanelProps): JSX.Element {
  session.follow();
  const on = session.layers.value;
  const toggle = (layer: OverlayLayer): void => {
    session.layers.value = on.includes(layer) ? on.filter((other) => other !== layer) : [...on, layer];
  };
  return (
    <>
      {(Object.keys(LAYERS) as OverlayLayer[]).map((layer) => (
        <label key={layer} class="layer">
          <input type="checkbox" checked={on.includes(layer)} onChange={() => toggle(layer)} />
          <span>
            {LAYERS[layer][0]} {session.limited.includes(layer) && <span class="badge warn">only some drawn</span>}
          </span>
          <span class="dim">{LAYERS[layer][1]}</span>
        </label>
      ))}
    </>
  );
}
