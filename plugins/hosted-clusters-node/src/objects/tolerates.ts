interface Taint {
  key?: string;
  value?: string;
  effect?: string;
}

/** Whether a taint lets a pod with these tolerations onto its node. */
export function tolerates(
  tolerations: readonly (Taint & { operator?: string })[] | undefined,
  taint: Taint,
): boolean {
  return (
    taint.effect === 'PreferNoSchedule' ||
    (tolerations ?? []).some(
      ({ key, operator, value = '', effect }) =>
        (!key || key === taint.key) &&
        (!effect || effect === taint.effect) &&
        (operator === 'Exists' || value === (taint.value ?? '')),
    )
  );
}
