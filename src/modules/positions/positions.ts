import type { Simulation } from '../../core/bodies/index.ts';
import { defineComponent, type Store, type Table } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import type { PositionFinder, PositionQuery } from '../../core/world/index.ts';
import type { Survey } from './survey.ts';

/** An agent's place in the line for a position query. */
const PositionTicket = defineComponent('PositionTicket', { number: 'f64' });

/** `budget` tickets are called in each tick: those below `called`. `issued` is the next to give out. */
const LINE = { budget: 'u32', issued: 'f64', called: 'f64' } as const;

/** A ticket that was called is good while this many ticks' worth more are. That bounds what latecomers add to a tick. */
const GRACE = 16;

/** Answers position queries, first come first served, under a budget. Nothing here grows the arena. */
export class Positions implements PositionFinder {
  /** The spot that `find` last found. */
  x = 0;
  y = 0;
  readonly line: Table<typeof LINE>;
  readonly survey: Survey;
  /** Told of each query that an agent asks, while the overlay watches. It must change nothing. */
  onQuery: ((slot: number, query: PositionQuery, about: Point) => void) | undefined;
  readonly #tickets: Store<typeof PositionTicket.schema>;

  constructor(sim: Simulation, survey: Survey) {
    this.line = sim.ecs.table('Position queries', LINE, { rows: 1, defaults: { budget: 16 } });
    this.#tickets = sim.ecs.store(PositionTicket);
    this.survey = survey;
  }

  beginTick(): void {
    const { budget, issued, called } = this.line.fields;
    called[0] = Math.min(called[0]!, issued[0]!) + budget[0]!;
  }

  /** `search` in the agent's turn. */
  find(slot: number, query: PositionQuery, about: Point): 'pending' | 'found' | 'none' {
    const { survey } = this;
    survey.aboutX = about.x;
    survey.aboutY = about.y;
    survey.facingX = survey.facingY = 0;
    this.onQuery?.(slot, query, about);
    if (!this.takeTurn(slot)) return 'pending';
    return this.search(slot, query) ? 'found' : 'none';
  }

  /** Joins the line, and tells whether the agent's turn has come. Until then it keeps its place by asking again. */
  takeTurn(slot: number): boolean {
    const tickets = this.#tickets;
    const { budget, issued, called } = this.line.fields;
    const { number } = tickets.fields;
    if (!tickets.has(slot) || number[slot]! < called[0]! - GRACE * budget[0]!) number[tickets.add(slot)] = issued[0]!++;
    if (number[slot]! >= called[0]!) return false;
    tickets.remove(slot);
    return true;
  }

  /** Runs a query about the point in `survey`, outside the budget. The earliest of equal spots wins. */
  search(slot: number, query: PositionQuery): boolean {
    const { survey } = this;
    for (let i = 0, count = survey.begin(slot, query); i < count; i++) {
      if (!survey.place(query, i) || survey.judge(query) !== undefined || survey.score <= survey.best) continue;
      survey.best = survey.score;
      this.x = survey.x;
      this.y = survey.y;
    }
    return survey.best > -Infinity;
  }
}
