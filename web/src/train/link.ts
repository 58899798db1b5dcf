/** A puzzle's id is its rule and its stones. */
export const linkTo = (id: string): string => `#train?${id.replace(" ", "=")}`;
