import type { Sketch } from '../../core/debug/index.ts';
import { blend, COLORS } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { atan2Degrees, cosDegrees, sinDegrees } from '../../core/math/index.ts';
import { Blocks, Sweep } from '../../core/space/index.ts';
import type { SightRay, SightReason } from '../../core/world/index.ts';
import type { Observer } from './check-sight.ts';
import { sightCone } from './cone.ts';
import { eyesIn } from './module.ts';
import { Sight } from './sight.ts';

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
export function awarenessColor({ world }: Sketch, slot: number): number {
  const { stimuli } = world.services;
  if (!stimuli?.store.has(slot)) return eyesIn(world).sightings.seenBy(slot).length > 0 ? COLORS.alert : COLORS.calm;
  if (stimuli.isAlert(slot)) return COLORS.alert;
  const awareness = stimuli.fields.awareness[stimuli.chosen(slot)] ?? 0;
  if (awareness < 0.25) return blend(COLORS.calm, COLORS.wary, 4 * awareness);
  return blend(COLORS.wary, COLORS.enemy, (awareness - 0.25) / 0.75);
}

/** Points whose box holds a whole cone. Between them its arc bulges by under 4% of the range. */
function outlineOf({ x, y, heading, range = 0, fov = 0 }: Observer): Point[] {
  const first = atan2Degrees(heading.y, heading.x) - fov / 2;
  const rim = Array.from({ length: 13 }, (_, i) => first + (i * fov) / 12);
  return [
    { x, y },
    ...rim.map((angle) => ({ x: x + 1.04 * range * cosDegrees(angle), y: y + 1.04 * range * sinDegrees(angle) })),
  ];
}

export function drawCones(sketch: Sketch): void {
  const eyes = eyesIn(sketch.world);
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
  const eyes = eyesIn(world);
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

/** More labels than this hide each other. */
const MOST_LABELS = 24;

/** The state of the selected entity, and of those that can see. */
export function drawLabels(sketch: Sketch): void {
  const { sim, world, selected } = sketch;
  const seers = sim.ecs.store(Sight);
  const label = (slot: number): boolean => {
    const { x, y } = sketch.at(slot);
    if (!sketch.shows(x, y)) return false;
    const entity = sim.ecs.handleAt(slot);
    const name = slot === selected ? world.nameOf(entity) || world.kindOf(entity) : '';
    const text = [name, world.statusOf(entity).state].filter(Boolean).join(': ');
    const above = y - sim.colliders.fields.height[slot]! / 2 - 2;
    if (text) sketch.add(slot, { type: 'text', x, y: above, text }, { color: COLORS.white, fill: 1, stroke: 0 });
    return text !== '';
  };
  if (selected >= 0 && !seers.has(selected)) label(selected);
  sketch.each(seers, Math.min(MOST_LABELS, sketch.limit), label);
}
