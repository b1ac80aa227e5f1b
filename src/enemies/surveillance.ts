import {
  type Agent,
  type Amount,
  atan2Degrees,
  type Behaviour,
  cosDegrees,
  defineAction,
  defineComponent,
  defineModule,
  enemyModule,
  Memory,
  Post,
  sinDegrees,
  tell,
  validate,
} from '../exports/index.ts';

const DEFAULTS = { arc: 90, period: 6, alarmRadius: 320 };

/** One entity's own defaults for `scan` and `raiseAlarm`, in degrees, seconds and world units. */
export const Surveillance = defineComponent(
  'foecraft:Surveillance',
  { arc: 'f32', period: 'f32', alarmRadius: 'f32' },
  { pooled: true, defaults: DEFAULTS, ranges: { arc: [0, 360], period: [0.1, 3600], alarmRadius: [0, 1e9] } },
);

const surveillanceModule = defineModule({
  name: 'foecraft:surveillance',
  requires: [enemyModule],
  install: (builder) => builder.component(Surveillance),
});

function setting(field: keyof typeof DEFAULTS): (agent: Agent) => number {
  return (agent) => (agent.has(Surveillance) ? agent.get(Surveillance, field) : DEFAULTS[field]);
}

export interface ScanOptions {
  /** The whole angle that it turns through, in degrees. Default 90. */
  arc?: Amount;
  /** Seconds from one side to the other and back. Default 6. */
  period?: Amount;
}

/** Stands and turns from side to side about the heading of its post, for ever. */
export function scan(options: ScanOptions = {}): Behaviour {
  validate.keys('The options of scan()', options, ['arc', 'period']);
  const arc = validate.amount('The arc of scan()', options.arc ?? setting('arc'));
  const period = validate.amount('The period of scan()', options.period ?? setting('period'));
  return defineAction('scan', {
    requires: [surveillanceModule],
    state: { ticks: 'i32' },
    enter: (agent) => agent.stop(),
    tick(agent, state) {
      const ticks = Math.max(1, Math.round(period(agent) * agent.world.tickRate));
      state.ticks = (state.ticks + agent.elapsedTicks) % ticks;
      const middle = atan2Degrees(agent.get(Post, 'headingY'), agent.get(Post, 'headingX'));
      const angle = middle + 0.5 * arc(agent) * sinDegrees((360 * state.ticks) / ticks);
      agent.face(cosDegrees(angle), sinDegrees(angle));
      return 'running';
    },
  });
}

/**
 * Tells allies within a radius, through any wall, where it last sensed its target, and raises the event `alarm`. It
 * fails if it is after nobody.
 */
export function raiseAlarm(radius: Amount = setting('alarmRadius')): Behaviour {
  const reach = validate.amount('The radius of raiseAlarm()', radius);
  return defineAction('raiseAlarm', {
    requires: [surveillanceModule],
    tick(agent) {
      const { world, entity, target, targetX: x, targetY: y } = agent;
      if (target === 0) return 'failure';
      for (const ally of agent.nearby(reach(agent), { side: 'allies' }))
        if (world.hasComponent(ally, Memory)) tell(world, ally, { entity: target, x, y });
      world.emit('alarm', { source: entity, target, x, y });
      return 'success';
    },
  });
}
