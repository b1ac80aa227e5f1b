import { Collider, SelfMoved, Velocity } from '../../core/bodies/index.ts';
import type { ComponentData } from '../../core/ecs/index.ts';
import { checkKeys, FoecraftError, show } from '../../core/math/index.ts';
import { defineModule, MOVING, type Module, type ModuleHost, type SpawnOption } from '../../core/world/index.ts';
import { LegFollower } from './follower.ts';
import { Graphs } from './graphs.ts';
import { PlatformGround } from './ground.ts';
import { HostedLegs } from './hosted.ts';
import { LeggedBodies, needGravity } from './legged-bodies.ts';
import { LEGS_KEYS, LegState, Legs, type LegsOptions, SEARCH } from './legs.ts';

import { Lifts, lift } from './lifts.ts';
import { LegMover } from './mover.ts';
import { placementOf } from './placement.ts';
import { Planner } from './planner.ts';
import { LegControls } from './player.ts';
import { Shortcuts } from './shortcuts.ts';
import { Spacing } from './spacing.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** Makes it fall, run, jump and climb. It needs `platformModule` and a `gravity`. */
    legs?: LegsOptions;
  }
}

/** Legs take the place of a Walker, and over its speed and its goal. */
const legsOf: SpawnOption = (value, { kind, components, options }) => {
  checkKeys('"legs"', value, LEGS_KEYS);
  const named = (name: string): ComponentData['values'] | undefined =>
    components.filter(({ type }) => type.componentName === name).at(-1)?.values;
  if (!components.some(({ type }) => type === Collider) || ['Swarmer', 'Kamikaze', 'Flight', 'Steering'].some(named)) {
    throw new FoecraftError(
      `"legs" is for players, walkers and enemies with a size, and ${show(kind.name)} is none of those.`,
    );
  }
  const {
    speed = options.speed,
    goalX,
    goalY,
    status,
  } = (named('Walker') ?? named('Controls') ?? {}) as Record<string, number>;
  return [
    ...(named('Velocity') ? [] : [Velocity()]),
    Legs({ ...(value as LegsOptions), speed }),
    LegState(status ? { goalX, goalY, status: MOVING, request: SEARCH, announce: true } : {}),
    SelfMoved(),
  ];
};

/** The parts of the platform module that other code uses. */
interface Platforming {
  readonly bodies: LeggedBodies;
  readonly graphs: Graphs;
  readonly hosted: HostedLegs;
  readonly lifts: Lifts;
  readonly shortcuts: Shortcuts;
}

/** Side views: the `legs` option and component, and paths with jumps, drops and ladders. */
export const platformModule: Module = defineModule({
  name: 'foecraft:platform',
  install(builder) {
    const { sim, world } = builder;
    const lifts = new Lifts(sim);
    const shortcuts = new Shortcuts(sim);
    const bodies = new LeggedBodies(sim, lifts);
    const graphs = new Graphs(sim, bodies, lifts, shortcuts);
    const planner = new Planner(sim, bodies, graphs, world.services);
    const follower = new LegFollower(sim, bodies);
    const controls = new LegControls(sim, bodies);
    const spacing = new Spacing(sim, bodies, follower);
    const mover = new LegMover(sim, bodies);
    const hosted = new HostedLegs(sim, bodies);
    builder.spawnOption('legs', (value, entity) => {
      needGravity(sim);
      return legsOf(value, entity);
    });
    bodies.ground = new PlatformGround(sim, graphs);
    bodies.placement = (components) => placementOf(sim, graphs, components);
    builder.locomotion(bodies);
    builder.kind(lift);
    builder.system({ name: 'adopt', phase: 'input', run: () => bodies.adopt() });
    builder.system({ name: 'read host', phase: 'input', run: () => hosted.read() });
    builder.system({ name: 'find paths', phase: 'navigate', run: () => planner.serve() });
    builder.system({ name: 'follow paths', phase: 'steer', run: () => follower.follow() });
    builder.system({ name: 'controls', phase: 'steer', run: () => controls.drive() });
    builder.system({ name: 'keep apart', phase: 'avoid', run: () => spacing.separate() });
    builder.system({ name: 'move', phase: 'move', run: () => mover.move() });
    builder.system({ name: 'ask host', phase: 'move', run: () => hosted.write() });
    return { bodies, hosted, graphs, lifts, shortcuts } satisfies Platforming;
  },
});

export const platformingIn = (host: ModuleHost): Platforming => host.use(platformModule) as Platforming;
