import { type Simulation, Transform } from '../../core/bodies/index.ts';
import { defineComponent, type Entity, type Query, type Store, slotOf } from '../../core/ecs/index.ts';
import { Corpse } from '../damage/index.ts';
import type { Memories } from '../memory/index.ts';
import { allRoundLook, type Eyes, type Look } from '../sight/index.ts';
import { boxesMeet } from '../visibility/index.ts';

/** Lets up to `capacity` entities `hide` in an entity's box. */
export const HidingPlace = defineComponent(
  'foecraft:HidingPlace',
  { capacity: 'u16' },
  { module: 'stealth', pooled: true, defaults: { capacity: 1 } },
);

const Hidden = defineComponent('foecraft:Hidden', { place: 'entity' }, { module: 'stealth' });

/** An agent that knows `entity` to be in its hiding place. */
const Witness = defineComponent('foecraft:Witness', { entity: 'entity' }, { module: 'stealth' });

/** The gap between their boxes across which a witness pulls someone out, or a searcher opens a place, in world units. */
const REACH = 8;

/** Who hides where, and who knows it. Nothing here grows the arena. */
export class Hiding {
  readonly places: Store<typeof HidingPlace.schema>;
  readonly hidden: Store<typeof Hidden.schema>;
  readonly witnesses: Store<typeof Witness.schema>;
  readonly placed: Query;
  readonly #corpses: Store;
  readonly #sim: Simulation;
  readonly #eyes: Eyes;
  readonly #memories: Memories;
  readonly #hiders: Query;
  readonly #knowing: Query;
  readonly #look: Look;

  constructor(sim: Simulation, eyes: Eyes, memories: Memories) {
    this.#sim = sim;
    this.#eyes = eyes;
    this.#memories = memories;
    this.places = sim.ecs.store(HidingPlace);
    this.hidden = sim.ecs.store(Hidden);
    this.witnesses = sim.ecs.store(Witness);
    this.placed = sim.ecs.query([HidingPlace, Transform]);
    this.#corpses = sim.ecs.store(Corpse);
    this.#hiders = sim.ecs.query([Hidden]);
    this.#knowing = sim.ecs.query([Witness, Transform]);
    this.#look = allRoundLook(sim.level);
  }

  placeOf(slot: number): Entity {
    return this.hidden.has(slot) ? this.hidden.fields.place[slot]! : 0;
  }

  /** Tells whether the entity is in that place afterwards. */
  enter(slot: number, place: number): boolean {
    const sim = this.#sim;
    const handle = sim.ecs.handleAt(place);
    if (this.placeOf(slot) === handle) return true;
    let room = this.places.fields.capacity[this.places.rowOf(place)]!;
    for (let other = 0; other < this.hidden.table.count; other++) if (this.placeOf(other) === handle) room--;
    if (room <= 0 || slot === place || !boxesMeet(sim, slot, place, 0)) return false;
    this.leave(slot);
    this.hidden.fields.place[this.hidden.add(slot)] = handle;
    sim.announce('hid', slot, sim.ecs.handleAt(slot), handle);
    const { table } = this.#eyes.sightings;
    for (let row = 0; row < table.count; row++) {
      const observer = table.fields.observer[row]!;
      if (table.fields.target[row] === sim.ecs.handleAt(slot) && sim.ecs.isAlive(observer))
        this.addWitness(slotOf(observer), slot);
    }
    return true;
  }

  /** `finder` is who pulled it out, if anybody did. */
  leave(slot: number, finder: Entity = 0): void {
    const place = this.placeOf(slot);
    if (place === 0) return;
    const entity = this.#sim.ecs.handleAt(slot);
    this.hidden.remove(slot);
    for (let other = this.witnesses.table.count - 1; other >= 0; other--)
      if (this.witnesses.fields.entity[other] === entity) this.witnesses.remove(other);
    if (finder !== 0) this.#sim.announce('found', slot, finder, entity);
    this.#sim.announce('emerged', slot, entity, place);
  }

  /** An agent keeps one hider in mind: its target, or else the first. */
  addWitness(observer: number, target: number): void {
    const memories = this.#memories;
    const entity = this.#sim.ecs.handleAt(target);
    if (!this.hidden.has(target) || !memories.store.has(observer) || !memories.knows(observer, entity)) return;
    if (this.witnesses.has(observer) && memories.target(observer) !== entity) return;
    this.witnesses.fields.entity[this.witnesses.add(observer)] = entity;
    const at = memories.find(memories.store.rowOf(observer), target);
    memories.fields.x[at] = this.#sim.transforms.fields.x[target]!;
    memories.fields.y[at] = this.#sim.transforms.fields.y[target]!;
    memories.fields.vx[at] = memories.fields.vy[at] = 0;
  }

  /** Opens a place if an agent can reach it, and tells whether it could. It pulls out foes and corpses. */
  open(slot: number, place: number): boolean {
    const sim = this.#sim;
    const handle = sim.ecs.handleAt(place);
    if (!this.#reaches(slot, place, handle)) return false;
    for (let other = this.hidden.table.count - 1; other >= 0; other--) {
      if (this.placeOf(other) === handle && (sim.isHostile(slot, other) || this.#corpses.has(other)))
        this.#pullOut(slot, other);
    }
    return true;
  }

  /** Brings out those who have walked off, whose place has gone, or whom a witness has reached. */
  run(): void {
    if (this.hidden.size + this.witnesses.size === 0) return;
    const sim = this.#sim;
    const memories = this.#memories;
    sim.level.sync();
    for (let i = 0, count = this.#hiders.refresh(); i < count; i++) {
      const slot = this.#hiders.slots[i]!;
      const place = this.placeOf(slot);
      const stands = sim.ecs.isAlive(place) && this.places.has(slotOf(place));
      if (!stands || !boxesMeet(sim, slot, slotOf(place), 0)) this.leave(slot);
    }
    for (let i = 0, count = this.#knowing.refresh(); i < count; i++) {
      const slot = this.#knowing.slots[i]!;
      const entity = this.witnesses.fields.entity[slot]!;
      if (!memories.store.has(slot) || !memories.knows(slot, entity)) this.witnesses.remove(slot);
      else if (this.hidden.has(slotOf(entity)) && this.#reaches(slot, slotOf(entity), this.placeOf(slotOf(entity))))
        this.#pullOut(slot, slotOf(entity));
    }
  }

  #pullOut(slot: number, hider: number): void {
    const { ecs, transforms } = this.#sim;
    const { x, y } = transforms.fields;
    this.leave(hider, ecs.handleAt(slot));
    if (!this.#corpses.has(hider))
      this.#memories.tell(slot, { entity: ecs.handleAt(hider), x: x[hider]!, y: y[hider]! });
  }

  /** Whether an agent can lay hands on an entity, which is a hiding place or is in one. */
  #reaches(slot: number, other: number, place: Entity): boolean {
    const sim = this.#sim;
    if (sim.isStunned(slot) || !boxesMeet(sim, slot, other, REACH)) return false;
    const { x, y } = sim.transforms.fields;
    const look = this.#look;
    look.eyeX = x[slot]!;
    look.eyeY = y[slot]!;
    look.targetX = x[other]!;
    look.targetY = y[other]!;
    look.ray.ignoreB = place;
    return look.count(1) > 0;
  }
}
