import { type Bark, defineComponent, defineSystem, type Entity, Guard, type World } from 'foecraft';

const LINES: Readonly<Record<Bark, string>> = {
  calling: 'Control, come in',
  interrupted: 'Argh!',
  contact: 'Intruder!',
  spread: 'Spread out!',
  check: 'I will look there',
  post: 'I have the stairs',
  open: 'Anyone in here?',
  clear: 'Nobody here',
  flank: 'Going round!',
  turn: 'My turn!',
};
const BARKS = Object.keys(LINES) as Bark[];

/** Ticks for which a line shows. */
const SHOWN = 80;

/** What a guard is saying, and the tick in which it ends. It is state, so that scrubbing back shows it again. */
export const Speech = defineComponent('Speech', { line: 'u8', until: 'u32' });

export const lineOf = (world: World, speaker: Entity): string => LINES[BARKS[world.get(speaker, Speech).line]!];

export const speechSystem = defineSystem({
  name: 'speech',
  phase: 'commit',
  query: [Guard],
  run(world) {
    for (const speaker of world.query(Speech))
      if (world.get(speaker, Speech).until <= world.tick) world.removeComponent(speaker, Speech);
    for (const { type, source, detail } of world.events) {
      if (type !== 'bark' || !world.isAlive(source) || !world.hasComponent(source, Guard)) continue;
      world.addComponent(source, Speech({ line: BARKS.indexOf(detail as Bark), until: world.tick + SHOWN }));
    }
  },
});
