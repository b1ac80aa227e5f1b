import { atan2Degrees, Controls, Playable, Sight, Transform, type World } from 'foecraft';
import { followWay, type WayPoint } from 'foecraft/analysis';
import type { Eye } from '../state/items.ts';

const SAMPLES_A_SECOND = 30;
const MAX_POSES = 2_000_000;

export interface Track {
  readonly kind: string;
  readonly eye?: Eye;
  /** For each sample, x, y and the heading in degrees. */
  readonly poses: Float32Array;
}

/** Where the player and each watcher are while a way is walked. As plain numbers it can be scrubbed, and posted. */
export interface Recording {
  readonly seconds: number;
  /** Seconds from one sample to the next. */
  readonly interval: number;
  readonly tracks: readonly Track[];
}

/** Walks a way in a fresh world. */
export function recordWay(world: World, way: readonly WayPoint[]): Recording {
  const player = world.query(Playable, Controls, Transform).find((entity) => world.get(entity, Controls).speed > 0)!;
  const actors = [...new Set([...world.query(Sight, Transform), ...world.query(Playable, Transform)])];
  const ticks = Math.ceil(way.at(-1)!.time * world.tickRate);
  const every = Math.max(
    1,
    Math.round(world.tickRate / SAMPLES_A_SECOND),
    Math.ceil((ticks * actors.length) / MAX_POSES),
  );
  const samples = Math.ceil(ticks / every) + 1;
  const tracks = actors.map((entity): Track => {
    const sight = world.hasComponent(entity, Sight) ? world.get(entity, Sight) : undefined;
    const eye = sight && { range: sight.range, fov: sight.fov, nearRadius: sight.nearRadius };
    return { kind: world.kindOf(entity), eye, poses: new Float32Array(3 * samples) };
  });
  for (let sample = 0; sample < samples; sample++) {
    while (world.tick < sample * every && world.isAlive(player)) {
      followWay(world, player, way);
      world.step();
    }
    for (const [i, entity] of actors.entries()) {
      const { poses } = tracks[i]!;
      const at = world.isAlive(entity) ? world.get(entity, Transform) : undefined;
      poses.set(
        at ? [at.x, at.y, atan2Degrees(at.headingY, at.headingX)] : poses.subarray(3 * sample - 3, 3 * sample),
        3 * sample,
      );
    }
  }
  return { seconds: ticks / world.tickRate, interval: every / world.tickRate, tracks };
}

export function poseAt(
  { interval }: Recording,
  { poses }: Track,
  time: number,
): { x: number; y: number; heading: number } {
  const last = poses.length / 3 - 1;
  const sample = Math.min(last, Math.floor(time / interval));
  const [from, to, share] = [3 * sample, 3 * Math.min(last, sample + 1), time / interval - sample];
  const between = (axis: number): number => poses[from + axis]! + (poses[to + axis]! - poses[from + axis]!) * share;
  return { x: between(0), y: between(1), heading: poses[from + 2]! };
}
