# yaml-language-server: $schema=../.schemas/hub.json
title: Performance hub
description: What we measured, and what follows from it.
disclaimer: The figures of the server and its requests are invented. See the [method](/method/).
repository: https://example.com/acme/perf
editUrl: https://example.com/acme/perf/edit/trunk/
site: https://example.com/
lang: en-GB
logo: logo.svg
accent: "#0b6bcb"
css: [brand.css]
links: [{ label: Method, href: /method/ }]
topics: [Server, Latency]
hostPaths: [/docs/]
