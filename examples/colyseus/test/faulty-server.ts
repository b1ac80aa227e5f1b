// The shooter beside rooms whose games have faults.
import type { World } from 'foecraft';
import { pickup } from '../../../apps/playground/games/shooter/ships.ts';
import { serve } from '../server/serve.ts';
import { addressOf, readSettings } from '../server/settings.ts';
import { ShooterRoom } from '../server/shooter-room.ts';

class BadStart extends ShooterRoom {
  protected override createWorld(): World {
    throw new Error('a fault at the start');
  }
}

class BadTick extends ShooterRoom {
  protected override afterTicks(): void {
    if (this.state.outcome === 'playing') throw new Error('a fault in a tick');
  }
}

class BadPatch extends ShooterRoom {
  protected override show(): void {
    super.show();
    if (this.state.outcome === 'playing') throw new Error('a fault in a patch');
  }
}

class Crowd extends ShooterRoom {
  protected override createWorld(seed: number): World {
    const world = super.createWorld(seed);
    for (let y = 0; y < 1000; y++) world.spawn(pickup, { x: 300, y });
    return world;
  }
}

class Impatient extends ShooterRoom {
  protected override readonly reconnectSeconds = 3;
}

const settings = readSettings(process.env);
const rooms = {
  shooter: ShooterRoom,
  start: BadStart,
  tick: BadTick,
  patch: BadPatch,
  crowd: Crowd,
  impatient: Impatient,
};
await serve(settings, rooms, (_, response) => response.end());
console.log(`http://${addressOf(settings)}/`);
