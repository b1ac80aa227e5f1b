import type { PlayerInput, World, WorldEvent } from 'foecraft';

type Input = Required<PlayerInput>;

/** What peers send each other, as plain data. Packets may be late, lost, repeated or out of order. */
export interface Packet {
  /** The sender's inputs for the ticks after `after`: all that it doesn't know to have arrived. */
  after: number;
  inputs: Input[];
  /** The tick up to which the sender has the receiver's inputs. */
  heard: number;
  /** The sender's hash at a tick that can no longer change. */
  check: { tick: number; hash: string };
}

export interface PeerOptions {
  /** Both peers start from equal worlds. */
  world: World;
  seat: 0 | 1;
  /** Hands a seat's input to the world, before each tick. */
  drive(world: World, seat: number, input: Input): void;
  /** Called once for each tick, in order, when it can no longer change. Scores and sounds belong here. */
  onConfirmed?(tick: number, hash: string, events: readonly WorldEvent[]): void;
  /** The most ticks to run on guesses before waiting for the other peer. Default 12. */
  window?: number;
}

/** A tick that has run, and may have to run again. */
interface Frame {
  before: Uint8Array;
  guess: Input;
  hash: string;
  events: readonly WorldEvent[];
}

const REST: Input = { x: 0, y: 0, buttons: 0 };
const same = (a: Input, b: Input): boolean => a.x === b.x && a.y === b.y && a.buttons === b.buttons;

/** One of two players. It runs ahead on a guess at the other's input, and goes back when the guess was wrong. */
export class Peer {
  readonly world: World;
  /** How often it has gone back. */
  rollbacks = 0;
  readonly #options: PeerOptions;
  // All by tick, and dropped once they can't be needed.
  readonly #mine = new Map<number, Input>();
  readonly #theirs = new Map<number, Input>();
  readonly #frames = new Map<number, Frame>();
  readonly #hashes = new Map<number, string>();
  /** The ticks up to which their inputs are here, ours are there, and the world is final. */
  #heard: number;
  #delivered: number;
  #confirmed: number;
  #latest = REST;

  constructor(options: PeerOptions) {
    this.#options = options;
    this.world = options.world;
    this.#heard = this.#delivered = this.#confirmed = this.world.tick;
    this.#hashes.set(this.world.tick, this.world.hash());
  }

  /** The last tick that can no longer change. */
  get confirmed(): number {
    return this.#confirmed;
  }

  /** Runs one more tick with this player's input. It returns false, and takes no input, when it is too far ahead. */
  advance({ x, y, buttons = 0 }: PlayerInput): boolean {
    if (this.world.tick - this.#heard >= (this.#options.window ?? 12)) return false;
    this.#mine.set(this.world.tick + 1, { x, y, buttons });
    this.#step();
    this.#settle();
    return true;
  }

  /** What to send now. Send one every frame, also while waiting. */
  packet(): Packet {
    const after = this.#delivered;
    return {
      after,
      inputs: Array.from({ length: this.world.tick - after }, (_, i) => this.#mine.get(after + 1 + i)!),
      heard: this.#heard,
      check: { tick: this.#confirmed, hash: this.#hashes.get(this.#confirmed)! },
    };
  }

  /** Takes in a packet. It throws if the two worlds have come apart. */
  receive({ after, inputs, heard, check }: Packet): void {
    for (const input of inputs.slice(this.#heard - after)) {
      this.#latest = input;
      this.#theirs.set(++this.#heard, input);
    }
    this.#delivered = Math.max(this.#delivered, heard);
    // Having the inputs that came with their hash, we can confirm the same tick.
    this.#settle();
    const hash = this.#hashes.get(check.tick);
    if (hash !== undefined && hash !== check.hash) {
      throw new Error(`The peers differ by tick ${check.tick}. Look for state outside the world with findHiddenState.`);
    }
    for (const tick of this.#hashes.keys()) if (tick < Math.min(check.tick, this.#confirmed)) this.#hashes.delete(tick);
    for (const tick of this.#mine.keys())
      if (tick <= Math.min(this.#delivered, this.#confirmed)) this.#mine.delete(tick);
  }

  /** Runs again from the first wrong guess, and confirms every tick that both inputs are known for. */
  #settle(): void {
    const now = this.world.tick;
    while (this.#confirmed < Math.min(now, this.#heard)) {
      const tick = this.#confirmed + 1;
      const { guess, before } = this.#frames.get(tick)!;
      if (!same(guess, this.#theirs.get(tick)!)) {
        this.rollbacks++;
        this.world.restore(before);
        while (this.world.tick < now) this.#step();
      }
      const { hash, events } = this.#frames.get(tick)!;
      this.#frames.delete(tick);
      this.#theirs.delete(tick);
      this.#hashes.set(tick, hash);
      this.#confirmed = tick;
      this.#options.onConfirmed?.(tick, hash, events);
    }
  }

  #step(): void {
    const { world, seat, drive } = this.#options;
    const tick = world.tick + 1;
    const before = world.snapshot();
    // The best guess is that they still do what they last did.
    const guess = this.#theirs.get(tick) ?? this.#latest;
    // Both peers drive the seats in the same order.
    for (const each of [0, 1]) drive(world, each, each === seat ? this.#mine.get(tick)! : guess);
    world.step();
    this.#frames.set(tick, { before, guess, hash: world.hash(), events: [...world.events] });
  }
}
