export {
  describeSave,
  type LoadOptions,
  type LoadReport,
  loadWorld,
  type SaveDescription,
  type SaveOptions,
  saveWorld,
} from './save/save.ts';
