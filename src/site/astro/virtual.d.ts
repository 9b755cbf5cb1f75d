declare module 'virtual:perfhub/code-pages' {
  type Parts = Omit<import('../site.ts').CodePageParts, 'mdx'>;

  export const pages: {
    file: string;
    params: Record<string, string | undefined>;
    load(): Promise<{ default: (props: { html: string[] }) => unknown; perfhubParts: Parts }>;
  }[];
}
