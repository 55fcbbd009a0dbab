import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  manifestSchema,
  parseKubernetesYaml,
} from 'backstage-plugin-hosted-clusters-common/internal';

/** The objects in a parsed document, with lists opened. `where` names it in a refusal. */
export function toObjects(document: unknown, where: string): JsonObject[] {
  const { apiVersion, kind, metadata, items } = Object(document);
  // A repository's catalog-info.yaml often lies beside its manifests.
  if (document === null || /^(\w+\.)?backstage\.io\//.test(apiVersion)) {
    return [];
  }
  const list = Array.isArray(document) ? document : /List$/.test(kind) && items;
  if (Array.isArray(list)) {
    // The items of a ConfigMapList, as the API gives them, name no kind.
    const [, itemKind] = /^(.+)List$/.exec(kind) ?? [];
    return list.flatMap(item =>
      toObjects(
        itemKind ? { apiVersion, kind: itemKind, ...item } : item,
        where,
      ),
    );
  }
  if (/(^|\/)kustomization\.ya?ml$/i.test(where)) {
    throw new InputError(
      `${where} needs Kustomize, which this action does not run. Give the manifests that it builds.`,
    );
  }
  if ([apiVersion, kind, metadata?.name].some(one => typeof one !== 'string')) {
    throw new InputError(
      `${where} holds something that is no Kubernetes object. Each needs apiVersion, kind and metadata.name.`,
    );
  }
  const [issue] = manifestSchema.safeParse(document).error?.issues ?? [];
  if (issue) {
    throw new InputError(
      `${where} has a wrong ${issue.path.join('.')}. ${issue.message}`,
    );
  }
  return [document as JsonObject];
}

/** The parser's own messages quote the text, which may be a Secret's, so only the place is given. */
export function parseManifests(text: string, where: string): JsonObject[] {
  return parseKubernetesYaml(text).flatMap(document => {
    const [error] = document.errors;
    if (error) {
      const line = error.linePos?.[0].line;
      // kubectl lets these two pass.
      const advice = ['BAD_INDENT', 'MISSING_CHAR'].includes(error.code)
        ? ' If a list in brackets or a quoted text goes on over several lines, indent them further than its key.'
        : '';
      throw new InputError(
        `${where} is not valid YAML at line ${line} (${error.code}).${advice}`,
      );
    }
    let value: unknown;
    try {
      value = document.toJS();
    } catch {
      throw new InputError(
        `${where} has a YAML alias with no anchor, or too many aliases. Quote a value that begins with *.`,
      );
    }
    return toObjects(value, where);
  });
}
