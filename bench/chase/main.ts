import { race } from '../measure.ts';
import { bitecsChase } from '../peers/chase-bitecs.ts';
import { kootaChase } from '../peers/chase-koota.ts';
import { yukaChase } from '../peers/chase-yuka.ts';
import { printNote, printScaling, printTarget, printTimings } from '../report.ts';
import { layOut } from './layout.ts';
import { foecraftChase } from './own.ts';

const layout = layOut(100_000, 4);
const chases = {
  Foecraft: foecraftChase(layout),
  'Foecraft, scalar': foecraftChase(layout, 'scalar'),
  bitECS: bitecsChase(layout),
  koota: kootaChase(layout),
  Yuka: yukaChase(layout),
};
const ticks = Object.fromEntries(Object.entries(chases).map(([name, { tick }]) => [name, tick]));
const timings = race(ticks as Record<keyof typeof chases, () => void>, { rounds: 8 });
printTimings('chase: 100,000 kamikazes after the nearest of 4 players, in open space', timings);
printTarget('times faster than bitECS', timings.bitECS.median / timings.Foecraft.median, { atLeast: 4 });
printTarget('times faster than Yuka', timings.Yuka.median / timings.Foecraft.median, { atLeast: 60 });

for (const [name, chase] of Object.entries(chases).slice(1)) {
  const gaps = layout.chasers.map((_, i) => {
    const [ours, theirs] = [chases.Foecraft.position(i), chase.position(i)];
    return Math.hypot(ours.x - theirs.x, ours.y - theirs.y);
  });
  const apart = gaps.filter((gap) => !(gap < 0.1)).length;
  printNote(`${name} ends within 0.1 units of Foecraft for all but ${apart} chasers.`);
  if (apart > 100) throw new Error(`${name} computed something else.`);
}
printNote('Foecraft also keeps headings and targets, and tests detection and strike range; the peers only move.');

printScaling(chases.Foecraft.tick, foecraftChase(layOut(1_000_000, 4)).tick);
const crowded = [4, 100, 500].map((players) => [`${players} players`, foecraftChase(layOut(100_000, players)).tick]);
printTimings('chase: Foecraft alone, with more players', race(Object.fromEntries(crowded)));
