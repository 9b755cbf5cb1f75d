import { defineConfig } from 'astro/config';
import perfhub from 'perfhub';

export default defineConfig({ integrations: [perfhub()] });
