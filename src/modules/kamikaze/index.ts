export { AI, AiBehaviour, type AiOptions, chaseSystem, kamikazeStrikeSystem } from './kamikaze.ts';
