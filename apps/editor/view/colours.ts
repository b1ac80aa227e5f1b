import type { Item } from '../state/items.ts';

export const COLOURS = {
  backdrop: '#0c0a13',
  ink: '#14101e',
  text: '#f7f4ec',
  accent: '#6cd6ea',
  cone: '#ffd65e',
  enemy: '#f0853c',
  player: '#5aa9f5',
  safe: '#8cce5c',
  fault: '#ff5a6a',
  plain: '#9492b4',
} as const;

export function colourOf({ kind, fault }: Pick<Item, 'kind' | 'fault'>): string {
  if (fault) return COLOURS.fault;
  if (!kind || kind.name === 'door' || kind.name === 'obstacle') return COLOURS.plain;
  return kind.name === 'player' ? COLOURS.player : kind.name === 'exit' ? COLOURS.safe : COLOURS.enemy;
}
