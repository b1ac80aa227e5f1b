import { type Bounds, clamp } from '../../../core/math/index.ts';
import type { Level } from '../../../core/space/index.ts';
import { type Body, launchSpeed } from '../physics/body.ts';
import { STEEPEST } from '../physics/terrain.ts';
import { Envelope, type EnvelopeListener, type Takeoff } from './envelope.ts';
import { bodyFor, type Gait } from './gait.ts';
import {
  AGAIN,
  CLIMB,
  DROP,
  FROM_X,
  FROM_Y,
  GRAB,
  HEADER,
  JUMP,
  KIND,
  LAUNCH,
  Link,
  moveSize,
  Pilot,
  SPRING,
  TICKS,
  TO_X,
  TO_Y,
  WALK,
  WAYPOINT_SIZE,
  WAYPOINTS,
} from './link.ts';
import type { Surface, Surfaces } from './surfaces.ts';

/** Seconds added to the cost of leaving the ground, so that a body walks where that is nearly as quick. */
const TAKEOFF_COST = 0.2;
/** The share of its speed at which a body would like to cross in a jump up to a ledge. */
const EASY_PACE = 0.7;
/** How many lower jumps are tried besides the full one. */
const MOST_LOW_JUMPS = 4;
const MOST_WAYPOINTS = 24;

/** The takeoffs of a gait, the gentlest first: stepping off, jumps that just clear whole tiles, and full ones. */
function takeoffsOf({ jumpHeight, airJumps, maxDrop, gravity, dt }: Gait, tile: number): Takeoff[] {
  const full = launchSpeed(jumpHeight, gravity, dt);
  const depth = maxDrop + 1;
  const takeoffs: Takeoff[] = [{ drops: true, low: false, launch: 0, again: 0, depth }];
  if (full === 0) return takeoffs;
  const rise = tile * Math.ceil(jumpHeight / tile / MOST_LOW_JUMPS);
  // Even one that is nearly full counts: it may pass under a ceiling that the full jump hits.
  for (let height = rise + tile / 5; height < jumpHeight; height += rise) {
    takeoffs.push({
      drops: false,
      low: true,
      launch: launchSpeed(height, gravity, dt),
      again: 0,
      depth: Math.min(depth, 2 * tile),
    });
  }
  takeoffs.push({ drops: false, low: false, launch: full, again: 0, depth });
  if (airJumps === 0) return takeoffs;
  // Jumping again at the peak goes highest, and later goes farther.
  const peak = Math.max(1, Math.round(full / gravity / dt));
  for (const share of [1, 1.5, 2, 2.5])
    takeoffs.push({ drops: false, low: false, launch: full, again: Math.round(share * peak), depth });
  for (const share of [0.5, 1])
    takeoffs.push({ drops: true, low: false, launch: full, again: Math.ceil(share * peak), depth });
  return takeoffs;
}

/** Finds a surface's links. The envelope proposes each, and it is kept only if stepping the integrator lands it. */
export class LinkFinder implements EnvelopeListener {
  /** The part of the level on which the links that were last found depend. */
  readonly reach: Bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  readonly #gait: Gait;
  readonly #surfaces: Surfaces;
  readonly #body: Body;
  readonly #pilot: Pilot;
  readonly #envelope: Envelope;
  readonly #takeoffs: readonly Takeoff[];
  readonly #move = new Float32Array(HEADER + WAYPOINT_SIZE * MOST_WAYPOINTS);
  readonly #xs = new Float64Array(4100);
  #links: Link[] = [];
  #from!: Surface;
  #takeoff!: Takeoff;
  /** The range of x from which the flights in hand start. */
  #left = 0;
  #right = 0;
  #sprung = false;

  constructor(level: Level, gait: Gait, surfaces: Surfaces) {
    this.#gait = gait;
    this.#surfaces = surfaces;
    this.#body = bodyFor(level, gait);
    this.#pilot = new Pilot(this.#body);
    this.#pilot.speed = gait.speed;
    this.#pilot.airJumps = gait.airJumps;
    this.#envelope = new Envelope(bodyFor(level, gait), gait.speed, gait.airJumps, this);
    this.#takeoffs = takeoffsOf(gait, level.tileHeight);
  }

