import type { Module } from '../../core/world/index.ts';
import { defineModule } from '../../core/world/index.ts';
import { PathSearch } from './path-search.ts';

/** Finds paths on tiles, for every module that needs them. */
export const pathModule: Module = defineModule({
  name: 'foecraft:path',
  install(builder) {
    const { services, level } = builder.world;
    services.createNavigator = () => new PathSearch(level, true);
  },
});
