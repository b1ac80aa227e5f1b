import { defineConfig } from 'vite';

// Servers that share a cache delete each other's bundled dependencies, so each example has its own.
export default defineConfig({ cacheDir: '../../node_modules/.vite/kaplay' });
