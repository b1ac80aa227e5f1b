// Fails when a bundle of the built package is over its limit, or holds a module that the game doesn't use.
// With --files it also lists what each is made of.
import { BUNDLES, measure } from './bundle-sizes.ts';

for (const bundle of BUNDLES) {
  const { size, files } = await measure(bundle);
  const unwanted = [...files.keys()].filter((file) => bundle.without?.test(file));
  console.log(`{ ${bundle.names} }: ${size.toFixed(1)} kB gzipped, of at most ${bundle.limit}`);
  if (process.argv.includes('--files'))
    console.log(
      [...files]
        .sort((a, b) => b[1] - a[1])
        .map((file) => file.join(' '))
        .join(', '),
    );
  if (size > bundle.limit) console.error('  That is over the limit.');
  if (unwanted.length > 0) console.error(`  It must not hold ${unwanted.join(', ')}.`);
  if (size > bundle.limit || unwanted.length > 0) process.exitCode = 1;
}
