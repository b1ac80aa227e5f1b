import { Velocity } from '../../core/bodies/index.ts';
import { checkInteger } from '../../core/math/index.ts';
import type { Kind, Kinds, Module, ModuleHost, World } from '../../core/world/index.ts';
import { BODY, defineKind, defineModule, setModuleOf } from '../../core/world/index.ts';
import { pathModule } from '../paths/index.ts';
import { Avoidance } from './avoid.ts';
import { PathFollower } from './follow.ts';
import type { Jams } from './jams.ts';
import { PathQueue } from './path-queue.ts';
import type { WalkerOptions } from './walker.ts';
import { Walker, Walkers } from './walker.ts';

declare module '../../core/world/entities.ts' {
  interface Kinds {
    walker: Pick<WalkerOptions, 'goal' | 'acceleration' | 'priority'>;
  }
}

/** The stock `walker`, to extend. */
export const walker: Kind<Kinds['walker']> = defineKind<Kinds['walker']>('walker', {
  keys: ['goal', 'acceleration', 'priority'],
  defaults: BODY,
  components: ({ speed, goal, acceleration, priority }) => [
    Velocity(),
    Walker({ speed, goal, acceleration, priority }),
  ],
});

/** The parts of the walker module that other code uses. */
interface Walking {
  readonly walkers: Walkers;
  readonly follower: PathFollower;
  readonly queue: PathQueue;
  readonly jams: Jams;
}

/** The `Walker` component and kind: bodies that find paths and avoid each other. */
export const walkerModule: Module = defineModule({
  name: 'foecraft:walker',
  requires: [pathModule],
  install(builder) {
    const { sim, world } = builder;
    const walkers = new Walkers(sim);
    const queue = new PathQueue(sim, walkers, world.services);
    const follower = new PathFollower(sim, walkers);
    const avoidance = new Avoidance(sim, walkers, follower, world.services);
    world.services.warmUps.push((later) => queue.warmUps(later.walkers));
    sim.detail?.stores.push(walkers.store);
    builder.kind(walker);
    builder.locomotion(walkers);
    builder.system({ name: 'find paths', phase: 'navigate', run: () => queue.serve() });
    builder.system({ name: 'follow paths', phase: 'steer', run: () => follower.follow() });
    builder.system({ name: 'avoid', phase: 'avoid', run: () => avoidance.avoid() });
    return { walkers, follower, queue, jams: avoidance.jams } satisfies Walking;
  },
});

export const walkingIn = (host: ModuleHost): Walking => host.use(walkerModule) as Walking;

/** Sets the work after which no more searches start in a tick, counted in nodes expanded. Default 8,000. */
export function setPathBudget(world: World, work: number): void {
  walkingIn(world).queue.table.fields.budget[0] = checkInteger('The path budget', work, 1, 1e9);
}

setModuleOf(walker, walkerModule);
