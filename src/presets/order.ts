import type { Preset } from '../core/world/index.ts';

/** The built-in systems in the order they run, as "module: system". A world runs those of the modules that it has. */
export const TICK: Preset['tick'] = {
  input: [
    'position: renew budget',
    'combat: take teams',
    'spawner: spawn',
    'status: note headings',
    'platform: adopt',
    'platform: read host',
  ],
  index: ['core: level of detail'],
  sense: ['stealth: hiding places', 'sight: look', 'scent: leave marks'],
  remember: ['memory: awareness', 'hearing: listen', 'clue: notice', 'scent: sniff', 'squad: confer'],
  think: ['memory: score targets', 'memory: choose targets', 'sight: sentries', 'brain: think'],
  navigate: ['walker: find paths', 'door: open doors', 'platform: find paths', 'horde: spread fields'],
  steer: [
    'push: release',
    'core: controls',
    'kamikaze: chase',
    'walker: follow paths',
    'platform: follow paths',
    'platform: controls',
    'steering: steer',
    'flight: fly',
    'horde: hunt',
    'step: move',
  ],
  avoid: ['walker: avoid', 'platform: keep apart', 'horde: separate'],
  move: [
    'attack: advance',
    'push: force',
    'core: move',
    'platform: move',
    'platform: ask host',
    'core: turn',
    'status: hold headings',
    'push: finish',
  ],
  combat: [
    'kamikaze: strike',
    'horde: strike',
    'combat: fight',
    'attack: fly',
    'attack: strike',
    'damage: touch',
    'follower: bound minions',
  ],
  commit: [
    'status: age',
    'damage: remains',
    'damage: recover',
    'memory: pain',
    'core: die',
    'spawner: adopt',
    'spawner: direct',
    'brain: exit hooks',
  ],
};

/** Whose word counts in `world.statusOf`, the weakest first. A way of moving is weaker than all, and a game's module stronger. */
export const STATUS_ORDER: Preset['statuses'] = [
  'brain',
  'sight',
  'horde',
  'core',
  'kamikaze',
  'flight',
  'combat',
  'spawner',
];
