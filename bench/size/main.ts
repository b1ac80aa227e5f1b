import { BUNDLES, measure } from '../../scripts/bundle-sizes.ts';
import { printTarget } from '../report.ts';

console.log('\nsize: what a game ships, minified and gzipped');
for (const bundle of BUNDLES)
  printTarget(`kB for { ${bundle.names} }`, (await measure(bundle)).size, { atMost: bundle.limit });
