import { FoecraftError, show } from '../../core/math/index.ts';
import type { Outcome } from './node.ts';
import { type Cursor, type ExitReason, FAILURE, IDLE, RUNNING, SUCCESS } from './node.ts';
import { LABEL, MAIL, type Program, RECENT, SHORTCUT, type Step } from './program.ts';

/** The most states that one machine runs in one tick, when each ends at once and names the next. */
const MOST_STATES = 8;

/** The places in `NODE_TYPES` of the commonest types. Those after them may keep numbers, which are cleared when they end. */
const ACTION = 0;
const CONDITION = 1;
const WHEN = 2;
const PRIORITY = 3;
const SEQUENCE = 4;
const SELECTOR = 5;
const STATE = 6;
const WAIT = 9;
const COOLDOWN = 11;

/** What the runner needs of an agent. */
export interface Actor {
  slot: number;
  elapsedTicks: number;
  wakeIn(ticks: number): void;
  random(): number;
}

/** Runs programs on rows of numbers, for one world. It keeps nothing from one agent to the next. */
export class Runner<A extends Actor> implements Cursor {
  ints!: Int32Array;
  floats!: Float32Array;
  bytes!: Uint8Array;
  at = 0;
  /** The tick under way. */
  tick = 0;
  /** The ticks since the agent last thought. It is over 1 only for a far one, under a level of detail. */
  elapsed = 1;
  /** Whether the world has a level of detail. */
  throttled = false;
  /** By slot: the step that `#findRunning` found last. */
  hints = new Uint16Array(0);
  program!: Program<A>;
  /** Where the agent's statuses begin in `bytes`, and its numbers in `ints`. */
  marks = 0;
  numbers = 0;
  readonly #agent: A;
  readonly #tickRate: number;
  readonly #viewsOf = new Map<Program<A>, never[]>();
  #views: never[] = [];
  /** The same for the programs last run, by their `place`. */
  readonly #recentPrograms = new Array<Program<A> | undefined>(RECENT).fill(undefined);
  readonly #recentViews = new Array<never[]>(RECENT).fill(this.#views);
  /** The running branch that a rival is being tried against. It is interrupted only once the rival acts. */
  #displaced: Step<A> | undefined;
  /** Whether any node has begun or ceased to run. */
  #changed = false;
  /** The step that the shortcut ran, and how it has ended. Until the walk has come down to it, nothing on the way is asked again. */
  #resumed: Step<A> | undefined;
  #ended = IDLE;
  readonly #report: (error: unknown) => void;

  /** `report` is given whatever a game's hooks and conditions throw. The brain goes on. */
  constructor(agent: A, tickRate: number, report: (error: unknown) => void) {
    this.#report = report;
    this.#agent = agent;
    this.#tickRate = tickRate;
  }

  /** Turns to the row that begins at a word of `ints`, and at a byte of `bytes`. */
  select(program: Program<A>, word: number, byte: number): void {
    if (program !== this.program) this.#load(program);
    this.marks = byte;
    this.numbers = word + program.statusWords;
  }

  /** Runs one tick, and tells whether the name of the agent's state changed. */
  think(): boolean {
    const { ints, numbers } = this;
    const shortcut = ints[numbers + SHORTCUT]!;
    this.#displaced = undefined;
    this.#changed = false;
    let renamed = false;
    try {
      const step = shortcut === 0 ? this.#findRunning() : this.program.steps[shortcut - 1];
      const result = step === undefined ? IDLE : this.#resume(step);
      if (result !== RUNNING || this.#changed) renamed = this.#walk(step, result);
    } catch (error) {
      this.#report(error);
      this.#repair(this.program.steps[0]!);
    }
    ints[numbers + MAIL] = 0;
    return renamed;
  }

  /** Notes the running action, if the walk down to it can be skipped. */
  findShortcut(): void {
    const step = this.#descend();
    const found = step !== undefined && step.code === ACTION && step.states === undefined;
    this.ints[this.numbers + SHORTCUT] = found ? step.id + 1 : 0;
  }

  /** The name of the action whose numbers the cursor is on. */
  get owner(): string {
    return this.program.steps.find(({ end }) => this.numbers + end > this.at)!.node.name;
  }

  /** The deepest running step that the walk can be skipped to. */
  #descend(): Step<A> | undefined {
    let step = this.program.steps[0]!;
    if (this.statusOf(step) !== RUNNING) return undefined;
    while (step.passes) {
      const index = this.#running(step);
      if (index < 0) return undefined;
      step = step.children[index]!;
    }
    return step.checks === undefined ? undefined : step;
  }

