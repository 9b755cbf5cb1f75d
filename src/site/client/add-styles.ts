/** Adds a feature's styles on first use. The layer makes them yield to a hub's own, as the main style sheet does. */
export function addStyles(css: string): void {
  document.head.append(Object.assign(document.createElement('style'), { textContent: `@layer perfhub{${css}}` }));
}
