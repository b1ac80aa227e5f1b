import type { Simulation } from '../core/bodies/index.ts';
import type { ComponentData, ComponentType, Entity } from '../core/ecs/index.ts';
import { checkInteger, checkKeys, FoecraftError, show, suggest } from '../core/math/index.ts';
import type { Services } from '../core/world/index.ts';
import { Animator } from './animator.ts';
import { Animation, Sprite } from './components.ts';
import { Look, type LookOptions, type NumberedSheet } from './look.ts';
import { checkSheet, type SpriteSheet } from './sheet.ts';

export interface ArtOptions {
  /** Sheets by name. Each is also a look of that name. */
  sheets: Readonly<Record<string, SpriteSheet>>;
  /** Looks by name, each a sheet's name or options. An entity takes the one that is named after its kind. */
  kinds?: Readonly<Record<string, string | LookOptions>>;
}

/** Any world from `createWorld`. */
export interface AnimatedWorld {
  slotOf(entity: Entity): number;
  /** @internal */
  readonly sim: Simulation;
  /** @internal */
  readonly services: Services;
}

/** Frames are numbered from 1 in 16 bits. */
const MAX_FRAMES = 0xffff;

function entriesOf<T>(key: string, record: Readonly<Record<string, T>>): [string, T][] {
  if (typeof record === 'object' && record !== null && !Array.isArray(record)) return Object.entries(record);
  throw new FoecraftError(`"${key}" must be an object with a key for each name, but is ${show(record)}.`);
}

/** Sheets, and the looks that entities take from them. Any number of worlds can share it. */
export class Art {
  /** For `createWorld`. They never change a world's hash. */
  readonly components: readonly ComponentType[] = [Sprite, Animation];
  readonly systems: readonly { name: string; phase: 'animate'; run(world: AnimatedWorld): void }[];
  /** @internal */
  readonly sheets = new Map<string, NumberedSheet>();
  /** @internal By id. */
  readonly looks = new Map<number, Look>();
  readonly #animators = new WeakMap<Simulation, Animator>();

  /** @internal */
  constructor(options: ArtOptions) {
    checkKeys('The options of defineArt', options, ['sheets', 'kinds']);
    let first = 1;
    for (const [name, sheet] of entriesOf('sheets', options.sheets)) {
      checkSheet(name, sheet);
      this.sheets.set(name, { sheet, first });
      first += sheet.frames.length;
    }
    if (first - 1 > MAX_FRAMES) {
      throw new FoecraftError(`The sheets have ${first - 1} frames, over the limit of ${MAX_FRAMES}. Leave some out.`);
    }
    const plainLooks = [...this.sheets.keys()].map((name): [string, string] => [name, name]);
    for (const [name, given] of [...plainLooks, ...entriesOf('kinds', options.kinds ?? {})]) {
      const look = new Look(name, typeof given === 'string' ? { sheet: given } : given, (sheet) => this.#sheet(sheet));
      const other = this.looks.get(look.id)?.name ?? name;
      if (other !== name) throw new FoecraftError(`The looks ${show(other)} and ${show(name)} hash alike. Rename one.`);
      this.looks.set(look.id, look);
    }
    this.systems = [{ name: 'animate', phase: 'animate', run: (world) => this.#animator(world).run() }];
  }

  /** An Animation for `world.addComponent`, which gives one entity a look other than that of its kind. */
  look(name: string): ComponentData<typeof Animation.schema> {
    return Animation({ look: this.lookNamed(name).id });
  }

  /** A still Sprite for `world.addComponent`: one frame of a look's clip, by default the first of its idle one. */
  sprite(look: string, clip?: string, frame = 0): ComponentData<typeof Sprite.schema> {
    const { tracks, idle, tint, layer, turned } = this.lookNamed(look);
    const { frames, mirrored } = tracks[8 * (clip === undefined ? idle : this.lookNamed(look).action(clip))]!;
    const step = checkInteger(`The frame of ${show(clip ?? look)}`, frame, 0, frames.length - 1);
    return Sprite({ frame: frames[step], mirrored, turned, tint, layer });
  }

  /** Plays a clip once from the next tick, and then goes back to choosing by state. */
  play(world: AnimatedWorld, entity: Entity, clip: string): void {
    const slot = world.slotOf(entity);
    const animator = this.#animator(world);
    const look = animator.ensureLook(slot);
    if (!look) throw new FoecraftError(`The entity ${entity} has no look to play ${show(clip)} from. Add art.look().`);
    animator.play(slot, look.action(clip));
  }

  /** @internal */
  lookNamed(name: string): Look {
    for (const look of this.looks.values()) if (look.name === name) return look;
    const known = [...this.looks.values()].map((look) => look.name);
    throw new FoecraftError(`There is no look ${show(name)}. ${suggest(name, known)}`);
  }

  #sheet(name: string): NumberedSheet {
    const sheet = this.sheets.get(name);
    if (!sheet) throw new FoecraftError(`There is no sheet ${show(name)}. ${suggest(name, [...this.sheets.keys()])}`);
    return sheet;
  }

  #animator({ sim, services }: AnimatedWorld): Animator {
    if (!this.#animators.has(sim)) this.#animators.set(sim, new Animator(sim, services, this.looks));
    return this.#animators.get(sim)!;
  }
}

/** Checks sheets and looks. Pass the result's `components` and `systems` to `createWorld`, and itself to the renderer. */
export function defineArt(options: ArtOptions): Art {
  return new Art(options);
}
