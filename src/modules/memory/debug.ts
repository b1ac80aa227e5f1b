import { LAST_TICK } from '../../core/bodies/index.ts';
import type { ModuleTools, Sketch } from '../../core/debug/index.ts';
import { COLORS, labelOf, percent, place, round } from '../../core/debug/index.ts';
import type { World } from '../../core/world/index.ts';
import { awarenessColor } from '../sight/debug-overlay.ts';
import { memoriesOf } from './functions.ts';
import type { MemoryRecord } from './memory.ts';
import { Memory } from './memory.ts';
import { memoriesIn, memoryModule } from './module.ts';

declare module '../../core/debug/tools.ts' {
  interface Explanation {
    /** What it remembers, its target first. */
    memories?: MemoryRecord[];
  }
}

const SENSED: Readonly<Record<string, string>> = {
  sight: 'saw',
  sound: 'heard',
  damage: 'was hurt by',
  shout: 'was told of',
};

function ofMemory(world: World, record: MemoryRecord): string {
  const { entity, sense, age, seen, awareness, alert, chosen } = record;
  const who = entity ? labelOf(world, entity) : 'something';
  const verb = memoriesIn(world).senses.verbs.get(sense) ?? SENSED[sense] ?? 'sensed';
  const known = seen
    ? `It knows that ${who} is at ${place(record)}`
    : `It ${verb} ${who} at ${place(record)}, ${round(age)} s ago`;
  return `${known}. Its awareness is ${percent(awareness)}${alert ? ', and it is alert' : ''}${chosen ? '. That is its target' : ''}.`;
}

/** What besides its records decides its target. */
function ofAggro(world: World, slot: number): string[] {
  const memories = memoriesIn(world);
  const { ignoring, targets, threats } = memories;
  const lasting = (until: number): string =>
    until < LAST_TICK ? `for ${round((until - world.tick) / world.tickRate)} s more` : 'for good';
  const sentences: string[] = [];
  const table = threats.entries(slot).map(({ entity, threat }) => `${labelOf(world, entity)} ${round(threat)}`);
  if (table.length > 0) sentences.push(`Its threat table: ${table.join(', ')}.`);
  if (targets.forced(slot) >= 0) {
    const { target, until } = targets.orders.table.read(slot);
    sentences.push(`It is taunted: it tracks ${labelOf(world, target)} ${lasting(until)}, sensed or not.`);
  }
  const ignored = ignoring.has(slot) ? ignoring.table.read(slot) : undefined;
  if (ignored && world.isAlive(ignored.entity) && memories.ignores(slot, ignored.entity))
    sentences.push(`It has given up on ${labelOf(world, ignored.entity)}, and ignores it ${lasting(ignored.until)}.`);
  return sentences;
}

/** Where each agent last sensed a target that it doesn't see now. The selected one shows all that it remembers. */
function drawMemory(sketch: Sketch): void {
  const memories = memoriesIn(sketch.world);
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

export const memoryTools: ModuleTools = {
  module: memoryModule,
  explain(world, explanation) {
    if (!world.hasComponent(explanation.entity, Memory)) return [];
    explanation.memories = memoriesOf(world, explanation.entity);
    const known = explanation.memories.map((record) => ofMemory(world, record));
    return [
      ...(known.length > 0 ? known : ['It remembers nothing.']),
      ...ofAggro(world, world.slotOf(explanation.entity)),
    ];
  },
  layers: {
    memory: { legend: ['Last known positions', 'A diamond where a target was last sensed.'], draw: drawMemory },
  },
};
