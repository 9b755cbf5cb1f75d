import type { Claim, Evaluation, Scenario } from '../analysis/evaluation.ts';
import type { Dataset } from '../model/dataset.ts';
import type { Hub } from '../model/hub.ts';
import type { Use } from '../model/page.ts';
import type { Navigation } from './navigation.ts';
import type { Content } from './nodes.ts';

/** What all of a hub's documents are assembled from. */
export interface DocumentContext {
  evaluation: Evaluation;
  hub: Hub;
  navigation: Navigation;
  /** The scenarios that have a page, by dataset and key value. */
  scenarios: Map<Dataset, Map<string, Scenario>>;
  /** The claims that rest on each dataset, by its name. */
  claimsByData: Map<string, Claim[]>;
  /** The nodes of a component that has been evaluated. */
  nodesOf(use: Use): Content;
}
