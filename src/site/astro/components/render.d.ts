/** How `component.astro` reaches the integration: Vite loads it apart from Astro's settings, in the same process. */
declare var perfhubRender:
  | ((name: import('./call.ts').Call['name'], caller: import('astro').AstroGlobal) => Promise<string>)
  | undefined;
