import { expect, it } from "vitest";
import { withoutMarkup } from "../../../src/dnd5e/read/grammar/markup.js";

it.each([
  ["H&ouml;hlenb&auml;r &times; 2, &frac12; speed &hellip;", "Höhlenbär × 2, ½ speed …"],
  ["&#x1F409; &#8217; &amp;Reference[prone] &Reference[prone]", "🐉 ’ &Reference[prone] &Reference[prone]"],
  ['<p title="a > b">One</p><ul><li>Two<li>Three</ul>', "One. Two. Three. "],
  ["one<br>two<!-- a > b --> <b>th</b>ree", "one two three"],
  ["<table><tr><td>1</td><td>Fire</td></tr></table>", "1 Fire . "],
  ["<style>p { color: red }</style>Bite", "Bite"],
  ["&lt;d0&gt; if 1 < 2", " d0  if 1   2"],
  ['<section class="secret">\n<p><strong>Foundry Note</strong></p><p>Click it.</p></section><p>Rule</p>', "Rule. "],
])("reads %j as %j", (html, text) => {
  expect(withoutMarkup(html)).toBe(text);
});
