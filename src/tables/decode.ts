import { type Diagnostic, error } from '../base/diagnostics.ts';

export function decodeText(bytes: Uint8Array, _file: string): string {
  return new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n');
}

export function findMergeMarker(text: string, file: string): Diagnostic | null {
  const at = text.search(/^<{7} /m);
  if (at < 0) return null;
  const line = text.slice(0, at).split('\n').length;
  return error('merge-conflict', { file, line }, 'The file has an unresolved merge conflict.', 'Resolve it.');
}
