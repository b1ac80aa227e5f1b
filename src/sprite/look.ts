import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkKeys,
  FoecraftError,
  hashText,
  show,
  suggest,
} from '../core/math/index.ts';
import { OUTER_LAYER } from './components.ts';
import { DIRECTIONS, LEFTWARD } from './facing.ts';
import type { SpriteClip, SpriteSheet } from './sheet.ts';

/** How a kind of entity looks. A clip is named without its direction: `walk` finds `walk-left` and `WalkUp`. */
export interface LookOptions {
  /** Its name among the `sheets`. */
  sheet: string;
  /** The clip for standing still. Default `idle`, else the one for `walk`, else the sheet's first. */
  idle?: string;
  /** The clip for moving. Default `walk`, else the one for `idle`. */
  walk?: string;
  /** The clip that is timed to a wind-up, unless one is named after the attack. Default `attack`, if there is one. */
  attack?: string;
  /** The frame of `attack`, from 0, on which the blow lands or the shot leaves. Default: the middle one. */
  impact?: number;
  /** The clip for an open door. Default `open`, if there is one. */
  open?: string;
  /** Clips by the state of `world.statusOf`, in place of `idle` and `walk`, or of only one of them. */
  states?: Readonly<Record<string, string | { idle?: string; walk?: string }>>;
  /** The `detail` of `frame` events, by clip and by frame within it: `{ walk: { 1: 'footstep' } }`. */
  events?: Readonly<Record<string, Readonly<Record<number, string>>>>;
  /** What a clip with no directions, drawn facing right, does with the heading. Default 'none'. */
  turn?: 'none' | 'mirror' | 'rotate';
  /** Starts loops on different frames for different entities, so that a horde is not in step. Default false. */
  stagger?: boolean;
  /** What its Sprite starts with. Default 0xffffff and 0. */
  tint?: number;
  layer?: number;
}

/** A sheet, and the number that its first frame has among all the art's. */
export interface NumberedSheet {
  readonly sheet: SpriteSheet;
  readonly first: number;
}

/** A clip as one facing plays it. */
export interface Track {
  readonly frames: Uint16Array;
  readonly durations: Float64Array;
  readonly events: (string | undefined)[];
  readonly loop: boolean;
  readonly mirrored: boolean;
}

const KEYS = [
  'sheet',
  'idle',
  'walk',
  'attack',
  'impact',
  'open',
  'states',
  'events',
  'turn',
  'stagger',
  'tint',
  'layer',
];

const plain = (name: string): string => name.toLowerCase().replace(/[\s_./:-]+/g, '');

/** Few enough bits that engines don't box it. A kind's id and the id of the look of its name share them. */
export const LOOK_BITS = 0x3fffffff;

/** A look's options, resolved to tracks. An action is a clip in all its directions, numbered from 1; 0 is none. */
export class Look {
  readonly name: string;
  readonly id: number;
  /** By `8 * action + facing`. */
  readonly tracks: Track[] = [];
  readonly idle: number;
  readonly walk: number;
  readonly attack: number;
  readonly open: number;
  readonly states = new Map<string, { idle: number; walk: number }>();
  /** Whether moving or not is all that picks between its clips, attacks apart. */
  readonly byMotion: boolean;
  readonly turned: boolean;
  readonly stagger: boolean;
  readonly tint: number;
  readonly layer: number;
  readonly #impact: number | undefined;
  readonly #source: NumberedSheet;
  readonly #mirrors: boolean;
  readonly #clips = new Map<string, SpriteClip>();
  readonly #actions = new Map<string, number>();
  readonly #attacks = new Map<string, number>();

