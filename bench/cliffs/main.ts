// Ordinary things that must not make a tick much dearer than the plain case.
import { printEditCliffs } from './edits.ts';
import { printFieldCliffs } from './fields.ts';
import { printHordeCliffs } from './hordes.ts';
import { printLargeLevel } from './large-level.ts';
import { printPathCliffs } from './paths.ts';

await printPathCliffs();
await printFieldCliffs();
await printHordeCliffs();
await printEditCliffs();
await printLargeLevel();
