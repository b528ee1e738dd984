/** Whole paragraphs are given as markdown, while the text of a span is literal. */
export function asMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, "\\$&");
}
