import type { Reader, Tool } from './tool.ts';

const loaded = new Map<Tool, Reader>();

/** Fetches the code that reads these tools' output. Reading itself is synchronous, so this comes first. */
export async function load(tools: readonly Tool[]): Promise<void> {
  await Promise.all(tools.map(async (tool) => loaded.set(tool, (await tool.load()).reader)));
}

export function readerOf(tool: Tool): Reader {
  const reader = loaded.get(tool);
  if (!reader) throw new Error(`The reader of ${tool.format} is not loaded: await loadReaders() on the file first.`);
  return reader;
}
