import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// This module runs from src/site/ in tests and from lib/ in the package, so its depth is not fixed.
function packageRoot(folder: string): string {
  const isRoot = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return isRoot ? folder : packageRoot(dirname(folder));
}

const root = packageRoot(dirname(fileURLToPath(import.meta.url)));

/** The absolute path of one of perfhub's own files or folders, such as `lib/assets`. */
export const packageFile = (path: string): string => join(root, path);
