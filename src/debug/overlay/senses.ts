import { slotOf } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { Blocks, Sweep } from '../../core/space/index.ts';
import { Hearing } from '../../modules/hearing/index.ts';
import { Memories } from '../../modules/memory/index.ts';
import { Eyes, type Observer, type SightRay, type SightReason, sightCone } from '../../modules/sight/index.ts';
import { blend, COLORS } from './shapes.ts';
import type { Sketch } from './sketch.ts';

/** A clipped cone takes a hundred rays or so, so fewer are drawn than boxes. */
const CONES_A_LIMIT = 1 / 10;

/** The selected observer shows its rays to this many players besides those it sees. */
const MOST_PLAYERS = 8;

const RAY_COLORS: Readonly<Record<SightReason, number>> = {
  seen: COLORS.alert,
  blocked: COLORS.wary,
  'outside-cone': COLORS.neutral,
  'out-of-range': COLORS.neutral,
};

/** Green while calm, through yellow and orange as awareness fills, and red once alert. */
function awarenessColor({ sim }: Sketch, slot: number): number {
  const memories = sim.shared(Memories);
  if (!memories.store.has(slot)) return sim.shared(Eyes).sightings.seenBy(slot).length > 0 ? COLORS.alert : COLORS.calm;
  if (memories.isAlert(slot)) return COLORS.alert;
  const awareness = memories.awareness(slot);
  if (awareness < 0.25) return blend(COLORS.calm, COLORS.wary, 4 * awareness);
  return blend(COLORS.wary, COLORS.enemy, (awareness - 0.25) / 0.75);
}

/** Points whose box holds a whole cone. Between them its arc bulges by under 4% of the range. */
function outlineOf({ x, y, heading, range = 0, fov = 0 }: Observer): Point[] {
  const first = Math.atan2(heading.y, heading.x) - (fov * Math.PI) / 360;
  const rim = Array.from({ length: 13 }, (_, i) => first + (i * fov * Math.PI) / (12 * 180));
  return [
    { x, y },
    ...rim.map((angle) => ({ x: x + 1.04 * range * Math.cos(angle), y: y + 1.04 * range * Math.sin(angle) })),
  ];
}

export function drawCones(sketch: Sketch): void {
  const eyes = sketch.sim.shared(Eyes);
  const { range, nearRadius } = eyes.store.fields;
  sketch.each(eyes.store, Math.ceil(sketch.limit * CONES_A_LIMIT), (slot) => {
    const eye = sketch.at(slot);
    if (!sketch.shows(eye.x, eye.y, Math.max(range[slot]!, nearRadius[slot]!))) return false;
    const observer = { ...eyes.observerAt(slot), ...eye };
    if (!sketch.shows(eye.x, eye.y, nearRadius[slot]!) && !sketch.showsAny(outlineOf(observer))) return false;
    const points = sightCone(sketch.sim.level, observer);
    if (!sketch.showsAny(points)) return false;
    const strength = slot === sketch.selected ? { fill: 0.24, stroke: 0.9 } : { fill: 0.13, stroke: 0.45 };
    sketch.add(slot, { type: 'polygon', points }, { color: awarenessColor(sketch, slot), ...strength });
    return true;
  });
}

function drawRay(sketch: Sketch, slot: number, { from, to, result }: SightRay): boolean {
  const color = RAY_COLORS[result];
  if (result === 'seen') return sketch.line(slot, [from, to], color, 0.85);
  if (result !== 'blocked') return sketch.line(slot, [from, to], color, 0.3, true);
  const [dx, dy, ignore] = [to.x - from.x, to.y - from.y, sketch.sim.ecs.handleAt(slot)];
  const sweep = Object.assign(new Sweep(sketch.sim.level), { ...from, dx, dy, mask: Blocks.Sight, ignore });
  sweep.run();
  const stop = { x: from.x + dx * sweep.time, y: from.y + dy * sweep.time };
  sketch.line(slot, [stop, to], COLORS.neutral, 0.3, true);
  sketch.marker(slot, stop, 'cross', 7, color);
  return sketch.line(slot, [from, stop], color, 0.85);
}

/** Everyone's rays to whom they see, and the selected entity's to the players, with a cross on what blocks them. */
export function drawRays(sketch: Sketch): void {
  const { sim, selected, world } = sketch;
  const eyes = sim.shared(Eyes);
  sketch.each(eyes.store, Math.ceil(sketch.limit * CONES_A_LIMIT), (slot) => {
    const players =
      slot === selected ? world.query(sim.playables.type, sim.transforms.type).slice(0, MOST_PLAYERS) : [];
    const seen = eyes.sightings.seenBy(slot).slice(0, MOST_PLAYERS);
    let drawn = false;
    for (const target of new Set([...seen, ...players].map(slotOf))) {
      if (target === slot || !sim.transforms.has(target)) continue;
      for (const ray of eyes.verdict(slot, target).rays) drawn = drawRay(sketch, slot, ray) || drawn;
    }
    return drawn;
  });
}

/** A ring at the furthest that each recent noise can carry, which walls shorten. Those of shouts are dashed. */
export function drawNoise(sketch: Sketch): void {
  const { tick, tickRate } = sketch.sim;
  const { noises } = sketch.sim.shared(Hearing);
  for (let row = noises.count - 1, drawn = 0; row >= 0; row--) {
    const { x, y, radius, shout, tick: sounded } = noises.read(row);
    if (!sketch.shows(x, y, radius)) continue;
    if (++drawn > sketch.limit) {
      sketch.overflow();
      return;
    }
    const fresh = sounded === 0 ? 1 : Math.max(0.1, 1 - (2 * (tick - sounded)) / tickRate);
    sketch.add(
      -1,
      { type: 'circle', x, y, radius },
      { color: COLORS.noise, fill: 0.06 * fresh, stroke: 0.8 * fresh, dashed: shout },
    );
  }
}

/** Where each agent last sensed a target that it doesn't see now. The selected one shows all that it remembers. */
export function drawMemory(sketch: Sketch): void {
  const memories = sketch.sim.shared(Memories);
  sketch.each(memories.store, sketch.limit, (slot) => {
    let drawn = false;
    for (const { x, y, seen, chosen } of memories.records(slot)) {
      if (seen || !(chosen || slot === sketch.selected)) continue;
      const color = chosen ? awarenessColor(sketch, slot) : COLORS.neutral;
      drawn = sketch.line(slot, [sketch.at(slot), { x, y }], color, 0.55, true) || drawn;
      // It often lies in a cone of its own colour.
      sketch.marker(slot, { x, y }, 'diamond', 15, COLORS.white);
      sketch.marker(slot, { x, y }, 'diamond', 9, color);
    }
    return drawn;
  });
}
