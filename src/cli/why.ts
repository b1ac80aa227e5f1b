import type { Command } from 'commander';
import { labelOf } from '../core/debug/index.ts';
import { FoecraftError, show, suggest } from '../core/math/index.ts';
import { explain } from '../debug/explain.ts';
import { printable } from './inspect.ts';
import { openRun } from './open-run.ts';
import { addSharedOptions, type SharedFlags, wholeNumber } from './shared-options.ts';
import { partyOf } from './trace.ts';

interface WhyFlags extends SharedFlags {
  tick?: number;
  json?: boolean;
  load?: string;
}

/** How many of the entity's latest events are told. */
const MOST_EVENTS = 8;

async function why(file: string, name: string, flags: WhyFlags): Promise<void> {
  const { world, step, recordedTicks, leftOut, conclude } = await openRun(file, flags);
  const tick = flags.tick ?? world.tick + (recordedTicks ?? 1);
  if (tick < world.tick)
    throw new FoecraftError(`${flags.load ?? file} starts at tick ${world.tick}. Give a --tick from there on.`);

  const history: { tick: number; type: string; source: string | null; target: string | null; detail: string }[] = [];
  const atStart = world.findEntity(name);
  while (world.tick < tick) {
    step();
    for (const { type, source, target, detail } of world.events) {
      const event = { tick: world.tick, type, source: partyOf(world, source), target: partyOf(world, target), detail };
      if (event.source === name || event.target === name) history.push(event);
    }
    history.splice(0, history.length - MOST_EVENTS);
  }
  conclude();
  const entity = world.query().find((each) => labelOf(world, each) === name) ?? 0;
  if (!entity && !atStart && history.length === 0) {
    const names = world.query().map((each) => labelOf(world, each));
    throw new FoecraftError(
      `${file} has no entity named ${show(name)} at tick ${tick}. ${suggest(name, names.slice(0, 5000))}${leftOut ? ` ${leftOut}` : ''}`,
    );
  }

  const explanation = entity
    ? explain(world, entity)
    : { name, tick, removed: true, sentences: [`By tick ${tick}, ${name} is gone.`] };
  const told = history.map(({ tick, type, source, target, detail }) => {
    const words =
      type === 'state'
        ? [source, 'entered', show(detail)]
        : [source, type === 'fired' && target ? 'fired at' : type, target !== source && target, detail];
    return `  tick ${tick}: ${words.filter(Boolean).join(' ')}`;
  });
  const lines = [...explanation.sentences, ...(told.length > 0 ? ['', 'Lately:', ...told] : [])];
  console.log(flags.json ? JSON.stringify({ ...explanation, history }) : lines.map(printable).join('\n'));
}

export function addWhyCommand(program: Command): void {
  const command = program
    .command('why')
    .description('explain what an entity saw, chose and did')
    .argument('<file>', 'a scene, level or replay')
    .argument('<entity>', "the entity's name")
    .option('--tick <number>', "after which tick (default: the first, or a replay's last)", wholeNumber(1e9))
    .option('--load <file>', 'start from a save of this scene')
    .option('--json', 'print it as JSON');
  addSharedOptions(command).action(why);
}
