import type { VNode } from 'preact';
import type { Document } from '../../document/document.ts';
import { accentOf } from '../../evaluation/accent.ts';
import { feedFile, NOT_FOUND_ROUTE } from '../../model/routes.ts';
import { type SiteContext, usePage } from '../context.ts';
import { FAVICON, SITEMAP } from '../root-files.ts';
import { Html } from './elements.tsx';

// Runs before the first paint: neither the theme nor the controls that need a script may appear late.
const BEFORE_PAINT =
  '{let d=document.documentElement.dataset;d.js="";try{let t=localStorage["perfhub-theme"];if(t)d.theme=t}catch{}}';

function iconHref(site: SiteContext): string {
  const { files, config } = site.hub;
  const own = [FAVICON, 'favicon.ico', 'favicon.png'].find((name) => files.has(`public/${name}`));
  return site.href(own ?? config.logo ?? FAVICON);
}

export function Head({ route, document, styles }: { route: string; document: Document; styles: string[] }): VNode {
  const site = usePage();
  const { href, assets, options } = site;
  const { title, css, logo } = site.hub.config;
  const accent = accentOf(site.hub.config);
  const description = document.description ?? site.hub.config.description;
  const origin = route === NOT_FOUND_ROUTE ? null : options.origin;
  const structuredData = document.structuredData?.((to) => (options.origin ?? '') + href(to));
  // Previews take no SVG.
  const image = origin && logo && /\.(?:png|jpe?g|webp)$/i.test(logo) ? origin + site.href(logo) : null;
  return (
    <>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>{document.title === title ? title : `${document.title} | ${title}`}</title>
      {description && <meta name="description" content={description} />}
      {route === NOT_FOUND_ROUTE && <meta name="robots" content="noindex" />}
      <meta name="generator" content="perfhub" />
      <meta name="perfhub-base" content={href('')} />
      <meta property="og:type" content={route === '' ? 'website' : 'article'} />
      <meta property="og:site_name" content={title} />
      <meta property="og:title" content={document.title} />
      {description && <meta property="og:description" content={description} />}
      {origin && <meta property="og:url" content={origin + href(route)} />}
      {image && <meta property="og:image" content={image} />}
      <meta name="twitter:card" content="summary" />
      {origin && <link rel="canonical" href={origin + href(route)} />}
      {origin && <link rel="sitemap" href={href(SITEMAP)} />}
      {route === site.navigation.changes && (
        <link rel="alternate" type="application/atom+xml" title="Changes" href={href(feedFile(site.hub))} />
      )}
      <link rel="icon" href={iconHref(site)} />
      <script>
        <Html html={BEFORE_PAINT} />
      </script>
      {styles.map((file) => (
        <link rel="stylesheet" href={href(file)} />
      ))}
      {accent && <style>{`:root{--ph-brand:${accent}}`}</style>}
      {css.map((file) => (
        <link rel="stylesheet" href={site.href(file)} />
      ))}
      <script type="module" src={href(assets.script)} />
      {structuredData && (
        <script type="application/ld+json">
          <Html html={JSON.stringify(structuredData).replaceAll('<', '\\u003c')} />
        </script>
      )}
    </>
  );
}
