import { checkInteger, checkKeys, checkNumber } from '../core/math/index.ts';
import type { World, WorldOptions } from '../core/world/index.ts';
import { type Scene, spawnsOf, worldFromScene } from '../formats/index.ts';
import type { KindsOptions } from '../formats/kinds/build.ts';
import { type Exposure, exposureOf } from './exposure.ts';
import { leftOutOf, leftOutProblems } from './left-out.ts';
import { Patrols } from './patrols.ts';
import { type Problem, problemAbout, problemsOf } from './problems.ts';
import { type Stealth, stealthOf } from './stealth.ts';

export interface AnalysisOptions
  extends Pick<WorldOptions, 'components' | 'enemies' | 'systems' | 'modules'>,
    Pick<KindsOptions, 'actions'> {
  /** How much play to look at, in seconds up to 3,600. Default 180. */
  seconds?: number;
  /** How many places in time the stealth search may try. Default 300,000. */
  maxVisits?: number;
}

export interface SceneCheck {
  problems: Problem[];
  exposure: Exposure;
  stealth: Stealth;
}

function prepare(
  scene: Scene,
  options: AnalysisOptions,
): { makeWorld: () => World; seconds: number; maxVisits: number } {
  checkKeys('The options of an analysis', options, [
    'components',
    'enemies',
    'systems',
    'modules',
    'actions',
    'seconds',
    'maxVisits',
  ]);
  const { seconds = 180, maxVisits = 300_000, ...game } = options;
  return {
    makeWorld: () => worldFromScene(scene, game),
    seconds: checkNumber('"seconds"', seconds, 1, 3600),
    maxVisits: checkInteger('"maxVisits"', maxVisits, 1, 1e7),
  };
}

function searchScene(scene: Scene, options: AnalysisOptions, patrols: Patrols): Stealth {
  const leftOut = [...leftOutOf(scene, patrols.world.kinds, options.enemies !== undefined).keys()];
  return stealthOf({ ...prepare(scene, options), patrols, leftOut });
}

/**
 * Finds spawns and exits in walls, goals and route points out of reach, gaps too narrow, players that start in view,
 * and objects of no known kind. It runs no ticks.
 */
export function findProblems(scene: Scene, options: AnalysisOptions = {}): Problem[] {
  const world = prepare(scene, options).makeWorld();
  const leftOut = leftOutOf(scene, world.kinds, options.enemies !== undefined);
  return [...problemsOf(world, spawnsOf(scene, world.kinds)), ...leftOutProblems(leftOut)];
}

/** Measures the share of time that each tile is watched while nothing disturbs the patrols. */
export function mapExposure(scene: Scene, options: AnalysisOptions = {}): Exposure {
  const { makeWorld, seconds } = prepare(scene, options);
  return exposureOf(new Patrols(makeWorld()), seconds);
}

/** Searches space and time for a way from the first player to an `exit` that nobody ever sees. */
export function solveStealth(scene: Scene, options: AnalysisOptions = {}): Stealth {
  return searchScene(scene, options, new Patrols(prepare(scene, options).makeWorld()));
}

/** All three analyses, from one run of the patrols. Finding no unseen way adds a warning to the problems. */
export function checkScene(scene: Scene, options: AnalysisOptions = {}): SceneCheck {
  const { makeWorld, seconds } = prepare(scene, options);
  const patrols = new Patrols(makeWorld());
  const problems = findProblems(scene, options);
  const stealth = searchScene(scene, options, patrols);
  const exit = stealth.closest && spawnsOf(scene, patrols.world.kinds).find(({ kind }) => kind.name === 'exit');
  if (exit)
    problems.push(
      problemAbout(exit, { type: 'no-unseen-way', message: "can't be reached unseen.", ...stealth.closest! }),
    );
  return { problems, exposure: exposureOf(patrols, seconds), stealth };
}
