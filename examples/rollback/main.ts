import { createGame, drive } from './game.ts';
import { playMatch } from './match.ts';
import { Peer } from './peer.ts';
import { createInputs } from './pretend.ts';

const TICKS = 1800;

const peers = ([0, 1] as const).map((seat) => new Peer({ world: createGame(1), seat, drive }));
const inputs = [createInputs(1, TICKS), createInputs(2, TICKS)];
playMatch(peers, inputs, { seed: 1, delay: [2, 9], loss: 0.1 });

for (const [seat, { world, rollbacks }] of peers.entries()) {
  console.log(`Peer ${seat}: tick ${world.tick}, hash ${world.hash()}, after ${rollbacks} rollbacks`);
}
