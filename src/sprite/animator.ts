import { Identity, type Simulation, Transform } from '../core/bodies/index.ts';
import type { Query, Store } from '../core/ecs/index.ts';
import { mix } from '../core/math/index.ts';
import type { Services } from '../core/world/index.ts';
import { Chooser, isMoving } from './chooser.ts';
import { Animation, Sprite } from './components.ts';
import { nextFacing, UNFACED } from './facing.ts';
import type { Look, Track } from './look.ts';
import { WindUps } from './wind-ups.ts';

/** Ticks that add up to a frame's duration must end it, however their sum was rounded. */
const TIME_TOLERANCE = 1e-5;

/** One world's animation system. */
export class Animator {
  readonly #sim: Simulation;
  readonly #looks: ReadonlyMap<number, Look>;
  readonly #chooser: Chooser;
  readonly #windUps: WindUps;
  readonly #sprites: Store<typeof Sprite.schema>;
  readonly #animations: Store<typeof Animation.schema>;
  readonly #animated: Query;
  readonly #unanimated: Query;

  constructor(sim: Simulation, services: Services, looks: ReadonlyMap<number, Look>) {
    this.#sim = sim;
    this.#looks = looks;
    this.#chooser = new Chooser(sim, looks);
    this.#windUps = new WindUps(sim, services);
    this.#sprites = sim.ecs.store(Sprite);
    this.#animations = sim.ecs.store(Animation);
    this.#animated = sim.ecs.query([Animation, Transform]);
    this.#unanimated = sim.ecs.query([Identity, Transform], [Animation]);
  }

  /** An entity's look. One that has none yet, and no still frame either, takes that of its kind. */
  ensureLook(slot: number): Look | undefined {
    const animations = this.#animations;
    const current = this.#looks.get(animations.fields.look[slot]!);
    if (current || (!animations.has(slot) && this.#sprites.fields.frame[slot] !== 0)) return current;
    const look = this.#chooser.lookOfKind(slot);
    if (!look) return undefined;
    if (!animations.has(slot)) animations.fields.speed[animations.add(slot)] = 1;
    animations.fields.look[slot] = look.id;
    return look;
  }

  run(): void {
    const unanimated = this.#unanimated.refresh();
    for (let i = 0; i < unanimated; i++) this.ensureLook(this.#unanimated.slots[i]!);
    const count = this.#animated.refresh();
    const { slots } = this.#animated;
    const { dt } = this.#sim;
    const { headingX, headingY } = this.#sim.transforms.fields;
    const { look: ids, action, played, facing, step, time, speed } = this.#animations.fields;
    const { frame, mirrored, turned } = this.#sprites.fields;
    const { x: vx, y: vy } = this.#sim.velocities.fields;
    let look: Look | undefined;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      if (look === undefined || look.id !== ids[slot]) look = this.ensureLook(slot);
      if (look === undefined) continue;
      if (frame[slot] === 0) this.#addSprite(look, slot);
      const faced = nextFacing(action[slot] === 0 ? UNFACED : facing[slot]! & 7, headingX, headingY, slot);
      facing[slot] = faced;
      // A save may hold the numbers of other art.
      if (8 * played[slot]! >= look.tracks.length) played[slot] = 0;
      let track = this.#attack(look, slot);
      if (track === undefined) {
        const wanted =
          played[slot]! ||
          (look.byMotion ? (isMoving(vx, vy, slot) ? look.walk : look.idle) : this.#chooser.actionFor(look, slot));
        track = look.tracks[8 * wanted + faced]!;
        if (wanted !== action[slot] || step[slot]! >= track.frames.length) {
          this.#begin(look, slot, wanted);
        } else {
          time[slot]! += dt * speed[slot]!;
          if (time[slot]! + TIME_TOLERANCE >= track.durations[step[slot]!]!) track = this.#advance(look, slot, track);
        }
      }
      frame[slot] = track.frames[step[slot]!]!;
      mirrored[slot] = track.mirrored ? 1 : 0;
      turned[slot] = look.turned ? 1 : 0;
    }
  }

  /** Plays an action once from its start, even if it is playing already. */
  play(slot: number, action: number): void {
    const { played, step } = this.#animations.fields;
    played[slot] = action;
    step[slot] = 0xffff;
  }

  #addSprite(look: Look, slot: number): void {
    if (this.#sprites.has(slot)) return;
    const { tint, opacity, layer } = this.#sprites.fields;
    opacity[this.#sprites.add(slot)] = 1;
    tint[slot] = look.tint;
    layer[slot] = look.layer;
  }

  /**
   * Times the attack's clip to a wind-up, so that its impact shows in the very tick of the blow. Then it plays out.
   * A named attack takes the clip of its own name, if there is one.
   */
  #attack(look: Look, slot: number): Track | undefined {
    const clip = look.attackNamed(this.#windUps.nameOf(slot));
    if (clip === 0) return undefined;
    const released = this.#windUps.hasReleased(slot);
    if (!released && !this.#windUps.isWindingUp(slot)) return undefined;
    const { action, played, facing, step, time } = this.#animations.fields;
    if (played[slot] !== 0 && played[slot] !== clip) return undefined;
    const track = look.tracks[8 * clip + facing[slot]!]!;
    const impact = look.impactOf(track, clip);
    const due = released ? impact : this.#windUps.stepOf(slot, track.durations, impact);
    const begun = played[slot] === 0 || this.#windUps.isHeld(slot);
    const underWay = action[slot] === clip && begun && step[slot]! <= due;
    for (let next = underWay ? step[slot]! + 1 : due; next <= due; next++) this.#enter(slot, track, next);
    action[slot] = clip;
    played[slot] = released ? clip : 0;
    time[slot] = 0;
    return track;
  }

  #begin(look: Look, slot: number, wanted: number): Track {
    const { action, played, facing, step, time } = this.#animations.fields;
    const track = look.tracks[8 * wanted + facing[slot]!]!;
    const staggered = look.stagger && track.loop && played[slot] === 0;
    action[slot] = wanted;
    time[slot] = 0;
    this.#enter(slot, track, staggered ? (mix(slot, wanted) >>> 8) % track.frames.length : 0);
    if (staggered) time[slot] = (track.durations[step[slot]!]! * (mix(slot, wanted) & 0xff)) / 256;
    return track;
  }

  /** Passes every frame whose time is up, and returns the track that is then playing. */
  #advance(look: Look, slot: number, track: Track): Track {
    const { played, step, time } = this.#animations.fields;
    while (time[slot]! + TIME_TOLERANCE >= track.durations[step[slot]!]!) {
      const next = step[slot]! + 1;
      if (next === track.frames.length && played[slot] !== 0) {
        played[slot] = 0;
        return this.#begin(look, slot, this.#chooser.actionFor(look, slot));
      }
      if (next === track.frames.length && !track.loop) {
        time[slot] = 0;
        break;
      }
      time[slot] = Math.max(0, time[slot]! - track.durations[step[slot]!]!);
      this.#enter(slot, track, next % track.frames.length);
    }
    return track;
  }

  #enter(slot: number, track: Track, step: number): void {
    this.#animations.fields.step[slot] = step;
    const event = track.events[step];
    if (event !== undefined) this.#sim.emit('frame', slot, -1, event);
  }
}
