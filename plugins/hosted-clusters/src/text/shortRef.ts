/** An entity ref as people say it: `team-a` for `group:default/team-a`. */
export function shortRef(ref: string): string {
  return ref.replace(/^(group|user):(default\/)?/i, '');
}
