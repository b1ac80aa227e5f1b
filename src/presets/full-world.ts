import * as bestiary from '../bestiary/index.ts';
import {
  coreModule,
  defineModule,
  type Kind,
  type Module,
  type World,
  type WorldOptions,
} from '../core/world/index.ts';
import { encounterModule } from '../enemies/encounters.ts';
import { attackModule } from '../modules/attacks/index.ts';
import { clueModule } from '../modules/clues/index.ts';
import { damageModule } from '../modules/damage/index.ts';
import { doorModule } from '../modules/doors/index.ts';
import { platformModule } from '../modules/platform/index.ts';
import { scentModule } from '../modules/scent/index.ts';
import { shapeModule } from '../modules/shapes/index.ts';
import { spawnerModule } from '../modules/spawners/index.ts';
import { squadModule } from '../modules/squads/index.ts';
import { stealthModule } from '../modules/stealth/index.ts';
import { stepModule } from '../modules/steps/index.ts';
import { worldWith } from './core-world.ts';
import { noteUnlisted } from './extra-kinds.ts';
import { STANDARD_MODULES } from './standard-world.ts';

const bestiaryModule = defineModule({
  name: 'foecraft:bestiary',
  install: (builder) => builder.kind(...Object.values<Kind>(bestiary)),
});

/** Every built-in module. Each is idle, and changes no hash, until something uses it. */
const ALL_MODULES: readonly Module[] = [
  ...STANDARD_MODULES,
  bestiaryModule,
  damageModule,
  attackModule,
  platformModule,
  stepModule,
  encounterModule,
  spawnerModule,
  squadModule,
  shapeModule,
  stealthModule,
  clueModule,
  doorModule,
  scentModule,
];

const withRequired = (module: Module): Module[] => [module, ...module.requires.flatMap(withRequired)];

/** The modules whose kinds a full world has beyond a standard one's. */
function extraModules(): Set<Module | undefined> {
  const beasts = Object.values<Kind>(bestiary).flatMap(({ requires = [] }) => requires);
  const extra = new Set([...new Set([...ALL_MODULES, ...beasts])].flatMap(withRequired));
  for (const module of [coreModule, ...STANDARD_MODULES].flatMap(withRequired)) extra.delete(module);
  return extra;
}

let extra: Set<Module | undefined> | undefined;

/** Makes the world of scenes, replays and tools, whose files may use any feature. */
export function createFullWorld(options: WorldOptions = {}): World {
  const world = worldWith(ALL_MODULES, options);
  extra ??= extraModules();
  noteUnlisted(
    world.kinds,
    world.kinds.filter((kind) => extra!.has(world.lookup.ownerOf(kind))),
  );
  return world;
}
