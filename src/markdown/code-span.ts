// Tells code from text within one line, where no parse is wanted.

/** Whether `offset` lies between the backticks of a code span. */
export function isInCode(text: string, offset: number): boolean {
  const ticks = (part: string): number => part.match(/`+/g)?.length ?? 0;
  return text.includes("`", offset) && ticks(text.slice(0, offset)) % 2 === 1;
}
