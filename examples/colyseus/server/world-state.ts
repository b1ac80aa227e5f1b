import { Encoder, type SchemaType, schema } from '@colyseus/schema';
import { Transform, type World } from 'foecraft';

// The default holds about 300 bodies, past which every room warns and encodes twice.
Encoder.BUFFER_SIZE = 64 * 1024;

/** `angle` is the heading in 256ths of a turn, clockwise from +x. */
export const Body = schema({ kind: 'string', x: 'float32', y: 'float32', angle: 'uint8' }, 'Body');
export type Body = SchemaType<typeof Body>;

/** What every player is shown. `bodies` goes by entity handle, and `seats` holds session ids, or ''. */
export const WorldState = schema({ tick: 'uint32', seats: ['string'], bodies: { map: Body } }, 'WorldState');
export type WorldState = SchemaType<typeof WorldState>;

/** Keeps a state like a world. Colyseus sends only the fields that changed. */
export class Mirror {
  readonly #world: World;
  readonly #state: WorldState;
  readonly #bodies = new Map<number, Body>();

  constructor(world: World, state: WorldState) {
    this.#world = world;
    this.#state = state;
    state.bodies.clear();
  }

  update(): void {
    const world = this.#world;
    this.#state.tick = world.tick;
    for (const entity of this.#bodies.keys()) {
      if (world.hasComponent(entity, Transform)) continue;
      this.#bodies.delete(entity);
      this.#state.bodies.delete(String(entity));
    }
    const entities = world.query(Transform);
    const { x, y, headingX, headingY } = world.columns(Transform);
    for (const entity of entities) {
      const slot = world.slotOf(entity);
      const body = this.#bodies.get(entity) ?? this.#add(entity);
      body.x = x[slot]!;
      body.y = y[slot]!;
      body.angle = Math.round((Math.atan2(headingY[slot]!, headingX[slot]!) / Math.PI) * 128) & 255;
    }
  }

  #add(entity: number): Body {
    const body = new Body();
    body.kind = this.#world.kindOf(entity);
    this.#bodies.set(entity, body);
    this.#state.bodies.set(String(entity), body);
    return body;
  }
}
