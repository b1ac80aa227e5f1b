import { Controls, RESTRAINT, Route, type Simulation, Transform, Velocity } from '../../core/bodies/index.ts';
import type { Query, Store } from '../../core/ecs/index.ts';
import { IDLE, isUnderWay, MutableMoveRequest } from '../../core/world/index.ts';
import type { LeggedBodies } from './legged-bodies.ts';
import { LegState, Legs } from './legs.ts';
import { type Body, launchSpeed } from './physics/body.ts';

/** How far a stick must be pushed up or down to count. */
const PUSHED = 0.5;
/** The share of its upward speed that a jump keeps when the button is let go. */
const JUMP_CUT = 0.45;

/** Whether a body on a ladder has its feet within a quarter of a tile of the top. */
function isNearTop(body: Body, tileHeight: number): boolean {
  const { y } = body;
  body.y -= tileHeight / 4;
  const near = !body.atLadder(false);
  body.y = y;
  return near;
}

/** Turns the input of players with legs into running, climbing and jumping. */
export class LegControls {
  readonly #sim: Simulation;
  readonly #bodies: LeggedBodies;
  readonly #controls: Store<typeof Controls.schema>;
  readonly #routes: Store<typeof Route.schema>;
  readonly #players: Query;
  readonly #request = new MutableMoveRequest();

  constructor(sim: Simulation, bodies: LeggedBodies) {
    this.#sim = sim;
    this.#bodies = bodies;
    this.#controls = sim.ecs.store(Controls);
    this.#routes = sim.ecs.store(Route);
    this.#players = sim.ecs.query([Controls, Legs, LegState, Transform, Velocity]);
  }

  /** Runs after the follower, whose velocity stands for a player that has a goal and no input. */
  drive(): void {
    const { x, y, buttons, driven } = this.#controls.fields;
    const { legs, states } = this.#bodies;
    for (let i = 0, count = this.#players.refresh(); i < count; i++) {
      const slot = this.#players.slots[i]!;
      const input = this.#controls.rowOf(slot);
      const row = states.rowOf(slot);
      const pressed = (buttons[input]! & legs.fields.jumpButton[legs.rowOf(slot)]!) !== 0;
      if (pressed) driven[input] = 1;
      if (states.fields.status[row] !== IDLE && (pressed || x[input] !== 0 || y[input] !== 0)) {
        this.#bodies.dropPath(row);
        this.#bodies.end(row, IDLE);
      }
      if (!driven[input] && this.#routes.has(slot)) this.#walkRoute(slot, row);
      else if (!isUnderWay(states.fields.status[row]!) && states.fields.flown[row] === 0) this.#obey(slot, row, input);
    }
  }

  /** Sends it to each point of its Route in turn, and passes over one that it can't get to. */
  #walkRoute(slot: number, row: number): void {
    const { heap } = this.#sim.ecs;
    const { points, next, loop } = this.#routes.fields;
    const status = this.#bodies.states.fields.status[row]!;
    const own = this.#routes.rowOf(slot);
    const count = heap.lengthAt(points[own]!) >> 1;
    if (isUnderWay(status) || count === 0) return;
    if (status !== IDLE) next[own]!++;
    if (loop[own]) next[own]! %= count;
    this.#bodies.end(row, IDLE);
    if (next[own]! >= count) return;
    this.#request.x = heap.floats[points[own]! + 2 * next[own]!]!;
    this.#request.y = heap.floats[points[own]! + 2 * next[own]! + 1]!;
    this.#bodies.goTo(slot, this.#request);
  }

  #obey(slot: number, row: number, input: number): void {
    const sim = this.#sim;
    const controls = this.#controls.fields;
    const legs = this.#bodies.legs.fields;
    const state = this.#bodies.states.fields;
    const own = this.#bodies.legs.rowOf(slot);
    const body = this.#bodies.load(slot);
    const speed = controls.speed[input]! * sim.paceOf(slot);
    const x = Math.min(Math.max(controls.x[input]!, -1), 1);
    const y = Math.abs(controls.y[input]!) < PUSHED ? 0 : Math.sign(controls.y[input]!);
    const able = speed > 0 && !sim.isStunned(slot) && !(sim.restraints.fields.flags[slot]! & RESTRAINT.forced);
    const atLadder = legs.climbs[own] === 1 && (body.atLadder(false) || (y > 0 && body.atLadder(true)));
    const button = legs.jumpButton[own]!;
    // One who climbs off the top of a ladder is still holding up, and must not jump.
    const held = button === 0 ? y < 0 : (controls.buttons[input]! & button) !== 0;
    const pressed = held && !state.jumpHeld[row] && !(button === 0 && atLadder);
    state.jumpHeld[row] = +held;
    if (x !== 0) state.drift[row] = 0;
    sim.velocities.fields.x[slot] = x * speed + state.drift[row]!;
    if (able && x !== 0) sim.face(slot, x, 0);
    const footed = body.grounded || body.onLadder;
    state.coyote[row] = footed
      ? 1 + Math.round(legs.coyoteTime[own]! * sim.tickRate)
      : Math.max(0, state.coyote[row]! - 1);
    state.buffered[row] = pressed
      ? 1 + Math.round(legs.jumpBuffer[own]! * sim.tickRate)
      : Math.max(0, state.buffered[row]! - 1);
    if (!able) return;
    const jumps = state.coyote[row]! > 0 ? state.buffered[row]! > 0 : pressed && state.jumpsLeft[row]! > 0;
    if (jumps && legs.jumpHeight[own]! > 0) this.#jump(slot, row, own);
    else if (body.onLadder || (atLadder && y !== 0 && !(state.cuttable[row] && button !== 0))) {
      state.grips[row] = 1;
      // One who stops just short of the top seems to stand there, and must be able to walk off.
      state.vy[row] = (y === 0 && isNearTop(body, sim.level.tileHeight) ? -1 : y) * speed + 0;
      state.cuttable[row] = 0;
      // It moves to the ladder's middle, or it would catch on the floor beside a ladder's hole.
      if (x === 0 && y !== 0) {
        const { originX, tileWidth } = sim.level;
        const offset = originX + (body.columnOf(body.x) + 0.5) * tileWidth - body.x;
        sim.velocities.fields.x[slot] = Math.min(Math.max(offset * sim.tickRate, -speed), speed);
      }
    } else state.dropping[row] = +(y > 0);
    if (state.cuttable[row] && (!held || state.vy[row]! >= 0)) {
      if (state.vy[row]! < 0 && !jumps) state.vy[row]! *= JUMP_CUT;
      state.cuttable[row] = +jumps;
    }
  }

  #jump(slot: number, row: number, own: number): void {
    const sim = this.#sim;
    const state = this.#bodies.states.fields;
    if (state.coyote[row] === 0) state.jumpsLeft[row]!--;
    state.vy[row] = -launchSpeed(this.#bodies.legs.fields.jumpHeight[own]!, sim.gravity, sim.dt);
    state.coyote[row] = state.buffered[row] = state.grips[row] = 0;
    state.cuttable[row] = 1;
    sim.emit('jumped', slot);
  }
}
