import { writeFileSync } from 'node:fs';
import { kindsSchema } from './kinds-schema.ts';

writeFileSync('dist/kinds.schema.json', `${JSON.stringify(kindsSchema())}\n`);
