import type { VNode } from 'preact';
import { type SiteContext, usePage } from '../context.ts';
import { FAVICON, SITEMAP } from '../root-files.ts';
import type { View } from '../view.ts';
import { Html } from './elements.tsx';

export const NOT_FOUND_ROUTE = '404.html';

// Runs before the first paint: neither the theme nor the controls that need a script may appear late.
const BEFORE_PAINT =
  '{let d=document.documentElement.dataset;d.js="";try{let t=localStorage["perfhub-theme"];if(t)d.theme=t}catch{}}';

function iconHref(site: SiteContext): string {
  const { files, config } = site.hub;
  const own = [FAVICON, 'favicon.ico', 'favicon.png'].find((name) => files.has(`public/${name}`));
  return site.href(own ?? config.logo ?? FAVICON);
}

export function Head({ route, view }: { route: string; view: View }): VNode {
  const site = usePage();
  const { href, assets, options } = site;
  const { title, accent, css, logo } = site.hub.config;
  const description = view.description ?? site.hub.config.description;
  const origin = route === NOT_FOUND_ROUTE ? null : options.origin;
  // Previews take no SVG.
  const image = origin && logo && /\.(?:png|jpe?g|webp)$/i.test(logo) ? origin + site.href(logo) : null;
  return (
    <>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{view.title === title ? title : `${view.title} | ${title}`}</title>
      {description && <meta name="description" content={description} />}
      {route === NOT_FOUND_ROUTE && <meta name="robots" content="noindex" />}
      <meta name="generator" content="perfhub" />
      <meta name="perfhub-base" content={href('')} />
      <meta property="og:type" content={route === '' ? 'website' : 'article'} />
      <meta property="og:site_name" content={title} />
      <meta property="og:title" content={view.title} />
      {description && <meta property="og:description" content={description} />}
      {origin && <meta property="og:url" content={origin + href(route)} />}
      {image && <meta property="og:image" content={image} />}
      <meta name="twitter:card" content="summary" />
      {origin && <link rel="canonical" href={origin + href(route)} />}
      {origin && <link rel="sitemap" href={href(SITEMAP)} />}
      <link rel="icon" href={iconHref(site)} />
      <script>
        <Html html={BEFORE_PAINT} />
      </script>
      <link rel="stylesheet" href={href(assets.styles)} />
      {accent && <style>{`:root{--ph-brand:${accent}}`}</style>}
      {css.map((file) => (
        <link rel="stylesheet" href={site.href(file)} />
      ))}
      <script type="module" src={href(assets.script)} />
      {view.structuredData && (
        <script type="application/ld+json">
          <Html html={JSON.stringify(view.structuredData).replaceAll('<', '\\u003c')} />
        </script>
      )}
    </>
  );
}
