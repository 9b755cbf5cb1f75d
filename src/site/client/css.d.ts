// A style sheet imported `with { type: 'text' }`, so that it arrives with the script that needs it.
declare module '*.css' {
  const text: string;
  export default text;
}
