/** The one style sheet. A page's content security policy allows it by its hash, and no other style. */
export const style = `
:root { color-scheme: light dark;
  --page: #f7f6f3; --card: #fff; --sunk: #f1f0ec; --line: #dddad2; --ink: #1d1c1a; --soft: #5f5c55;
  --bad: #b3261e; --bad-ground: #fbe9e7; --good: #1b6b3a; --good-ground: #e3f3e8;
  --doubt: #7a5200; --doubt-ground: #fbf0d3; --link: #1a56b0; --mark: #ffe58a; --mark-edge: #b78600;
  --a0: #1a56b0; --a1: #a3256b; --a2: #0b6b62; --a3: #9a4300; --a4: #6439b8; --a5: #4a6100;
  --h1: #e4eefb; --h2: #bfd7f5; --h3: #8fb8ec; --h4: #2560b3; --on-h4: #fff;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace }
@media (prefers-color-scheme: dark) { :root {
  --page: #151617; --card: #1e2022; --sunk: #27292c; --line: #393c40; --ink: #e9e7e2; --soft: #aaa8a2;
  --bad: #ff9a90; --bad-ground: #41211f; --good: #82d6a0; --good-ground: #19321f;
  --doubt: #efc766; --doubt-ground: #3a3015; --link: #92bcff; --mark: #54430a; --mark-edge: #e0b43c;
  --a0: #a3c6ff; --a1: #ffadd6; --a2: #74dccf; --a3: #ffbd87; --a4: #cfb8ff; --a5: #c0d97a;
  --h1: #1e2c40; --h2: #233e63; --h3: #2b5590; --h4: #8fb8ec; --on-h4: #101820 } }
* { box-sizing: border-box }
body { margin: 0 auto; padding: 1.5rem clamp(.75rem, 3vw, 2rem) 4rem; max-width: 76rem; background: var(--page);
  color: var(--ink); font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Inter, sans-serif; overflow-wrap: anywhere }
h1, h2, h3, h4, p, ul, ol, dl, dd, pre, figure { margin: 0 }
h1 { font-size: clamp(1.4rem, 4vw, 2rem); line-height: 1.25; letter-spacing: -.02em }
h2 { font-size: 1.15rem; margin: 2.5rem 0 .75rem }
h3 { font-size: 1.1rem; line-height: 1.3 }
h4, figcaption b { font-size: .72rem; font-weight: 700; letter-spacing: .07em; text-transform: uppercase }
h4 { color: var(--soft); margin-bottom: .35rem }
a { color: var(--link); text-underline-offset: .15em }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
code, pre { font: .84rem/1.5 var(--mono) }
summary { cursor: pointer; color: var(--link) }
.soft { color: var(--soft); font-size: .87rem }
.hidden { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap }
.stack > * + * { margin-top: .9rem }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: clamp(.75rem, 2.5vw, 1.25rem) }
.card + .card, .cards + .card, .card + .cards { margin-top: 1rem }
.cards { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)) }
.cards > .card { margin: 0 }
.card ul { padding-left: 1.1rem }
.scroll { overflow-x: auto; position: relative }
.violated { --tone: var(--bad); --ground: var(--bad-ground) }
.held { --tone: var(--good); --ground: var(--good-ground) }
.inconclusive { --tone: var(--doubt); --ground: var(--doubt-ground) }
.unexercised { --tone: var(--soft); --ground: var(--sunk) }
header nav { display: flex; flex-wrap: wrap; gap: .1rem 1rem; font-size: .87rem; margin-bottom: 1rem }
header nav b { margin-right: auto }
h1 strong { color: var(--tone) }
.overview h2 { margin: 1.25rem 0 .5rem }
.tag { display: inline-block; padding: .1rem .55rem; border-radius: 6px; font-size: .8rem; font-weight: 600;
  color: var(--tone); background: var(--ground); white-space: nowrap }
.tags { display: flex; flex-wrap: wrap; gap: .35rem; padding: 0; list-style: none }
.tags .unexercised { outline: 1px dashed var(--line); outline-offset: -1px }
.index { list-style: none; padding: 0; background: var(--card); border: 1px solid var(--line); border-radius: 10px }
.index li { display: grid; grid-template-columns: 7.5rem 1fr auto; gap: .1rem .75rem; align-items: baseline; padding: .45rem .9rem }
.index li + li { border-top: 1px solid var(--line) }
.index .tag { justify-self: start }
.index a { color: inherit; text-decoration-color: var(--line) }
.overview details, .overview details ol { margin-top: .5rem }
.finding { scroll-margin-top: 1rem }
.finding:target { border-color: var(--link) }
.heading { display: flex; flex-wrap: wrap; gap: .25rem .6rem; align-items: baseline }
.heading + .soft { margin-top: .2rem }
.sentence { font-size: 1.03rem }
.timeline { list-style: none; padding: 0; display: grid; gap: .6rem 0; grid-template-columns: repeat(auto-fit, minmax(min(100%, 13rem), 1fr)) }
.timeline > li { position: relative; border-top: 2px solid var(--line); padding: .5rem 1rem 0 0; margin-top: .35rem; font-size: .87rem }
.timeline > li::before { content: ""; position: absolute; top: -6px; width: 10px; height: 10px; border-radius: 50%; background: var(--author) }
.timeline > :only-child p { display: inline; margin-left: .4em }
.timeline b, .key b { color: var(--author) }
.a0 { --author: var(--a0) } .a1 { --author: var(--a1) } .a2 { --author: var(--a2) }
.a3 { --author: var(--a3) } .a4 { --author: var(--a4) } .a5 { --author: var(--a5) }
.panels { display: grid; gap: .6rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 15rem), 1fr)) }
.panel { border: 1px solid var(--line); border-radius: 8px; overflow: hidden }
.panel figcaption { padding: .25rem .75rem; color: var(--tone); background: var(--ground); font-size: .8rem }
.sheet { padding: .6rem .75rem; font: 1rem/1.65 Charter, "Bitstream Charter", "Charis SIL", Cambria, Georgia, serif }
.sheet p { white-space: pre-wrap }
.sheet > * + *, .sheet p + p { margin-top: .4rem }
.sheet td, .sheet td:first-child { border: 1px solid var(--soft); padding: .15rem .4rem; font-size: .95rem; text-align: left; white-space: normal }
.sheet ins, .sheet del, .sheet .changed { color: var(--author); text-underline-offset: .2em }
.sheet .changed { text-decoration: underline dotted }
.pilcrow, .gap { color: var(--soft) }
.sheet :is(ins, del, .changed) :is(.pilcrow, .object) { color: inherit }
.object { font: .72rem var(--mono); color: var(--soft) }
mark { color: inherit; background: var(--mark); box-shadow: 0 2px 0 var(--mark-edge); border-radius: 2px; padding: .08em 0 }
mark :is(.pilcrow, .object) { color: inherit }
.key mark { color: var(--ink) }
.key { margin-top: .4rem; display: flex; flex-wrap: wrap; gap: 0 1rem }
.values { display: grid; grid-template-columns: auto 1fr; gap: .1rem .9rem; align-items: baseline }
.values dt { color: var(--soft); font-size: .87rem; white-space: nowrap }
.values code, .command, .output { white-space: pre-wrap }
.command, .output { background: var(--sunk); border-radius: 6px; padding: .5rem .75rem }
.command { user-select: all }
.xml { border: 1px solid var(--line); border-radius: 8px; margin-top: .6rem }
.xml p { padding: .25rem .75rem; background: var(--sunk) }
.xml pre { min-width: max-content; font-size: .78rem; color: var(--soft) }
.xml pre > * { display: block; padding: 0 .75rem; text-decoration: none }
.xml del { background: var(--bad-ground); color: var(--ink) }
.xml ins { background: var(--good-ground); color: var(--ink) }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
.counts { font-size: .9rem; overflow-wrap: normal }
.counts :is(th, td) { padding: .3rem 0 .3rem .9rem; text-align: right; vertical-align: baseline; border-top: 1px solid var(--line) }
.counts th:first-child { text-align: left; padding-left: 0; font-weight: 400; min-width: 8rem; overflow-wrap: anywhere }
.counts thead th { color: var(--soft); font-size: .8rem; font-weight: 400; border: 0 }
.heat { border-collapse: separate; border-spacing: 2px; width: auto; font-size: .8rem; overflow-wrap: normal }
.heat th { width: 5.4rem; min-width: 3.6rem; font-weight: 400; color: var(--soft); line-height: 1.2; vertical-align: bottom }
.heat tr > :first-child { white-space: nowrap; padding-right: .5rem; text-align: left; vertical-align: middle; position: sticky; left: 0; background: var(--card) }
.heat td, .swatch { text-align: center; border-radius: 4px; padding: .15rem 0 }
.swatch { display: inline-block; width: 2.4rem; padding: 0; color: var(--ink) }
.h1 { background: var(--h1) } .h2 { background: var(--h2) } .h3 { background: var(--h3) }
.h4 { background: var(--h4); color: var(--on-h4) }
.declined { background: var(--doubt-ground); color: var(--doubt) }
.undeclared { background: repeating-linear-gradient(135deg, var(--sunk) 0 4px, var(--card) 4px 7px); color: var(--soft) }
.never { box-shadow: inset 0 0 0 1px var(--line); color: var(--soft) }
footer { margin-top: 2rem }
@media (max-width: 44rem) {
  .index li { grid-template-columns: auto 1fr }
  .index li > :nth-child(2) { order: 3; grid-column: 1 / -1 }
  .index li > :last-child { text-align: right }
  .index code { display: none }
}
@media print { .finding { break-inside: avoid } header nav a { display: none } }
`;
