import { missingModule } from '../../math/index.ts';
import type { Attacker } from './attacker.ts';
import { Locomotions } from './locomotion.ts';
import type { Navigator } from './navigator.ts';
import type { PositionFinder } from './position-finder.ts';
import type { Queries } from './queries.ts';
import type { Stimuli } from './stimuli.ts';
import type { Tactics } from './tactics.ts';
import type { Telegraph } from './telegraph.ts';
import type { Vision } from './vision.ts';
import type { WarmUp } from './warm-up.ts';

/**
 * How modules meet without naming each other, and how `World` and `Agent` reach modules that they don't import.
 * Geometry is the level, and the spatial index is the simulation's: every world has those.
 */
export class Services {
  readonly locomotions = new Locomotions();
  readonly warmUps: WarmUp[] = [];
  stimuli: Stimuli | undefined = undefined;
  vision: Vision | undefined = undefined;
  attacker: Attacker | undefined = undefined;
  positions: PositionFinder | undefined = undefined;
  /** Every kind from `defineEnemy` brings these. */
  queries: Queries | undefined = undefined;
  tactics: Tactics | undefined = undefined;
  /** Lists the ground that attacks are about to harm. */
  telegraphs: (() => Telegraph[]) | undefined = undefined;
  /** Makes the navigator, when a path is first wanted. A kind of level with paths of its own replaces it. */
  createNavigator: (() => Navigator) | undefined = undefined;
  #navigator: Navigator | undefined = undefined;

  get navigator(): Navigator {
    this.#navigator ??= this.createNavigator?.() ?? refuseMissing('Finding a path', 'path');
    return this.#navigator;
  }
}

/** Throws the error for a service that no module of this world gives. */
export function refuseMissing(what: string, module: string): never {
  throw missingModule(what, module);
}
