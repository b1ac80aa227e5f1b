import { Collider, Obstacle, type Simulation, Transform } from '../../core/bodies/index.ts';
import { defineComponentWith, type Entity, type Query, type Store } from '../../core/ecs/index.ts';
import { checkKeys } from '../../core/math/index.ts';
import { Blocks, type LevelShape, Obstacles } from '../../core/space/index.ts';
import { readShape, type ShapeOptions } from './shape.ts';
import { boundsOf, ShapeIndex } from './shape-index.ts';

/** An obstacle's shape, with its position as the origin. */
export type OutlineOptions = Omit<ShapeOptions, 'blocks' | 'cost'>;

export function readOutline(outline: OutlineOptions): LevelShape {
  checkKeys('"outline"', outline, ['points', 'box', 'ellipse', 'rotation', 'closed']);
  return readShape('"outline"', outline);
}

/** Gives an obstacle a shape in place of its collider's box. `points` holds x and y in turn, from its position. */
export const Outline = defineComponentWith(
  'foecraft:Outline',
  { points: 'list', closed: 'bool' },
  { pooled: true, module: 'shape' },
  (outline: OutlineOptions) => {
    const { points, closed } = readOutline(outline);
    return { points: points.flat(), closed };
  },
);

/** The obstacles of one world that have outlines. They are derived from its state, as the boxes of the others are. */
export class Outlines {
  /** The box round each, what it stops and its entity, in slot order. */
  readonly boxes: Obstacles;
  /** For each, its shape about its own position, and that position as x, y pairs. */
  readonly indexes: ShapeIndex[] = [];
  readonly places: number[] = [];
  readonly #sim: Simulation;
  readonly #store: Store<typeof Outline.schema>;
  readonly #obstacles: Store<typeof Obstacle.schema>;
  readonly #query: Query;
  #known = new Map<Entity, ShapeIndex>();
  #shapeVersion = -1;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#store = sim.ecs.store(Outline);
    this.#obstacles = sim.ecs.store(Obstacle);
    this.#query = sim.ecs.query([Outline, Obstacle, Collider, Transform]);
    this.boxes = new Obstacles(4 * sim.level.tileWidth);
  }

  /** Grows whenever an outline may have come, gone or changed. */
  get version(): number {
    return this.#query.version + this.#store.table.revision + this.#store.table.loans;
  }

  /** Reads the outlines, and tells whether any has changed. */
  read(): boolean {
    const { ecs, transforms } = this.#sim;
    const { boxes, indexes, places } = this;
    const count = this.#query.refresh();
    if (count + boxes.count === 0) return false;
    const { slots } = this.#query;
    const { blocks, open } = this.#obstacles.fields;
    if (this.#shapeVersion !== this.version) this.#readShapes(count);
    let changed = count !== boxes.count;
    if (changed) boxes.resize(count);
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      const index = this.#known.get(ecs.handleAt(slot))!;
      const x = transforms.fields.x[slot]!;
      const y = transforms.fields.y[slot]!;
      const stops = open[slot] ? Blocks.Nothing : blocks[slot]!;
      changed ||= indexes[i] !== index || places[2 * i] !== x || places[2 * i + 1] !== y || boxes.blocks[i] !== stops;
      const { left, top, right, bottom } = index.boxes[0]!;
      indexes[i] = index;
      places[2 * i] = x;
      places[2 * i + 1] = y;
      boxes.entities[i] = ecs.handleAt(slot);
      boxes.blocks[i] = stops;
      boxes.boxes[4 * i] = x + left;
      boxes.boxes[4 * i + 1] = y + top;
      boxes.boxes[4 * i + 2] = x + right;
      boxes.boxes[4 * i + 3] = y + bottom;
    }
    if (changed) boxes.resize(count);
    return changed;
  }

  /** The i-th outline, where it lies in the world. */
  shapeAt(i: number): LevelShape {
    const { points, closed } = this.indexes[i]!.shapes[0]!;
    const [x, y] = [this.places[2 * i]!, this.places[2 * i + 1]!];
    return { points: points.map(([u, v]) => [x + u, y + v]), closed, blocks: this.boxes.blocks[i]! };
  }

  #readShapes(count: number): void {
    const { ecs } = this.#sim;
    const before = this.#known;
    this.#known = new Map();
    this.#shapeVersion = this.version;
    for (const slot of this.#query.slots.subarray(0, count)) {
      const row = this.#store.rowOf(slot);
      const block = this.#store.fields.points[row]!;
      const closed = this.#store.fields.closed[row] === 1;
      const { floats } = ecs.heap;
      // An outline that a game has emptied is a point.
      const points = Array.from({ length: Math.max(1, ecs.heap.lengthAt(block) >> 1) }, (_, i): [number, number] =>
        ecs.heap.lengthAt(block) < 2 ? [0, 0] : [floats[block + 2 * i]!, floats[block + 2 * i + 1]!],
      );
      const old = before.get(ecs.handleAt(slot));
      const same = old && old.shapes[0]!.closed === closed && `${old.shapes[0]!.points}` === `${points}`;
      const index = same ? old : new ShapeIndex([{ points, closed, blocks: Blocks.Everything }], boundsOf(points));
      this.#known.set(ecs.handleAt(slot), index);
    }
  }
}
