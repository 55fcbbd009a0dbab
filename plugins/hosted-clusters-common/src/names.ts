/** @public */
export const PLUGIN_ID = 'hosted-clusters';

/**
 * The entity annotation that holds a cluster's id.
 *
 * @public
 */
export const CLUSTER_ANNOTATION = 'hosted-clusters/cluster';

/**
 * The fleet's signal channel. An empty message says that something changed, and a listener reads again with its own
 * credentials. A heartbeat, `{ quietMs }`, says for how long nothing has.
 *
 * @public
 */
export const SIGNAL_CHANNEL = 'hosted-clusters';

/**
 * The event topic that says that the catalog feed changed. Its payload is empty.
 *
 * @public
 */
export const CATALOG_EVENT_TOPIC = 'hosted-clusters.catalog';
