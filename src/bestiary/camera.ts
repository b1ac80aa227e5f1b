import {
  and,
  damageModule,
  defineEnemy,
  isAlert,
  not,
  parallel,
  raiseAlarm,
  repeat,
  Surveillance,
  scan,
  seesTarget,
  sequence,
  stateMachine,
  wait,
  watch,
} from '../index.ts';

const alarm = and(isAlert, seesTarget);

/** Sweeps from side to side, follows what it sees, and calls the guards once it is sure. It is deaf and harmless. */
export const camera = defineEnemy<{ arc?: number; period?: number; alarmRadius?: number }>('camera', {
  health: 20,
  speed: 0,
  size: [8, 8],
  turnRate: 90,
  weight: Infinity,
  immune: ['fear', 'poison'],
  sight: { range: 144, fov: 50 },
  memory: { noticeTime: 0.8, hearing: 0, calmTime: 3 },
  keys: ['arc', 'period', 'alarmRadius'],
  requires: [damageModule],
  components: ({ arc, period, alarmRadius }) => [Surveillance({ arc, period, alarmRadius })],
  brain: stateMachine({
    scan: { run: scan(), to: { alarm, suspicious: seesTarget } },
    suspicious: { run: watch(1), to: { alarm }, done: 'scan' },
    alarm: {
      run: parallel(repeat(sequence(raiseAlarm(), wait(1))), watch(1)),
      to: { suspicious: not(seesTarget) },
      done: 'scan',
    },
  }),
});