  /** A surface's links, with those of the springs on it, each an x and a height. */
  find(from: Surface, springs: readonly (readonly [number, number])[]): Link[] {
    const { level, halfWidth, halfHeight, gravity, dt } = this.#body;
    const { bounds } = this.#envelope;
    const { left, right, y } = from;
    this.#from = from;
    this.#links = [];
    this.#envelope.begin();
    bounds.left = left;
    bounds.right = right;
    // A climb goes up to a tile either way.
    bounds.top = Math.min(y, from.yAt(right)) - level.tileHeight;
    bounds.bottom = Math.max(y, from.yAt(right)) + level.tileHeight;
    if (this.#gait.speed > 0) {
      if (from.ladder === 0) for (const way of [-1, 1]) this.#walkOn(way);
      if (this.#gait.climbs && this.#body.near.terrain.hasLadders) this.#findClimbs();
      for (const takeoff of this.#takeoffs) {
        // A ladder or a slope has other places to start from, which serve as lower jumps do.
        if (takeoff.low && (from.ladder > 0 || from.slope !== 0)) continue;
        if (from.slope === 0) this.#spread(left, right, takeoff);
        else for (const x of [left, right]) this.#spread(x, x, takeoff);
      }
      this.#sprung = true;
      for (const [x, height] of springs) {
        this.#spread(x, x, {
          drops: false,
          low: false,
          launch: launchSpeed(height, gravity, dt),
          again: 0,
          depth: this.#gait.maxDrop + 1,
        });
      }
      this.#sprung = false;
    }
    const across = halfWidth + this.#envelope.step + level.tileWidth / 2;
    const down = halfHeight + STEEPEST * this.#envelope.step + level.tileHeight / 4;
    this.reach.left = bounds.left - across;
    this.reach.right = bounds.right + across;
    this.reach.top = bounds.top - down;
    this.reach.bottom = bounds.bottom + down;
    return this.#links;
  }

  lands(span: number, above: number, below: number): void {
    const left = this.#envelope.spans.lefts[span]!;
    const right = this.#envelope.spans.rights[span]!;
    const surfaces = this.#surfaces;
    const slack = 4 * this.#body.skin;
    for (let row = surfaces.rowOf(above - slack), last = surfaces.rowOf(below + slack); row <= last; row++) {
      for (let chunk = surfaces.chunkOf(left), end = surfaces.chunkOf(right); chunk <= end; chunk++) {
        const found = surfaces.in(row, chunk);
        for (let i = 0; i < found.length; i++) {
          const to = found[i]!;
          const from = Math.max(left, to.left);
          const until = Math.min(right, to.right);
          if (to.ladder > 0 || to === this.#from || from > until + slack) continue;
          if (
            Math.max(to.yAt(from), to.yAt(until)) < above - slack ||
            Math.min(to.yAt(from), to.yAt(until)) > below + slack
          )
            continue;
          const safe = from <= to.safeRight && until >= to.safeLeft;
          const known = this.#linkTo(to);
          // A floor that goes on from one with a link is only a walk from that.
          if (known ? safe && !known.safe : !this.#adjoinsLinked(to)) this.#propose(span, to, from, until);
        }
      }
    }
  }

  crosses(span: number, row: number): void {
    const surfaces = this.#surfaces;
    const { level, near, dt } = this.#body;
    if (!this.#gait.climbs || !near.terrain.hasLadders) return;
    const { spans } = this.#envelope;
    const left = spans.lefts[span]!;
    const right = spans.rights[span]!;
    const tick = spans.ticks[span]!;
    // It can take hold anywhere in the ladder's tile.
    const grasp = 0.49 * level.tileWidth;
    for (let chunk = surfaces.chunkOf(left - grasp), end = surfaces.chunkOf(right + grasp); chunk <= end; chunk++) {
      const found = surfaces.in(row, chunk);
      // A chunk's rungs come after its floors.
      if (found.length === 0 || found[found.length - 1]!.ladder === 0) continue;
      for (let i = 0; i < found.length; i++) {
        const rung = found[i]!;
        if (
          rung.ladder === 0 ||
          rung.ladder === this.#from.ladder ||
          rung.left < left - grasp ||
          rung.left > right + grasp
        )
          continue;
        if (this.#linksToLadder(rung.ladder)) continue;
        spans.trace(span, rung.left, this.#xs);
        this.#begin(this.#xs[0]!, tick + Math.ceil((level.tileWidth + level.tileHeight) / this.#gait.speed / dt));
        this.#move[GRAB] = tick;
        this.#move[TO_X] = rung.left;
        this.#move[TO_Y] = rung.y;
        if (this.#followTrace(tick) && this.#fly()) this.#keep(rung);
      }
    }
  }

  #linkTo(to: Surface): Link | undefined {
    const links = this.#links;
    for (let i = 0; i < links.length; i++) if (links[i]!.to === to) return links[i];
    return undefined;
  }

  #linksToLadder(ladder: number): boolean {
    return this.#links.some(({ to }) => to.ladder === ladder);
  }

  /** Whether a short surface meets the end of one that has a safe link. */
  #adjoinsLinked(surface: Surface): boolean {
    const links = this.#links;
    const slack = this.#surfaces.lip;
    if (surface.right - surface.left > 2 * this.#body.level.tileWidth) return false;
    for (let i = 0; i < links.length; i++) {
      const { to, safe } = links[i]!;
      const x = Math.abs(to.right - surface.left) <= slack ? to.right : to.left;
      const meets = x === to.right || Math.abs(to.left - surface.right) <= slack;
      if (safe && meets && to.ladder === 0 && Math.abs(to.yAt(x) - surface.yAt(x)) <= slack) return true;
    }
    return false;
  }

  #spread(left: number, right: number, takeoff: Takeoff): void {
    this.#left = left;
    this.#right = right;
    this.#takeoff = takeoff;
    this.#envelope.spread(left, right, Math.fround(this.#from.yAt(left)), takeoff);
  }

  /** Links a floor to the one that goes on from its end. */
  #walkOn(way: number): void {
    const from = this.#from;
    const body = this.#body;
    const { lip } = this.#surfaces;
    const x = way < 0 ? from.left : from.right;
    body.place(x, from.yAt(x), false);
    body.vx = (way * 3 * lip) / body.dt;
    body.step();
    const to =
      body.grounded && !body.touchesHazard() ? this.#surfaces.at(body.x, body.y, lip + 4 * body.skin) : undefined;
    if (!to || to === from) return;
    const end = clamp(x, to.left, to.right);
    this.#links.push(new Link(to, [WALK, x, from.yAt(x), end, to.yAt(end), 0, 0, -1, 0, 0], 0));
  }

  /** Links a rung to the next ones and to the floors beside it, and a floor to the rungs beside it. */
  #findClimbs(): void {
    const from = this.#from;
    const surfaces = this.#surfaces;
    const { level, skin, dt } = this.#body;
    const grasp = 0.49 * level.tileWidth;
    const row = surfaces.rowOf(from.yAt((from.left + from.right) / 2));
    for (let at = Math.max(0, row - 1); at <= Math.min(level.height, row + 1); at++) {
      for (let chunk = surfaces.chunkOf(from.left - grasp); chunk <= surfaces.chunkOf(from.right + grasp); chunk++) {
        for (const to of surfaces.in(at, chunk)) {
          if (to === from || to.ladder + from.ladder === 0) continue;
          const fromX = clamp(to.left, from.left, from.right);
          const toX = clamp(fromX, to.left, to.right);
          const rise = Math.abs(to.yAt(toX) - from.yAt(fromX));
          const most = to.ladder === from.ladder ? level.tileHeight + skin : level.tileHeight - 4 * skin;
          if (
            Math.abs(toX - fromX) > grasp ||
            rise > most ||
            (to.ladder > 0 && from.ladder > 0 && to.ladder !== from.ladder)
          )
            continue;
          const ticks = Math.ceil((Math.abs(toX - fromX) + rise) / this.#gait.speed / dt) + 1;
          this.#move.set([CLIMB, fromX, from.yAt(fromX), toX, to.yAt(toX), 0, 0, 0, ticks, 0]);
          if (this.#fly()) this.#keep(to);
        }
      }
    }
  }

  /** Tries an even arc to a floor that the envelope meets between two x, and failing that the envelope's own way. */
  #propose(span: number, to: Surface, left: number, right: number): void {
    const from = this.#from;
    const xs = this.#xs;
    const move = this.#move;
    const envelope = this.#envelope;
    const ticks = envelope.spans.ticks[span]!;
    const middle = clamp((to.safeLeft + to.safeRight) / 2, this.#left, this.#right);
    const x = Math.fround(clamp(clamp(middle, to.safeLeft, to.safeRight), left, Math.max(left, right)));
    envelope.spans.trace(span, x, xs);
    xs[ticks] = x;
    const start = xs[0]!;
    if (start !== x && !this.#takeoff.drops) {
      const back = to.yAt(x) < from.yAt(start) ? x - Math.sign(x - start) * EASY_PACE * envelope.step * ticks : start;
      const easy = clamp(clamp(back, from.safeLeft, from.safeRight), this.#left, this.#right);
      const speed = Math.abs(x - easy) / (ticks * this.#body.dt);
      this.#begin(easy, ticks);
      move[WAYPOINTS] = 1;
      move[HEADER] = ticks;
      move[HEADER + 1] = x;
      move[HEADER + 2] = speed;
      if (
        speed <= this.#gait.speed &&
        envelope.spans.allows(span, easy, (x - easy) / ticks) &&
        this.#fly() &&
        Math.abs(this.#body.x - x) < 2 * envelope.step &&
        this.#landing() === to
      ) {
        this.#keep(to);
        return;
      }
    }
    this.#begin(start, ticks + (to.slope === 0 ? 0 : 8));
    const landing = this.#followTrace(ticks) && this.#fly() ? this.#landing() : undefined;
    const link = landing && this.#keep(landing);
    if (link && move[WAYPOINTS] === 0 && landing === to && to.slope === 0) this.#widen(link, span);
  }

  /** Lets a move straight up or down start anywhere that nothing is in its way, once both ends of that are proved. */
  #widen(link: Link, span: number): void {
    const { to } = link;
    const [left, right] = this.#envelope.spans.corridor(span, link.left);
    const lands = (x: number): boolean => {
      this.#move[FROM_X] = x;
      return this.#fly() && this.#landing() === to;
    };
    const first = Math.fround(Math.max(left, to.safeLeft));
    const last = Math.fround(Math.min(right, to.safeRight));
    if (first < link.left && lands(first)) link.left = first;
    if (last > link.right && lands(last)) link.right = last;
  }

  /** Starts the move in hand, with no waypoints. */
  #begin(x: number, ticks: number): void {
    const move = this.#move;
    move[KIND] = this.#sprung ? SPRING : this.#takeoff.drops ? DROP : JUMP;
    move[FROM_X] = x;
    move[FROM_Y] = this.#from.yAt(move[FROM_X]!);
    move[LAUNCH] = this.#takeoff.launch;
    move[AGAIN] = this.#takeoff.again;
    move[GRAB] = -1;
    move[TICKS] = ticks;
    move[WAYPOINTS] = 0;
  }

  /** Turns the traced x of each tick into waypoints: one for each run at full speed and the wait after it. */
  #followTrace(ticks: number): boolean {
    const xs = this.#xs;
    const move = this.#move;
    const full = 0.999 * this.#envelope.step;
    let at = HEADER - WAYPOINT_SIZE;
    for (let tick = 0, before = 0; tick < ticks; tick++) {
      const dx = xs[tick + 1]! - xs[tick]!;
      if (tick === 0 || (dx !== 0 && (Math.abs(before) < full || dx * before < 0))) at += WAYPOINT_SIZE;
      if (at === move.length) return false;
      move[at] = tick + 1;
      move[at + 1] = xs[tick + 1]!;
      move[at + 2] = this.#gait.speed;
      before = dx;
    }
    const straight = at === HEADER && move[at + 1] === move[FROM_X];
    move[WAYPOINTS] = straight ? 0 : (at - HEADER) / WAYPOINT_SIZE + 1;
    return true;
  }

  #fly(): boolean {
    const body = this.#body;
    const move = this.#move;
    const { bounds } = this.#envelope;
    body.place(move[FROM_X]!, move[FROM_Y]!, this.#from.ladder > 0);
    const landed = this.#pilot.fly(move, 0);
    bounds.bottom = Math.max(bounds.bottom, body.y);
    return landed && (move[KIND] === CLIMB || body.y - move[FROM_Y]! <= this.#gait.maxDrop + 4 * body.skin);
  }

  #landing(): Surface | undefined {
    return this.#surfaces.at(this.#body.x, this.#body.y, this.#surfaces.lip + 4 * this.#body.skin);
  }

  /** Keeps the move that was just flown, unless there is as good a link already. */
  #keep(to: Surface): Link | undefined {
    const body = this.#body;
    const move = this.#move;
    const links = this.#links;
    const safe = body.x >= to.safeLeft - this.#envelope.step && body.x <= to.safeRight + this.#envelope.step;
    const known = this.#linkTo(to);
    if (to === this.#from || (known && (known.safe || !safe))) return undefined;
    if (move[GRAB]! < 0) {
      move[TO_X] = body.x;
      move[TO_Y] = body.y;
    }
    move[TICKS] = this.#pilot.ticks;
    const copy: number[] = [];
    for (let i = 0, size = moveSize(move, 0); i < size; i++) copy.push(move[i]!);
    const link = new Link(
      to,
      copy,
      this.#pilot.ticks * body.dt + (move[KIND] === CLIMB ? 0 : TAKEOFF_COST) * (safe ? 1 : 2),
    );
    link.safe = safe;
    links[known ? links.indexOf(known) : links.length] = link;
    return link;
  }
}
