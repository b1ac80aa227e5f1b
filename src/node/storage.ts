export { readReplay, readSave, writeSave } from './save-files.ts';
export { writeFileAtomically } from './write-file.ts';
