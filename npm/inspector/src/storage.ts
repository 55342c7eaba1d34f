/** A browser may refuse its storage, as to an exported file. What would be stored then lasts as long as the page. */
export function withStorage<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
