import { Controls, Transform } from '../../core/bodies/index.ts';
import type { ComponentData, ComponentType, Schema, Values } from '../../core/ecs/index.ts';
import { FoecraftError, lengthOf } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import type { Module, ModuleHost, SpawnOption } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { Melee } from '../combat/index.ts';
import { neighbourSteps } from '../layouts/index.ts';
import { pathModule } from '../paths/index.ts';
import { Walker } from '../walkers/index.ts';
import { StepMovement } from './movement.ts';
import type { StepDirections } from './stepper.ts';
import { STEP, Step, Stepper } from './stepper.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** Makes a player, walker or enemy move from the centre of one cell to the next. It needs `stepModule`. */
    steps?: StepDirections;
  }
}

/** The `steps` option: puts the body on its cell's centre, and lets its Melee reach the next cell. */
function stepsOption(level: Level): SpawnOption {
  return (directions, { components, options }) => {
    if (!level.bounded) throw new FoecraftError('"steps" needs cells to step on. Give the world a "level".');
    const valuesOf = <S extends Schema>(type: ComponentType<S>): Partial<Values<S>> | undefined =>
      components.filter((component) => component.type === type).at(-1)?.values as Partial<Values<S>> | undefined;
    const walker = valuesOf(Walker);
    if (!walker && !valuesOf(Controls))
      throw new FoecraftError('"steps" is for a player, a walker or an enemy that walks.');
    const { column, row } = level.cellAt(options);
    const added: ComponentData[] = [
      { type: Transform, values: { ...valuesOf(Transform), ...level.cellCenter(column, row) } },
      Stepper(directions as StepDirections, options.speed),
    ];
    // A walker's `goal` is its first order.
    if (walker?.announce)
      added.push(Step({ status: STEP.moving, goalX: walker.goalX, goalY: walker.goalY, pace: 1, announce: true }));
    const melee = valuesOf(Melee);
    if (!melee) return added;
    const [width = 0, height = 0] = options.size ?? [];
    const centre = level.cellCenter(column, row);
    const longest = neighbourSteps(level, column, row, directions === 8).reduce((most, [across, down]) => {
      const { x, y } = level.cellCenter(column + across, row + down);
      return Math.max(most, lengthOf(x - centre.x, y - centre.y));
    }, 0);
    return [
      ...added,
      { type: Melee, values: { ...melee, reach: Math.max(melee.reach!, longest - Math.min(width, height) / 2) } },
    ];
  };
}

/** Movement in steps from cell to cell, in real time or in turns: the `steps` option and the `Stepper` component. */
export const stepModule: Module = defineModule({
  name: 'foecraft:step',
  requires: [pathModule],
  install(builder) {
    const movement = new StepMovement(builder.world);
    builder.locomotion(movement.steppers);
    builder.spawnOption('steps', stepsOption(builder.world.level));
    builder.system({ name: 'move', phase: 'steer', run: () => movement.run() });
    return movement;
  },
});

export const steppingIn = (host: ModuleHost): StepMovement => host.use(stepModule) as StepMovement;
