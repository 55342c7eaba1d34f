// A page may go on showing what an earlier run typed into it, so whoever keeps a page open keeps its secrets too.

/** The secrets that runs have brought to one page. */
export class PageSecrets {
  readonly #namesByValue = new Map<string, string>();

  /** Adds a run's own, and gives them all as the core's `earlierSecrets`. */
  with(secrets: Record<string, unknown> | undefined): [name: string, value: string][] {
    for (const [name, value] of Object.entries(secrets ?? {})) {
      if (value && typeof value === "string") this.#namesByValue.set(value, name);
    }
    return [...this.#namesByValue].map(([value, name]) => [name, value]);
  }
}
