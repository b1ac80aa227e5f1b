import { compileSource } from './compiled-source.ts';

/** Compiles the kernels and the source, so that a bare `vitest` never tests stale ones. */
export default async function setup() {
  await import('../../scripts/build-kernels.ts');
  await compileSource();
}
