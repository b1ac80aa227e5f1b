import { defineConfig } from 'vite';

export default defineConfig({ publicDir: '../../../scenes/assets', build: { chunkSizeWarningLimit: 1000 } });
