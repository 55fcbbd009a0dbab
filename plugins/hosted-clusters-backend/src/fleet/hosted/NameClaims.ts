import { createHash } from 'node:crypto';

/** A HostedCluster that the portal made, and that so asks for its name as id. */
export interface Claimant {
  /** Sorts the older cluster first, in the same way on every replica. */
  readonly seniority: string;
  /** Called when it gains or loses the name through another's coming or going. */
  onClaimChanged(): void;
}

/** The id of a cluster that cannot have its name. No portal name has a dot, so the two kinds never meet. */
export function hashedId(hub: string, namespace: string, name: string): string {
  const hash = createHash('sha256').update(`${hub}/${namespace}/${name}`);
  return `${name.slice(0, 50)}.${hash.digest('hex').slice(0, 10)}`;
}

/** Settles who has a name as id: a hub or an attached cluster, or else the oldest HostedCluster that asks. */
export class NameClaims {
  private readonly claims = new Map<string, Claimant[]>();

  constructor(private readonly reserved: ReadonlySet<string>) {}

  /** True when the claimant has the name. Claiming again changes nothing. */
  claim(name: string, claimant: Claimant): boolean {
    if (this.reserved.has(name) || name.includes('.')) {
      return false;
    }
    const others = this.claims.get(name) ?? [];
    if (others.includes(claimant)) {
      return others[0] === claimant;
    }
    const all = [...others, claimant].sort((a, b) =>
      a.seniority < b.seniority ? -1 : 1,
    );
    this.claims.set(name, all);
    if (all[0] === claimant) {
      others[0]?.onClaimChanged();
    }
    return all[0] === claimant;
  }

  release(name: string, claimant: Claimant): void {
    const all = this.claims.get(name) ?? [];
    const others = all.filter(other => other !== claimant);
    if (others.length > 0) {
      this.claims.set(name, others);
    } else {
      this.claims.delete(name);
    }
    if (all[0] === claimant) {
      others[0]?.onClaimChanged();
    }
  }
}
