import { Health, type World } from 'foecraft';
import { Round, roundOf } from '../../../apps/playground/games/round.ts';
import { Boss } from '../../../apps/playground/games/shooter/foes.ts';
import { Button, createShooter, outcomeOf, Pilot, shipOf } from '../../../apps/playground/games/shooter/rules.ts';
import { WARNING, WAVES, Waves } from '../../../apps/playground/games/shooter/waves.ts';
import type { Input } from './seat.ts';
import { PilotState, ShooterState } from './shooter-state.ts';
import { WorldRoom } from './world-room.ts';

/** Seconds from the end of a round to the next. */
const INTERVAL = 4;

/** The playground's shooter, for two. */
export class ShooterRoom extends WorldRoom<ShooterState> {
  override state = new ShooterState();
  override maxClients = 2;
  protected override readonly allowedButtons = Button.Fire;
  protected override readonly partingButtons = Button.Leave;

  protected createWorld(seed: number): World {
    return createShooter({ seed, seats: this.maxClients });
  }

  protected drive(seat: number, input: Input): void {
    this.world.setInput(shipOf(this.world, seat), input);
  }

  protected override afterTicks(): void {
    const { world } = this;
    const { ended } = world.get(roundOf(world), Round);
    if (ended > 0 && world.tick - ended >= INTERVAL * world.tickRate) this.restart();
  }

  protected override show(): void {
    super.show();
    const { world, state } = this;
    for (let seat = 0; seat < this.maxClients; seat++) {
      const ship = shipOf(world, seat);
      const { joined, shields, score, grace, repair } = world.get(ship, Pilot);
      if (seat === state.pilots.length) state.pilots.push(new PilotState());
      state.pilots[seat]!.assign({ ship: String(ship), joined, shields, score, grace, repair });
    }
    const { wave, age } = world.get(roundOf(world), Waves);
    const [boss] = world.query(Boss).map((entity) => world.get(entity, Health));
    state.outcome = outcomeOf(world);
    state.wave = wave + 1;
    state.waves = WAVES.length;
    state.banner = age < WARNING ? WAVES[wave]!.title : '';
    state.boss = boss ? boss.current / boss.max : 0;
  }
}
