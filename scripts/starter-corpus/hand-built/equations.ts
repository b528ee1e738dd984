function term(text: string): string {
  return `<m:r><w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr><m:t>${text}</m:t></m:r>`;
}

export function fraction(lead: string, numerator: string, denominator: string): string {
  return `<m:oMath>${term(lead)}<m:f><m:num>${term(numerator)}</m:num><m:den>${term(denominator)}</m:den></m:f></m:oMath>`;
}

export function power(lead: string, base: string, exponent: string): string {
  return `<m:oMath>${term(lead)}<m:sSup><m:e>${term(base)}</m:e><m:sup>${term(exponent)}</m:sup></m:sSup></m:oMath>`;
}

export function display(equation: string): string {
  return `<m:oMathPara>${equation}</m:oMathPara>`;
}