  /** The same where the row notes no shortcut, unless a state above it has yet to last its least time. */
  #findRunning(): Step<A> | undefined {
    const { steps } = this.program;
    const { slot } = this.#agent;
    const hint = this.hints[slot]!;
    let step: Step<A> | undefined = steps[hint < steps.length ? hint : 0]!;
    // At most one such step runs, so a hint that is still true changes no result.
    if (step.passes || step.checks === undefined || this.statusOf(step) !== RUNNING) {
      step = this.#descend();
      if (step === undefined) return undefined;
      this.hints[slot] = step.id;
    }
    const { states } = step;
    for (let i = 0; states !== undefined && i < states.length; i++)
      if (this.ticksLeft(states[i]!, this.ints[this.numbers + states[i]!.start]!) > 0) return undefined;
    return step;
  }

  /** Runs a step if all on the way down to it still holds, and else returns `IDLE`. */
  #resume(step: Step<A>): number {
    const checks = step.checks!;
    for (let i = 0; i < checks.length; i++) if (!checks[i]!.test(this.#agent) === checks[i]!.holds) return IDLE;
    if (step.code === ACTION) return this.#act(step, false);
    this.#ended = IDLE;
    return this.#runOther(step, false);
  }

  /** Walks from the root, unless the step that the shortcut ran goes on. Tells whether the state's name changed. */
  #walk(resumed: Step<A> | undefined, result: number): boolean {
    if (result !== RUNNING) {
      this.#resumed = resumed;
      this.#ended = result;
      // In case a condition throws.
      this.ints[this.numbers + SHORTCUT] = 0;
      this.#run(this.program.steps[0]!);
      this.findShortcut();
    }
    return this.#changed && this.#relabel();
  }

  /** Notes the step that names the agent's state, and tells whether the name changed. */
  #relabel(): boolean {
    // What has ended may start again in the next tick.
    if (this.throttled) this.#agent.wakeIn(1);
    const root = this.program.steps[0]!;
    const label = this.statusOf(root) === RUNNING && this.#labelIn(root);
    if (!label) return false;
    const before = this.stateName;
    this.ints[this.numbers + LABEL] = label.id + 1;
    return label.node.name !== before;
  }

  /** The innermost running state or goal, or without one the running action, or else the last of those. */
  get stateName(): string {
    const label = this.ints[this.numbers + LABEL]!;
    return label === 0 ? '' : this.program.steps[label - 1]!.node.name;
  }

  statusOf(step: Step<A>): number {
    return this.bytes[this.marks + step.id]!;
  }

  /** Whether an event that the program listens for has come since the agent last thought. */
  hasMail(key: string): boolean {
    const bit = this.program.events.indexOf(key);
    return bit >= 0 && ((this.ints[this.numbers + MAIL]! >> bit) & 1) === 1;
  }

  /** Stops a branch if it is running, innermost actions first. */
  abort(step: Step<A>, reason: ExitReason): void {
    if (this.statusOf(step) !== RUNNING) return;
    this.bytes[this.marks + step.id] = IDLE;
    this.#changed = true;
    this.#abortChildren(step, reason);
    this.#finish(step, reason);
  }

  /** How many more ticks a timed node needs after `elapsed`. The margin forgives seconds that were stored as 32-bit floats. */
  ticksLeft(step: Step<A>, elapsed: number): number {
    return Math.ceil(step.amount!(this.#agent) * this.#tickRate * (1 - 1e-6)) - elapsed;
  }

  /** A goal's score, with the bonus if it is the current one. */
  scoreOf(step: Step<A>, index: number): number {
    const score = step.node.scores![index]!(this.#agent);
    return this.statusOf(step.children[index]!) === RUNNING ? score * (1 + step.amount!(this.#agent)) : score;
  }

  #load(program: Program<A>): void {
    const { place } = program;
    if (this.#recentPrograms[place] !== program) {
      this.#recentPrograms[place] = program;
      this.#recentViews[place] = this.#viewsOf.get(program) ?? this.#makeViews(program);
    }
    this.program = program;
    this.#views = this.#recentViews[place]!;
  }

  #makeViews(program: Program<A>): never[] {
    const views = program.steps.map(({ View }) => Object.preventExtensions(new View(this)) as never);
    this.#viewsOf.set(program, views);
    return views;
  }

  #run(step: Step<A>): number {
    const was = this.statusOf(step);
    const { code, children } = step;
    let result: number;
    // The commonest types are here, and the rest kept apart, so that the engine inlines these.
    if (this.#ended !== IDLE && step === this.#resumed) {
      result = this.#ended;
      this.#ended = IDLE;
    } else if (code === WHEN) {
      if (this.#ended !== IDLE || step.test!(this.#agent)) result = this.#run(children[0]!);
      else if (was === FAILURE) return FAILURE;
      else result = this.#giveUp(step, 'interrupted');
    } else if (code === ACTION) result = this.#act(step, was !== RUNNING);
    else if (code === CONDITION) result = step.test!(this.#agent) ? SUCCESS : FAILURE;
    else if (code === PRIORITY) result = this.#priority(step);
    else if (code === SEQUENCE || code === SELECTOR) {
      // A sequence goes on after a success, and a selector after a failure.
      const onward = code === SEQUENCE ? SUCCESS : FAILURE;
      let i = was === RUNNING ? Math.max(0, this.#running(step)) : 0;
      for (result = onward; result === onward && i < children.length; i++) result = this.#run(children[i]!);
    } else result = this.#runOther(step, was !== RUNNING);
    if (result !== was) {
      this.bytes[this.marks + step.id] = result;
      if (result === RUNNING || was === RUNNING) this.#changed = true;
    }
    if (result !== RUNNING && (code === ACTION || code > SELECTOR))
      this.#finish(step, result === SUCCESS ? 'success' : 'failure');
    return result;
  }

  #runOther(step: Step<A>, fresh: boolean): number {
    const { ints } = this;
    const at = this.numbers + step.start;
    const child = step.children[0]!;
    switch (step.node.type) {
      case 'state': {
        const ended = fresh ? IDLE : this.statusOf(child);
        const result = ended > RUNNING ? ended : this.#run(child);
        if (!step.amount || this.ticksLeft(step, ints[at]!) <= 0) return result;
        ints[at]!++;
        this.#agent.wakeIn(1);
        return RUNNING;
      }
      case 'stateMachine':
        return this.#machine(step);
      case 'goals':
        return this.#goals(step);
      case 'wait':
        return this.#hasTime(step, fresh, 0) ? RUNNING : SUCCESS;
      case 'timeout':
        return this.#hasTime(step, fresh, 1) ? this.#run(child) : this.#giveUp(step, 'timeout');
      case 'cooldown':
        return fresh && ints[at] !== 0 && this.ticksLeft(step, this.tick - ints[at]!) > 0 ? FAILURE : this.#run(child);
      case 'parallel':
      case 'race':
        return this.#together(step, fresh);
      case 'weightedRandom': {
        const index = fresh ? -1 : this.#running(step);
        const chosen = index < 0 ? this.#draw(step) : step.children[index];
        return chosen ? this.#run(chosen) : FAILURE;
      }
      case 'invert': {
        const result = this.#run(child);
        return result === RUNNING ? RUNNING : SUCCESS + FAILURE - result;
      }
      default: {
        const result = this.#run(child);
        const again = step.node.type === 'repeat' ? SUCCESS : FAILURE;
        return result === again && (!step.amount || ++ints[at]! < step.amount(this.#agent)) ? RUNNING : result;
      }
    }
  }

  /** Counts a timed node's ticks, and tells whether any are left, with `extra` more. A far agent wakes when they run out. */
  #hasTime(step: Step<A>, fresh: boolean, extra: number): boolean {
    const at = this.numbers + step.start;
    this.ints[at]! += fresh ? 1 : this.elapsed;
    const left = this.ticksLeft(step, this.ints[at]! - extra);
    if (left > 0) this.#agent.wakeIn(Math.min(left, 255) | 0);
    return left > 0;
  }

  #act(step: Step<A>, fresh: boolean): number {
    const hooks = step.hooks!;
    const view = this.#views[step.id]!;
    if (this.#displaced !== undefined) this.#displace();
    this.at = this.numbers + step.start;
    if (this.throttled) this.#agent.elapsedTicks = fresh ? 1 : this.elapsed;
    let outcome: Outcome;
    try {
      if (fresh) hooks.enter?.(this.#agent, view);
      outcome = hooks.tick(this.#agent, view);
    } catch (error) {
      // It has entered, so it counts as running, and will exit like any other.
      this.#report(error);
      return RUNNING;
    }
    if (outcome === 'running') return RUNNING;
    if (outcome === 'success') return SUCCESS;
    if (outcome === 'failure') return FAILURE;
    const mend = "Return 'running', 'success' or 'failure'.";
    this.#report(new FoecraftError(`The action ${show(step.node.name)} returned ${show(outcome)}. ${mend}`));
    return RUNNING;
  }

  /**
   * Makes the statuses agree again after a condition or a score threw halfway through a walk: whatever runs has a running
   * parent, so that it will exit, and has no running rival. Tells whether the step is running.
   */
  #repair(step: Step<A>): boolean {
    const concurrent = step.node.type === 'parallel' || step.node.type === 'race';
    let running = 0;
    for (const child of step.children) {
      if (this.#repair(child) && running++ > 0 && !concurrent) this.abort(child, 'interrupted');
    }
    if (running > 0) this.bytes[this.marks + step.id] = RUNNING;
    return this.statusOf(step) === RUNNING;
  }

  #finish(step: Step<A>, reason: ExitReason): void {
    const at = this.numbers + step.start;
    if (step.code === COOLDOWN) {
      if (reason !== 'failure') this.ints[at] = this.tick;
      return;
    }
    this.at = at;
    try {
      step.hooks?.exit?.(this.#agent, this.#views[step.id]!, reason);
    } catch (error) {
      this.#report(error);
    }
    for (let i = step.start; i < step.end; i++) this.ints[this.numbers + i] = 0;
  }

  #abortChildren({ children }: Step<A>, reason: ExitReason): void {
    for (let i = 0; i < children.length; i++) this.abort(children[i]!, reason);
  }

  #giveUp(step: Step<A>, reason: ExitReason): number {
    this.#abortChildren(step, reason);
    return FAILURE;
  }

  #displace(): void {
    const displaced = this.#displaced;
    this.#displaced = undefined;
    if (displaced) this.abort(displaced, 'interrupted');
  }

  /** The index of the running child, or -1. */
  #running({ children }: Step<A>): number {
    let i = children.length - 1;
    while (i >= 0 && this.statusOf(children[i]!) !== RUNNING) i--;
    return i;
  }

  /** Tries a child in place of the current one, which runs on undisturbed if the rival fails without acting. */
  #challenge(rival: Step<A>, current: Step<A>): number {
    this.#displaced = current;
    const result = this.#run(rival);
    if (result === FAILURE) this.#displaced = undefined;
    else this.#displace();
    return result;
  }

  #priority(step: Step<A>): number {
    const { children } = step;
    for (let i = 0; i < children.length; i++) {
      const child = children[i]!;
      const was = this.statusOf(child);
      if (was !== RUNNING && this.#ended !== IDLE) continue;
      // Nearly always, the branches above the running one are still shut.
      if (was === FAILURE && child.test !== undefined && !child.test(this.#agent)) continue;
      const current = was === RUNNING ? i : this.#running(step);
      const result = current > i ? this.#challenge(child, children[current]!) : this.#run(child);
      if (result !== FAILURE) return result;
    }
    return FAILURE;
  }

  #goals(step: Step<A>): number {
    const { children } = step;
    let result = FAILURE;
    for (let tried = 0; result === FAILURE; ) {
      let best = -1;
      for (let i = 0, highest = 0; i < children.length; i++) {
        const score = (tried >> i) & 1 ? 0 : this.scoreOf(step, i);
        if (!(score > highest)) continue;
        highest = score;
        best = i;
      }
      if (best < 0) return this.#giveUp(step, 'interrupted');
      tried |= 1 << best;
      const current = this.#running(step);
      result =
        current < 0 || current === best
          ? this.#run(children[best]!)
          : this.#challenge(children[best]!, children[current]!);
    }
    return result;
  }

  #machine(step: Step<A>): number {
    const { children } = step;
    const current = this.#running(step);
    let index = Math.max(0, current);
    const state = children[index]!;
    const free = current < 0 || !state.amount || this.ticksLeft(state, this.ints[this.numbers + state.start]!) <= 0;
    if (free && this.#ended === IDLE) {
      const ways = state.node.transitions!;
      for (let i = 0; i < ways.length; i++) {
        if (!ways[i]!.condition.test!(this.#agent)) continue;
        this.abort(state, 'interrupted');
        index = ways[i]!.to;
        break;
      }
    }
    for (let states = 0; states < MOST_STATES; states++) {
      const result = this.#run(children[index]!);
      if (result === RUNNING) return RUNNING;
      index = children[index]!.node.next![result - SUCCESS]!;
      if (index < 0) return result;
    }
    // Holds the place, so that the next tick goes on from here.
    this.bytes[this.marks + children[index]!.id] = RUNNING;
    this.bytes[this.marks + children[index]!.id + 1] = IDLE;
    this.#changed = true;
    return RUNNING;
  }

  #together(step: Step<A>, fresh: boolean): number {
    const { children } = step;
    let result = SUCCESS;
    for (let i = 0; i < children.length; i++) {
      if (!fresh && this.statusOf(children[i]!) === SUCCESS) continue;
      const own = this.#run(children[i]!);
      if (own === RUNNING) result = RUNNING;
      else if (own === FAILURE || step.node.type === 'race') {
        this.#abortChildren(step, 'interrupted');
        return own;
      }
    }
    return result;
  }

  #draw({ node, children }: Step<A>): Step<A> | undefined {
    let chosen: Step<A> | undefined;
    for (let i = 0, total = 0; i < children.length; i++) {
      const weight = node.scores![i]!(this.#agent);
      if (!(weight > 0)) continue;
      total += weight;
      if (this.#agent.random() * total < weight) chosen = children[i];
    }
    return chosen;
  }

  #labelIn(step: Step<A>): Step<A> | undefined {
    const { code, children } = step;
    let label = code === STATE || code === ACTION || code === WAIT ? step : undefined;
    for (let i = 0; i < children.length; i++) {
      if (this.statusOf(children[i]!) !== RUNNING) continue;
      const inner = this.#labelIn(children[i]!);
      if (inner?.code === STATE) return inner;
      label ??= inner;
    }
    return label;
  }
}
