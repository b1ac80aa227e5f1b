/** Compiles the kernels if their source has changed, so that a bare `vitest` never tests stale ones. */
export default async function setup() {
  await import('../../scripts/build-kernels.ts');
}
