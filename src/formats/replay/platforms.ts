import { FoecraftError } from '../../core/math/index.ts';
import type { Level, PlatformTile } from '../../core/space/index.ts';
import { checkGravity } from '../../core/world/index.ts';
import { markPlatforms } from '../../modules/platform/index.ts';
import { damaged, listAt } from '../save/envelope.ts';

/** What a side view adds to a replay. It is empty for any other world. */
export function encodePlatforms({ platforms }: Level, gravity: number): object {
  return { ...(platforms.length > 0 ? { platforms } : {}), ...(gravity > 0 ? { gravity } : {}) };
}

/** Runs `read`, and turns a refusal into that of a damaged file. */
export function checked<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof FoecraftError ? damaged(place, error.message.slice(0, -1)) : error;
  }
}

/** `tiles` with the platforms of a replay's body. The ground under slopes is among its shapes. */
export function decodePlatforms(file: string, body: Record<string, unknown>, tiles: Level): Level {
  if (body.platforms === undefined) return tiles;
  const place = `${file}, "platforms"`;
  const list = listAt(place, body.platforms) as PlatformTile[];
  return checked(place, () => markPlatforms(tiles, list));
}

export function decodeGravity(file: string, body: Record<string, unknown>): number {
  return checked(`${file}, "gravity"`, () => checkGravity(body.gravity ?? 0));
}
