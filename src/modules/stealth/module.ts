import type { Simulation } from '../../core/bodies/index.ts';
import type { Entity, Store } from '../../core/ecs/index.ts';
import { checkBoolean, type Point } from '../../core/math/index.ts';
import { defineModule, type Module, type ModuleHost } from '../../core/world/index.ts';
import { damageModule, pipelineIn } from '../damage/index.ts';
import { memoriesIn, memoryModule } from '../memory/index.ts';
import { eyesIn, type Look } from '../sight/index.ts';
import { type Surroundings, visibilitiesIn, visibilityModule } from '../visibility/index.ts';
import { Covers, Crouching } from './cover.ts';
import { Hiding } from './hiding.ts';
import { STEALTH_KINDS } from './kinds.ts';
import { Lighting } from './light.ts';

declare module '../../core/world/spawn-options.ts' {
  interface ModuleOptions {
    /** Whether it starts out crouching, so that low cover hides it. Default false. */
    crouching?: boolean;
  }
}

/** The parts of the stealth module, as the sight test asks about them. */
class Stealth implements Surroundings {
  readonly lighting: Lighting;
  readonly covers: Covers;
  readonly hiding: Hiding;
  readonly #crouching: Store;

  constructor(sim: Simulation, hiding: Hiding) {
    this.lighting = new Lighting(sim);
    this.covers = new Covers(sim);
    this.hiding = hiding;
    this.#crouching = sim.ecs.store(Crouching);
  }

  get isActive(): boolean {
    return this.hasShade || this.#crouching.size + this.hiding.hidden.size > 0;
  }

  get hasShade(): boolean {
    return this.lighting.areas.size > 0;
  }

  lightAt(point: Point, body: Entity): number {
    return this.lighting.at(point, body);
  }

  crouches(slot: number): boolean {
    return this.#crouching.has(slot);
  }

  coverIn(look: Look): Entity {
    return this.covers.between(look);
  }

  hidingPlaceOf(slot: number): Entity {
    return this.hiding.placeOf(slot);
  }

  addWitness(observer: number, target: number): void {
    this.hiding.addWitness(observer, target);
  }
}

/** Light and dark, lamps, low cover and hiding places. */
export const stealthModule: Module = defineModule({
  name: 'foecraft:stealth',
  requires: [visibilityModule, memoryModule, damageModule],
  install(builder) {
    const { sim } = builder;
    const hiding = new Hiding(sim, eyesIn(builder), memoriesIn(builder));
    const stealth = new Stealth(sim, hiding);
    visibilitiesIn(builder).surroundings = stealth;
    pipelineIn(builder).shelters = (slot) => hiding.hidden.has(slot);
    builder.kind(...STEALTH_KINDS);
    builder.spawnOption('crouching', (value) => (checkBoolean('"crouching"', value) ? [Crouching()] : []));
    builder.system({ name: 'hiding places', phase: 'sense', run: () => hiding.run() });
    return stealth;
  },
});

export const stealthIn = (host: ModuleHost): Stealth => host.use(stealthModule) as Stealth;