  constructor(name: string, options: LookOptions, sheetNamed: (name: string) => NumberedSheet) {
    const what = `The look ${show(name)}`;
    checkKeys(what, options, KEYS);
    this.name = name;
    this.id = hashText(name) & LOOK_BITS;
    this.#source = sheetNamed(options.sheet);
    const turn = checkChoice(`${what}: "turn"`, options.turn ?? 'none', ['none', 'mirror', 'rotate']);
    this.turned = turn === 'rotate';
    this.#mirrors = turn === 'mirror';
    this.stagger = checkBoolean(`${what}: "stagger"`, options.stagger ?? false);
    this.tint = checkInteger(`${what}: "tint"`, options.tint ?? 0xffffff, 0, 0xffffff);
    this.layer = checkInteger(`${what}: "layer"`, options.layer ?? 0, -OUTER_LAYER, OUTER_LAYER);
    this.#numberActions();
    const pick = (key: 'idle' | 'walk' | 'attack' | 'open'): number =>
      options[key] === undefined ? (this.#actions.get(key) ?? 0) : this.action(options[key]);
    this.idle = pick('idle') || pick('walk') || 1;
    this.walk = pick('walk') || this.idle;
    this.attack = pick('attack');
    this.open = pick('open');
    if (options.impact !== undefined) {
      this.#impact = checkInteger(
        `${what}: "impact"`,
        options.impact,
        0,
        this.#lastStep(this.attack || this.action('attack')),
      );
    }
    for (const [state, clips] of Object.entries(options.states ?? {})) {
      const both = typeof clips === 'string' ? { idle: clips, walk: clips } : clips;
      checkKeys(`${what}: the state ${show(state)}`, both, ['idle', 'walk']);
      const idle = both.idle === undefined ? this.idle : this.action(both.idle);
      this.states.set(state, { idle, walk: both.walk === undefined ? this.walk : this.action(both.walk) });
    }
    this.byMotion = this.open === 0 && this.states.size === 0;
    for (const [clip, events] of Object.entries(options.events ?? {})) this.#addEvents(clip, events);
  }

  /** The number of a clip, named with or without a direction. */
  action(clip: string): number {
    const action = this.#actions.get(plain(String(clip)));
    if (action) return action;
    const known = [...this.#clips.values()].map(({ name }) => name);
    throw new FoecraftError(`The look ${show(this.name)} has no clip ${show(clip)}. ${suggest(clip, known)}`);
  }

  /** The step of an attack's track at which the wind-up ends. */
  impactOf(track: Track, action: number): number {
    return (action === this.attack ? this.#impact : undefined) ?? track.frames.length >> 1;
  }

  /** The action for an attack: the clip of its name, else that of `attack`, else 0. */
  attackNamed(name: string): number {
    if (name === '') return this.attack;
    if (!this.#attacks.has(name)) this.#attacks.set(name, this.#actions.get(plain(name)) ?? this.attack);
    return this.#attacks.get(name)!;
  }

  #lastStep(action: number): number {
    return Math.min(...this.tracks.slice(8 * action, 8 * action + 8).map(({ frames }) => frames.length)) - 1;
  }

  #addEvents(clip: string, events: Readonly<Record<number, string>>): void {
    const action = this.action(clip);
    const what = `The look ${show(this.name)}: an event of ${show(clip)}`;
    for (const [key, event] of Object.entries(events ?? {})) {
      const step = checkInteger(`${what} has a frame that`, Number(key), 0, this.#lastStep(action));
      if (typeof event !== 'string') throw new FoecraftError(`${what} must be a name, but is ${show(event)}.`);
      for (let facing = 0; facing < 8; facing++) this.tracks[8 * action + facing]!.events[step] = event;
    }
  }

  #numberActions(): void {
    const { clips, frames } = this.#source.sheet;
    const whole = { name: 'idle', frames: frames.map((_, i) => i), loop: true };
    for (const clip of clips.length > 0 ? clips : [whole]) {
      if (!this.#clips.has(plain(clip.name))) this.#clips.set(plain(clip.name), clip);
    }
    for (const name of this.#clips.keys()) {
      for (const key of [name.replace(/(?<=.)(?:right|down|left|up)$/, ''), name]) {
        if (this.#actions.has(key)) continue;
        const action = this.#actions.size + 1;
        this.#actions.set(key, action);
        for (let facing = 0; facing < 8; facing++) this.tracks[8 * action + facing] = this.#trackFor(key, facing);
      }
    }
  }

  /** Prefers the clip drawn for a direction, then a side's mirror image, one with no direction, and any at all. */
  #trackFor(name: string, facing: number): Track {
    const vertical = (facing & 1) === 1;
    const left = vertical ? (facing & LEFTWARD) !== 0 : (facing & 2) !== 0;
    const undirected: [string, boolean] = ['', this.#mirrors && left];
    const choices: [suffix: string, mirrored: boolean][] = [
      [DIRECTIONS[facing & 3]!, false],
      ...(vertical ? [undirected] : []),
      [left ? 'left' : 'right', false],
      [left ? 'right' : 'left', true],
      undirected,
      ['down', false],
      ['up', false],
    ];
    const [suffix, mirrored] = choices.find(([suffix]) => this.#clips.has(name + suffix))!;
    const { frames, loop } = this.#clips.get(name + suffix)!;
    const { sheet, first } = this.#source;
    return {
      frames: Uint16Array.from(frames, (frame) => first + frame),
      durations: Float64Array.from(frames, (frame) => sheet.frames[frame]!.duration),
      events: frames.map((frame) => sheet.frames[frame]!.event),
      loop,
      mirrored,
    };
  }
}
