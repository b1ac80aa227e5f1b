import { FoecraftError } from '../../core/math/index.ts';
import type { Module, ModuleHost } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { combatModule, weaponsIn } from '../combat/index.ts';
import { Memory, memoriesIn, memoryModule } from '../memory/index.ts';
import { eyesIn, sightModule } from '../sight/index.ts';
import { Belief } from './belief.ts';
import { ExitPost } from './exit-post.ts';
import { Flank } from './flank.ts';
import { HidingPlaces } from './hiding-places.ts';
import { Member, type SquadOptions } from './member.ts';
import { runAlarm, runRadio } from './radio.ts';
import { Search } from './search.ts';
import { Squads } from './squads.ts';
import { Surround } from './surround.ts';
import { Turns } from './turns.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** The squad of an enemy. Members share what they learn by radio, and divide the work. It needs `squadModule`. */
    squad?: string | SquadOptions;
  }
}

interface SquadParts {
  readonly squads: Squads;
  readonly belief: Belief;
}

/** The `squad` option: radio, alarm levels, a shared search, flanking, surrounding, taking turns and barks. */
export const squadModule: Module = defineModule({
  name: 'foecraft:squad',
  requires: [sightModule, memoryModule, combatModule],
  install(builder): SquadParts {
    const squads = new Squads(builder.sim, memoriesIn(builder));
    const belief = new Belief(squads, eyesIn(builder));
    const hidingPlaces = new HidingPlaces(squads, belief, eyesIn(builder));
    const search = new Search(squads, belief, new ExitPost(squads, belief), hidingPlaces);
    const flank = new Flank(squads);
    const turns = new Turns(squads, weaponsIn(builder));
    weaponsIn(builder).waits = (slot, target) => turns.waits(slot, target);
    const surround = new Surround(squads);
    builder.component(Member);
    builder.spawnOption('squad', (squad, { components }) => {
      const member = Member(squad as SquadOptions);
      if (components.some(({ type }) => type === Memory)) return [member];
      throw new FoecraftError('"squad" is for an enemy with Memory, such as a guard or one from defineEnemy.');
    });
    builder.world.services.tactics = (agent, task, pace) => {
      const squad = squads.of(agent.slot);
      if (squad < 0) return undefined;
      if (task === 'approach') return search.includes(squad, agent.slot) ? 'success' : undefined;
      if (task === 'search') return search.follow(agent, squad, pace);
      if (task === 'flank') return flank.follow(agent, squad, pace, true);
      return flank.follow(agent, squad, pace, false) ?? surround.follow(agent, squad, pace);
    };
    builder.system({
      name: 'confer',
      phase: 'remember',
      run() {
        if (squads.members.size === 0 && squads.table.count === 0) return;
        squads.muster();
        hidingPlaces.forgetOld();
        for (let squad = 0; squad < squads.table.count; squad++) {
          const mates = squads.mates(squad);
          runRadio(squads, squad, mates);
          runAlarm(squads, squad, mates);
          turns.run(mates);
          search.run(squad, mates);
        }
      },
    });
    return { squads, belief };
  },
});

export const squadsIn = (host: ModuleHost): SquadParts => host.use(squadModule) as SquadParts;
