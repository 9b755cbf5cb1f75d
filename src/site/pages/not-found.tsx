import { Link } from '../components/elements.tsx';
import { NOT_FOUND_ROUTE } from '../components/head.tsx';
import { INDEXES } from '../navigation.ts';
import type { PagePlan } from '../view.ts';

export const notFoundPage: PagePlan = {
  route: NOT_FOUND_ROUTE,
  page: null,
  view: () => ({
    title: 'Page not found',
    description: null,
    lead: 'Nothing is published at this address. The page may have been renamed.',
    trail: [],
    closing: (
      <p>
        Start again from <Link to={{ title: 'the findings', route: '' }} />, or look through{' '}
        <Link to={INDEXES.studies}>all studies</Link>.
      </p>
    ),
  }),
};
