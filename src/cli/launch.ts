import { packageFile } from '../site/package-files.ts';
import { requireCompiled } from './code-cache.ts';

const args = process.argv.slice(2);
const [command = ''] = args;
// Each command runs other functions, and its help runs hardly any.
const isWork = /^[a-z]+$/.test(command) && !args.some((arg) => /^(?:-h|--help|help)$/.test(arg));
const cacheFile = isWork ? packageFile(`node_modules/.cache/perfhub-code/${command}`) : null;

(requireCompiled(packageFile('lib/command.cjs'), cacheFile) as typeof import('./main.ts')).main(args);
