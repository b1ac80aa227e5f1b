/** Vite gives a picture that is imported this way as a data URL. */
declare module '*.png?inline' {
  const url: string;
  export default url;
}
