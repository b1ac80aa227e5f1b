import type { Kind } from '../kind.ts';

export type MoverKinds = Record<never, object>;

export const moverKinds: readonly Kind[] = [];
