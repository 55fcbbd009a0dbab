import type { Item } from './HubSurvey';

export const IS_DEFAULT = 'storageclass.kubernetes.io/is-default-class';

export const isDefaultClass = ({ metadata }: Item): boolean =>
  metadata.annotations?.[IS_DEFAULT] === 'true';
