import type { Explanation, ModuleTools, Sketch } from '../../core/debug/index.ts';
import { COLORS, labelOf, percent, round } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import type { ActiveStatus } from './functions.ts';
import { statusesOf } from './functions.ts';
import { statusesIn, statusModule } from './module.ts';

declare module '../../core/debug/tools.ts' {
  interface Explanation {
    statuses?: ActiveStatus[];
  }
}

/** A status that lasts longer than this many seconds is as good as permanent. */
const FOR_GOOD = 1e6;

function sentenceOf(world: World, { name, seconds, strength, source }: ActiveStatus): string {
  const rule = statusesIn(world).rule(name);
  const effects = [
    rule.stuns && "doesn't think, turn, walk or attack",
    rule.roots && "can't walk",
    rule.slows && `loses ${percent(Math.min(1, strength))} of its speed`,
    rule.frightens && "runs away, and doesn't think or attack",
    rule.charms && 'has changed sides',
    rule.protects && "can't be hurt",
    rule.damage !== undefined && `takes ${round(strength)} damage a second`,
  ].filter(Boolean);
  const from = source ? ` from ${labelOf(world, source)}` : '';
  const time = seconds > FOR_GOOD ? '' : ` for ${round(seconds)} s more`;
  return `It has the status "${name}"${from}${time}${effects.length > 0 ? `: it ${effects.join(' and ')}` : ''}.`;
}

function explain(world: World, explanation: Explanation): string[] {
  const statuses = statusesOf(world, explanation.entity);
  const immunities = statusesIn(world).immunitiesOf(slotOf(explanation.entity));
  if (statuses.length > 0) explanation.statuses = statuses;
  return [
    ...statuses.map((status) => sentenceOf(world, status)),
    ...(immunities.length > 0 ? [`It is immune to ${immunities.join(', ')}.`] : []),
  ];
}

/** The names of each entity's statuses, under its body. */
function drawStatuses(sketch: Sketch): void {
  const { world, sim } = sketch;
  const below = (slot: number): number => sim.colliders.fields.height[slot]! / 2 + sim.level.tileHeight / 2;
  sketch.eachNear(statusesIn(world).store, sketch.limit, below, (slot) => {
    const { x, y } = sketch.at(slot);
    const text = statusesOf(world, world.entityAt(slot))
      .map(({ name }) => name)
      .join(', ');
    sketch.add(slot, { type: 'text', x, y: y + below(slot), text }, { color: COLORS.noise, fill: 1, stroke: 1 });
  });
}

export const statusTools: ModuleTools = { module: statusModule, explain, layers: { labels: { draw: drawStatuses } } };
