import { FARTHEST } from '../../core/bodies/index.ts';
import { type Component, defineComponent, defineComponentWith } from '../../core/ecs/index.ts';
import type { AttackDefinitions } from './definition.ts';
import { checkAttacks, idOf, MOST_ATTACKS } from './resolve.ts';

/** `Attacks` with its fields, which are working state. */
export const StoredAttacks = defineComponentWith(
  'foecraft:Attacks',
  // The definitions are state, so that saves and copies keep those given to one entity. `id` is their hash.
  { id: 'i32', definitions: 'text' },
  { module: 'attack' },
  (attacks: AttackDefinitions) => {
    const { text } = checkAttacks(attacks);
    return { id: idOf(text), definitions: text };
  },
);

/** An entity's named attacks. The key `attacks` of a definition, a spawn or a scene gives it. */
export const Attacks: Component<Record<never, never>, [attacks: AttackDefinitions]> = StoredAttacks;

/** The phases of a named attack. One that has been started begins in the next combat phase. */
export const [IDLE, STARTED, WINDING_UP, ACTIVE, RECOVERING] = [0, 1, 2, 3, 4];

/** What the aim follows: nothing, the attacker's memory of its target, or the target itself. */
export const [FIXED, MEMORY, TRUTH] = [0, 1, 2];

const UNIT = [-1, 1] as const;
const PLACE = [-FARTHEST, FARTHEST] as const;

/** The attack under way, or else the last one, and the cooldowns. An entity has it from its first attack on. */
export const AttackState = defineComponent(
  'foecraft:AttackState',
  {
    // The `id` of the Attacks that `attack` and `cooldowns` count in.
    id: 'i32',
    attack: 'u8',
    phase: 'u8',
    // Ticks spent in the phase, and its length.
    ticks: 'u32',
    length: 'u32',
    interrupted: 'bool',
    target: 'entity',
    follows: 'u8',
    // The point that it aims at, and the way there.
    aimX: 'f32',
    aimY: 'f32',
    headingX: 'f32',
    headingY: 'f32',
    // Where a dash was in the last tick.
    fromX: 'f32',
    fromY: 'f32',
    victims: 'list',
    // Ticks left.
    cooldowns: ['u32', MOST_ATTACKS],
  },
  {
    module: 'attack',
    ranges: {
      attack: [0, MOST_ATTACKS - 1],
      phase: [IDLE, RECOVERING],
      follows: [FIXED, TRUTH],
      aimX: PLACE,
      aimY: PLACE,
      headingX: UNIT,
      headingY: UNIT,
      fromX: PLACE,
      fromY: PLACE,
    },
  },
);

/** A projectile that does more than fly straight and do damage. `type` is the id of a row of the table of types. */
export const Missile = defineComponent(
  'foecraft:Missile',
  { type: 'i32', target: 'entity', age: 'u32', pierced: 'u16', bounced: 'u16', victims: 'list' },
  { module: 'attack' },
);
