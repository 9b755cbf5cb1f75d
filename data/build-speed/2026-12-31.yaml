date: 2026-12-31
host: Linux x64, 2 cores, 24 GiB
cpu: AMD EPYC
commit: 60d240b
tool: node 20.20.2, mkdocs 1.6.1, mkdocs-material 9.7.6, python 3.12.15, @astrojs/starlight 0.37.7, astro 5.18.2, chart.js 4.6.3, papaparse 5.7.2
recipe: "npm run bench: cold builds of generated studies, one at a time, in interleaved rounds"
notes: The load average was 1.2 at the start.
