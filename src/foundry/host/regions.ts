/** The behaviours of a region, of which the core types know only Foundry's own. */
export interface Behavior {
  readonly type: string;
  readonly disabled: boolean;
  readonly system: {
    readonly difficulties?: { readonly walk?: number | null };
    readonly ignoredDispositions?: Iterable<number>;
    readonly types?: Iterable<string>;
    readonly magical?: boolean;
  };
}

export function behaviorsOf(region: RegionDocument.Implementation): Behavior[] {
  return [...(region.behaviors as Iterable<unknown> as Iterable<Behavior>)].filter(({ disabled }) => !disabled);
}
