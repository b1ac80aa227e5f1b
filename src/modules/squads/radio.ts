import { EVENT, slotOf } from '../../core/ecs/index.ts';
import { SHOUT } from '../memory/index.ts';
import { ALARM_LEVELS, type Squads } from './squads.ts';

/** Whether a member knows at first hand something that it has not reported. What it was told it never passes on. */
function hasNews(squads: Squads, slot: number): boolean {
  const { memories, members } = squads;
  if (memories.target(slot) === 0 || memories.fields.sense[memories.chosen(slot)] === SHOUT) return false;
  if (!memories.isAlert(slot) && !squads.isDoing(slot, 'searchTick')) return false;
  return squads.sensedTick(slot) !== members.fields.reportedTick[members.rowOf(slot)];
}

/** Gives the others a member's record with its age, so that a report cannot keep old news alive. */
function report(squads: Squads, squad: number, mates: readonly number[], slot: number): void {
  const { sim, memories, members, table } = squads;
  const { x, y, vx, vy, ticksAgo } = memories.fields;
  const told = memories.chosen(slot);
  const foe = slotOf(memories.target(slot));
  for (const mate of mates) {
    if (mate === slot || !sim.isHostile(mate, foe)) continue;
    let at = memories.find(memories.store.rowOf(mate), foe);
    if (at < 0 || (ticksAgo[at]! > ticksAgo[told]! && !memories.fields.seen[at])) {
      memories.noteX = x[told]!;
      memories.noteY = y[told]!;
      at = memories.note(mate, foe, SHOUT);
      if (at < 0) continue;
      vx[at] = vx[told]!;
      vy[at] = vy[told]!;
      ticksAgo[at] = ticksAgo[told]!;
    }
    memories.alarm(at);
  }
  const row = members.rowOf(slot);
  const { alertUntil, cautionUntil } = table.fields;
  const end = sim.tick + Math.round(members.fields.alertTime[row]! * sim.tickRate);
  alertUntil[squad] = Math.max(alertUntil[squad]!, end);
  cautionUntil[squad] = Math.max(
    cautionUntil[squad]!,
    end + Math.round(members.fields.cautionTime[row]! * sim.tickRate),
  );
  members.fields.reportedTick[row] = squads.sensedTick(slot);
}

/** Moves a squad's calls on by a tick. A blow makes a caller start again, and a stun keeps it from calling. */
export function runRadio(squads: Squads, squad: number, mates: readonly number[]): void {
  const { sim, members } = squads;
  const { calling, radioDelay } = members.fields;
  for (const slot of mates) {
    const row = members.rowOf(slot);
    const hurtTick = sim.healths.has(slot) ? sim.healths.fields.hurtTick[slot]! : 0;
    const hindered = sim.isStunned(slot) || (hurtTick > 0 && sim.tick - hurtTick <= 1);
    if (hindered || !hasNews(squads, slot)) {
      if (hindered && calling[row]! > 0 && squads.alarm(squad) < 2) squads.bark(slot, 'interrupted');
      calling[row] = 0;
      continue;
    }
    // The reports that follow the first go without a word.
    const first = squads.alarm(squad) < 2;
    if (calling[row] === 0 && first) squads.bark(slot, 'calling');
    if (calling[row]!++ < Math.round(radioDelay[row]! * sim.tickRate)) continue;
    calling[row] = 0;
    report(squads, squad, mates, slot);
    if (first) squads.bark(slot, 'contact');
  }
}

/** Announces a change of the alarm's level. While it is raised, members make out what they see sooner. */
export function runAlarm(squads: Squads, squad: number, mates: readonly number[]): void {
  const { sim, memories, table } = squads;
  const level = squads.alarm(squad);
  if (level !== table.fields.alarm[squad]) {
    table.fields.alarm[squad] = level;
    const event = sim.emit('alarmLevel', mates[0]!, -1, ALARM_LEVELS[level]);
    sim.events.numbers[event + EVENT.value] = level;
  }
  if (level === 0) return;
  const { awareness, noticeTime } = memories.fields;
  for (const slot of mates) {
    const at = memories.chosen(slot);
    if (!memories.sees(slot) || awareness[at] === 1) continue;
    awareness[at]! += 1 / (noticeTime[memories.store.rowOf(slot)]! * sim.tickRate);
    if (awareness[at]! >= 1) memories.alarm(at);
  }
}
