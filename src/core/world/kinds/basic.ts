import { ARROW, Projectile } from '../../../modules/combat/index.ts';
import { Footsteps } from '../../../modules/hearing/index.ts';
import { AI, AiBehaviour } from '../../../modules/kamikaze/index.ts';
import { type SenseOptions, Sentry, Sight } from '../../../modules/sight/index.ts';
import {
  Controls,
  Obstacle,
  Playable,
  Route,
  type RoutePoints,
  SelfMoved,
  Turning,
  Velocity,
} from '../../bodies/index.ts';
import type { Entity } from '../../ecs/index.ts';
import { checkNumber, lengthOf } from '../../math/index.ts';
import { defineKind, type Kind } from '../kind.ts';

/** What most kinds start from. */
export const BODY = { size: [12, 12], speed: 60, health: 100 } as const;

/** The options of each built-in kind, besides those of every kind. */
export interface BasicKinds {
  player: {
    /** Points to walk through until it gets input. */
    route?: RoutePoints;
    /** Whether it goes on from the last point to the first. Default false. */
    loop?: boolean;
    /** How far its steps carry while it moves, in world units. Default 0. */
    noise?: number;
  };
  obstacle: {
    /** What it stops, as `Blocks` flags. Default everything. */
    blocks?: number;
  };
  door: BasicKinds['obstacle'] & {
    /** Default false. */
    open?: boolean;
  };
  exit: object;
  kamikaze: {
    /** How far off it notices a player, in world units. Default unlimited. */
    detection?: number;
    /** How near it strikes, centre to centre; 0 for never. Default 8. */
    strikeRange?: number;
    /** Default 10. */
    damage?: number;
  };
  sentry: {
    sight?: SenseOptions;
    /** Degrees a second. Default 360. */
    turnRate?: number;
  };
  arrow: {
    /** Who shot it. It takes their side unless it has a `team`. */
    shooter?: Entity;
    /** Half its width, in world units. Default 2. */
    radius?: number;
    /** Default 10. */
    damage?: number;
    /** How far it flies, in world units. Default 480. */
    range?: number;
  };
}

export const basicKinds: readonly Kind[] = [
  defineKind<BasicKinds['player']>('player', {
    keys: ['route', 'loop', 'noise'],
    defaults: BODY,
    components({ speed, route, loop, noise }) {
      const walk = Route(route ?? [], { loop });
      return [
        Playable(),
        Velocity(),
        Controls(speed),
        Footsteps(checkNumber('"noise"', noise ?? 0, 0)),
        ...(route ? [walk] : []),
      ];
    },
  }),
  defineKind<BasicKinds['obstacle']>('obstacle', {
    keys: ['blocks'],
    defaults: { size: BODY.size },
    components: ({ blocks }) => [Obstacle({ blocks })],
  }),
  defineKind<BasicKinds['door']>('door', {
    keys: ['blocks', 'open'],
    defaults: { size: BODY.size },
    components: ({ blocks, open }) => [Obstacle({ blocks, open })],
  }),
  defineKind('exit', { defaults: { size: BODY.size } }),
  defineKind<BasicKinds['kamikaze']>('kamikaze', {
    keys: ['detection', 'strikeRange', 'damage'],
    defaults: { health: BODY.health },
    components: ({ detection, strikeRange, speed, damage }) => [
      Velocity(),
      AI(AiBehaviour.Kamikaze, detection, strikeRange, { speed, damage }),
    ],
  }),
  defineKind<BasicKinds['sentry']>('sentry', {
    keys: ['sight', 'turnRate'],
    defaults: { ...BODY, team: 1 },
    components: ({ sight, turnRate }) => [Sight(sight), Turning(turnRate), Sentry()],
  }),
  defineKind<BasicKinds['arrow']>('arrow', {
    keys: ['shooter', 'radius', 'damage', 'range'],
    components({ heading: [x, y] = [1, 0], speed = ARROW.speed, shooter, radius, damage, range }) {
      const length = lengthOf(x, y);
      const velocity = length > 0 ? Velocity((speed * x) / length, (speed * y) / length) : Velocity(speed, 0);
      return [velocity, SelfMoved(), Projectile({ shooter, radius, damage, range })];
    },
  }),
];
