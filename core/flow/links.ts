import { groupBy } from "../util/collections";
import { memo } from "../util/memo";
import type { Consumer, Flow, Link, Provider } from "./types";

const linksAmong = memo((consumers: Consumer[]) => ([] as Link[]).concat(...consumers.map(({ links }) => links)));

export const linksOf = (flow: Flow): Link[] => linksAmong(flow.consumers);

const linksByProvider = memo((consumers: Consumer[]) => groupBy(linksAmong(consumers), ({ provider }) => provider));

export const linksFrom = (flow: Flow, provider: Provider): Link[] =>
  linksByProvider(flow.consumers).get(provider) ?? [];

export const isWhole = ({ missing, stale }: Link) => missing.length + stale.length === 0;

export const gapKeys = ({ provider, consumer, missing, stale }: Link) =>
  [...missing, ...stale].map(({ key }) => `${provider.cluster}>${consumer} ${key}`);
