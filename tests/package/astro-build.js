// `astro build` without its command line, which ends the process after an error.
import { build } from 'astro';

Object.assign(process.env, { ASTRO_TELEMETRY_DISABLED: '1', ASTRO_DISABLE_UPDATE_CHECK: 'true' });
await build({ root: process.cwd(), logLevel: 'silent' }).catch(({ message, hint }) => {
  console.error(message, hint ?? '');
  process.exitCode = 1;
});
