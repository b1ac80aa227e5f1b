import { fileURLToPath } from 'node:url';
import { FoecraftError } from 'foecraft';
import sirv from 'sirv';
import { serve } from './serve.ts';
import { addressOf, readSettings } from './settings.ts';
import { ShooterRoom } from './shooter-room.ts';

const page = sirv(fileURLToPath(new URL('../client/dist', import.meta.url)), { dev: true });

try {
  const settings = readSettings(process.env);
  await serve(settings, { shooter: ShooterRoom }, page);
  const company = settings.redis ? `sharing rooms through Redis at ${addressOf(settings.redis)}` : 'running alone';
  console.log(`Open http://${addressOf(settings)}/ in two tabs (${company}).`);
} catch (error) {
  console.error(error instanceof FoecraftError ? error.message : error);
  process.exit(1);
}
