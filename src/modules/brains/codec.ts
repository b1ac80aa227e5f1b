import type { Codec } from '../../core/bodies/index.ts';
import type { ComponentType, Entity } from '../../core/ecs/index.ts';
import { checkChoice, FoecraftError, show } from '../../core/math/index.ts';
import type { Brains, Thinker } from './brains.ts';
import { RUNNING, STATUSES } from './node.ts';
import { LABEL, MAIL, type Step } from './program.ts';

type Fields = Record<string, unknown>;

/** A brain in a save. Nodes go by path, and those that have never run are left out. */
interface SavedBrain {
  /** The path of the node that names its state. */
  state: string;
  events: string[];
  nodes: [path: string, status: (typeof STATUSES)[number], fields?: Fields][];
}

/** Saves brains by name, so that a save outlives minification and changes to other branches. */
export function brainCodec<A extends Thinker>(brains: Brains<A>, type: ComponentType): Codec {
  const { runner, sim } = brains;
  const fieldsOf = (step: Step<A>): Fields => {
    runner.at = runner.numbers + step.start;
    return new step.View(runner) as Fields;
  };

  const save = (): SavedBrain => {
    const { ints, numbers, program } = runner;
    const nodes: SavedBrain['nodes'] = [];
    for (const step of program.steps) {
      const status = STATUSES[runner.statusOf(step)]!;
      const fields = Object.keys(step.node.state ?? {}).map((key) => [key, fieldsOf(step)[key]]);
      if (fields.some(([, value]) => value)) nodes.push([step.path, status, Object.fromEntries(fields)]);
      else if (status !== 'idle') nodes.push([step.path, status]);
    }
    const state = program.steps[ints[numbers + LABEL]! - 1]?.path ?? '';
    return { state, events: program.events.filter((key) => runner.hasMail(key)), nodes };
  };

  const load = ({ state, events, nodes }: SavedBrain, report: (reset: string) => void): void => {
    const { ints, bytes, numbers, marks, program } = runner;
    const byPath = new Map(program.steps.map((step) => [step.path, step]));
    for (const [path, status, fields] of nodes) {
      const step = byPath.get(path);
      const mark = STATUSES.indexOf(checkChoice(`The status of the saved node ${show(path)}`, status, STATUSES));
      if (!step) {
        if (mark === RUNNING || fields) report(`its brain no longer has ${path}`);
        continue;
      }
      bytes[marks + step.id] = mark;
      for (const [key, value] of Object.entries(fields ?? {})) {
        try {
          checkChoice(key, key, Object.keys(step.node.state ?? {}));
          fieldsOf(step)[key] = value;
        } catch {
          report(`${path} in its brain no longer keeps ${show(key)} as ${show(value)}`);
        }
      }
    }
    // Only a running node has running children, and most types only one.
    for (const step of program.steps) {
      let room = runner.statusOf(step) !== RUNNING ? 0 : /^(parallel|race)$/.test(step.node.type) ? Infinity : 1;
      for (const child of step.children) {
        if (runner.statusOf(child) !== RUNNING || room-- > 0) continue;
        bytes[marks + child.id] = 0;
        ints.fill(0, numbers + child.start, numbers + child.end);
        report(`${child.path} in its brain could not go on running`);
      }
    }
    runner.findShortcut();
    ints[numbers + LABEL] = (byPath.get(state)?.id ?? -1) + 1;
    for (const [bit, key] of program.events.entries()) if (events.includes(key)) ints[numbers + MAIL]! |= 1 << bit;
  };

  /** Ends the actions that ran in the other world, so that they undo what they changed, and starts over. */
  const restart = (saved: SavedBrain, copyOf: (entity: Entity) => Entity): void => {
    const { ints, numbers, program } = runner;
    load(saved, () => {});
    for (const step of program.steps) {
      for (const [key, kind] of Object.entries(step.node.state ?? {}))
        if (kind === 'entity') fieldsOf(step)[key] = copyOf(fieldsOf(step)[key] as Entity);
    }
    runner.abort(program.steps[0]!, 'interrupted');
    ints.fill(0, numbers - program.statusWords, numbers - program.statusWords + program.length);
  };

  return {
    adopt(slot, data, copyOf): void {
      const { ecs } = sim;
      const program = brains.programOf(slot);
      if (!program || !data) return;
      const store = ecs.store(type);
      store.table.write(store.add(slot), { row: Array(program.length).fill(0) });
      ecs.deferring = true;
      try {
        brains.visit(slot, () => restart(data as SavedBrain, copyOf));
      } finally {
        ecs.commit();
      }
    },
    save: (slot) => brains.visit(slot, save),
    load(slot, data, report): void {
      const saved = data as SavedBrain | undefined;
      if (!Array.isArray(saved?.events) || !Array.isArray(saved.nodes) || !saved.nodes.every(Array.isArray)) {
        throw new FoecraftError('A saved brain needs the lists "events" and "nodes". The save is damaged.');
      }
      const program = brains.programOf(slot);
      if (!program) {
        report('its kind no longer has a brain');
        return;
      }
      const store = sim.ecs.store(type);
      store.table.write(store.add(slot), { row: Array(program.length).fill(0) });
      brains.visit(slot, () => load(saved, report));
    },
  };
}
