import type { StatusEffect } from '../../core/bodies/index.ts';

export type AttackShape = 'arc' | 'box' | 'circle' | 'beam' | 'dash' | 'projectiles';

/** How projectiles leave together. */
export interface PatternDefinition {
  /** Projectiles in one volley, up to 255, spaced evenly over `arc`. Default 1. */
  count?: number;
  /** In degrees: 360 for a ring, less for a fan. Default 360. For the shape 'arc' it is the swing's width, default 120. */
  arc?: number;
  /** The full angle within which each strays at random, in degrees. Default 0. */
  spread?: number;
  projectile?: ProjectileDefinition;
}

/** The projectiles that another one breaks into. They keep its attack's type, knockback and status. */
export interface BurstDefinition extends PatternDefinition {
  /** Default: that of the projectile that bursts. */
  damage?: number;
}

export interface ProjectileDefinition {
  /** The kind that it is, and whose components it gets. Default 'arrow'. */
  kind?: string;
  /** World units a second. Default 240. */
  speed?: number;
  /** Half its width, in world units. Default 2. */
  radius?: number;
  /** How far it flies, in world units. Default 480, or 4,800 if it is lobbed or falls. */
  range?: number;
  /** Seconds that it stays lodged in a wall. Default 0. */
  linger?: number;
  /** Speed gained each second. Below 0 it slows, and ends when it stops. Default 0. */
  acceleration?: number;
  /** How many victims it passes through. Default 0. */
  pierce?: number;
  /** How many walls it bounces off. Default 0. */
  bounce?: number;
  /** Degrees a second at which it turns toward its target, or without one toward the nearest foe. Default 0. */
  homing?: number;
  /** Seconds in the air until it comes down at the aim. Without `gravity` it passes over walls and bodies. Default 0. */
  lob?: number;
  /** For a side view: it falls at this many world units a second, each second, and is thrown to meet the aim. Default 0. */
  gravity?: number;
  /** The radius within which it harms everybody where it ends. Default 0, or 16 for a `lob` without `gravity`. */
  blast?: number;
  /** What it breaks into where it ends. Bursts may be nested three deep. */
  burst?: BurstDefinition;
}

/** One attack, as plain data. Distances are world units from the attacker's centre, and times are seconds. */
export interface AttackDefinition extends PatternDefinition {
  /** Default 'arc'. */
  shape?: AttackShape;
  /**
   * The radius of an arc (default 24), the length of a box (32), beam (160) or dash (96), how far off a circle may be
   * centred (0: on the attacker), or how far off projectiles are aimed (160).
   */
  range?: number;
  /** Of a box (default 16), a beam (6) or a dash (the longer side of the attacker's box). */
  width?: number;
  /** Of a circle. Default 32. */
  radius?: number;
  /** A brain uses it only on a target whose box is at least this far away. Default 0. */
  minRange?: number;
  /** And at most this far. Default: as far as it reaches. */
  maxRange?: number;
  /** Its share in `chooseAttack`. With 0 it is drawn only when it is named. Default 1. */
  weight?: number;

  /** From its start until it lands. Default 0.4. */
  windUp?: number;
  /** How long it harms those in its shape. Default 0.1, for a beam 0.5 and for a dash 0.4. */
  active?: number;
  /** How long the attacker is busy after that. Default 0.3. */
  recovery?: number;
  /** From its end, or its interruption, until it may start again. Default 1. */
  cooldown?: number;
  /** The name of an attack that follows its recovery at once, for combos and patterns in stages. */
  next?: string;

  /** Whether the aim is fixed at the start, or follows the target through the wind-up. Default 'lock'. */
  aim?: 'lock' | 'track';
  /** A tracking aim is fixed for this last part of the wind-up, which is the time to dodge in. Default 0.2. */
  lockTime?: number;
  /** From 0, to aim where the target is, to 1, to aim where it will be if it keeps its velocity. Default 0. */
  lead?: number;
  /** Degrees a second at which it turns after the target while it is active, as a sweeping beam does. Default 0. */
  turnRate?: number;
  /** The share of its speed that the attacker keeps from the wind-up to the end of the recovery. Default 0. */
  pace?: number;

  /** Default 10. With 0, and no knockback or status, it touches nobody and has no telegraph: a dodge. */
  damage?: number;
  /** The type that damage hooks see, such as 'fire'. Default 'physical'. */
  type?: string;
  /** How far it pushes a victim. Default 0. */
  knockback?: number;
  /** What it inflicts, as for `applyStatus`. */
  status?: StatusEffect;
  /** Whether it harms allies too. Default false. */
  friendlyFire?: boolean;
  /** Whether the attacker can't be hurt while it is active. Default false. */
  invulnerable?: boolean;
  /** How long a dash that runs head-on into a wall stuns the attacker. Default 0. */
  wallStun?: number;
  /** Whether the attacker dies as it lands, as a bomb does. Default false. */
  selfDestruct?: boolean;

  /** How many times projectiles leave, up to 255. Default 1. */
  volleys?: number;
  /** The time between volleys (default 0.1). For other shapes, the time until a victim can be hit again (never). */
  interval?: number;
  /** Degrees by which each volley is turned from the last, for a spiral. Default 0. */
  spin?: number;

  /** The bits of a player's input `buttons` that start it. Default none. */
  button?: number;
}

/** A definition's keys, each of which may be null to take back an inherited value. */
export type Resettable<T> = {
  [Key in keyof T]?: (NonNullable<T[Key]> extends object ? Resettable<NonNullable<T[Key]>> : T[Key]) | null;
};

/** Up to 32 attacks by name. Null takes away an inherited one. */
export type AttackDefinitions = Readonly<Record<string, Resettable<AttackDefinition> | null>>;
