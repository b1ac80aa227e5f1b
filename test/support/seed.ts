import fc from 'fast-check';

// Property tests draw the same cases on every run. Set FOECRAFT_SEED to explore others.
fc.configureGlobal({ seed: Number(process.env.FOECRAFT_SEED ?? 20261225) });
