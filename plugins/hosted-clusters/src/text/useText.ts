import { useTranslationRef } from '@backstage/core-plugin-api/alpha';
import { hostedClustersTranslationRef } from './translationRef';

export type Translate = ReturnType<
  typeof useTranslationRef<typeof hostedClustersTranslationRef.T>
>['t'];

export function useText(): Translate {
  return useTranslationRef(hostedClustersTranslationRef).t;
}
