import * as stock from '../../index.ts';

/** A function that makes a behaviour from plain values. */
export type NodeMaker = (...values: never[]) => stock.Behaviour;

/**
 * A node of a JSON brain: a behaviour, or the function that makes one. A function that takes other behaviours or
 * conditions is followed by their places among its arguments, where `*` is any key or index.
 */
export type NodeEntry = stock.Behaviour | NodeMaker | readonly [NodeMaker, ...places: string[]];

/** The nodes that every JSON brain may use, under the names by which `foecraft` exports them. */
export const STOCK_NODES: Readonly<Record<string, NodeEntry>> = {
  sequence: [stock.sequence, '*'],
  selector: [stock.selector, '*'],
  priority: [stock.priority, '*'],
  parallel: [stock.parallel, '*'],
  race: [stock.race, '*'],
  weightedRandom: [stock.weightedRandom, '*.1'],
  when: [stock.when, '0', '1'],
  invert: [stock.invert, '0'],
  repeat: [stock.repeat, '0'],
  retry: [stock.retry, '0'],
  cooldown: [stock.cooldown, '1'],
  timeout: [stock.timeout, '1'],
  named: [stock.named, '1'],
  stateMachine: [stock.stateMachine, '0.*.run', '0.*.to.*', '1.to.*'],
  goals: [stock.goals, '0.*.run'],
  leash: [stock.leash, '0'],
  giveUp: [stock.giveUp, '0'],
  hunt: [stock.hunt, '0', '1.idle'],
  phases: [stock.phases, '*.run', '*.begin'],
  wait: stock.wait,

  and: [stock.and, '*'],
  or: [stock.or, '*'],
  not: [stock.not, '0'],
  onEvent: stock.onEvent,
  canUseAttack: stock.canUseAttack,
  healthBelow: stock.healthBelow,
  inBand: stock.inBand,
  isAlert: stock.isAlert,
  ledgeAhead: stock.ledgeAhead,
  lostTarget: stock.lostTarget,
  onGround: stock.onGround,
  remembersTarget: stock.remembersTarget,
  seesTarget: stock.seesTarget,
  targetWithin: stock.targetWithin,
  wallAhead: stock.wallAhead,

  archerBrain: stock.archerBrain,
  attack: stock.attack,
  chase: stock.chase,
  chooseAttack: stock.chooseAttack,
  crawl: stock.crawl,
  flee: stock.flee,
  follow: stock.follow,
  forget: stock.forget,
  goToLastKnown: stock.goToLastKnown,
  guardBrain: stock.guardBrain,
  healAlly: stock.healAlly,
  hop: stock.hop,
  keepBehind: stock.keepBehind,
  keepRange: stock.keepRange,
  patrol: stock.patrol,
  reset: stock.reset,
  returnToPost: stock.returnToPost,
  search: stock.search,
  shout: stock.shout,
  sleep: stock.sleep,
  strafe: stock.strafe,
  scan: stock.scan,
  raiseAlarm: stock.raiseAlarm,
  summon: stock.summon,
  useAttack: stock.useAttack,
  walkAndTurn: stock.walkAndTurn,
  wander: stock.wander,
  watch: stock.watch,
};

/** What `{ "read": name }` may read, besides a component's field. */
export const STOCK_AMOUNTS: Readonly<Record<string, (agent: stock.Agent) => number>> = {
  awareness: (agent) => agent.awareness,
  healthShare: (agent) =>
    agent.has(stock.Health) ? agent.get(stock.Health, 'current') / agent.get(stock.Health, 'max') : 1,
  targetAge: (agent) => agent.targetAge,
  targetDistance: (agent) => agent.targetDistance,
};
