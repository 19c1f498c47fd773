// Draws the finish screen as a picture to send. It holds names and figures, and no link.

import { element } from "./page.js";

const WIDTH = 1080;
const MIDDLE = WIDTH / 2;
const MARGIN = 70;
const ROW = 92;
const [FELT, RAY, GOLD, WHITE, PALE] = ["#14503c", "#1a5c46", "#f2c75c", "#fffdf8", "#c4ddd0"];
const SERIF = 'ui-serif, Charter, "Noto Serif", serif';
const SANS = "system-ui, sans-serif";
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const AS_TEXT = "\uFE0E"; // or a phone draws the suit as an emoji

function write(pen, text, x, y, { font, colour, align = "center", room = WIDTH - 2 * MARGIN }) {
  Object.assign(pen, { font, fillStyle: colour, textAlign: align });
  pen.fillText(text, x, y, room); // what is too long is squeezed, and never cut
}

function linesOf(pen, text, font) {
  pen.font = font;
  const lines = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= WIDTH - 2 * MARGIN) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function drawFelt(pen, height) {
  pen.fillStyle = FELT;
  pen.fillRect(0, 0, WIDTH, height);
  pen.fillStyle = RAY;
  const rays = 16;
  for (let ray = 0; ray < rays; ray++) {
    const angle = (2 * Math.PI * ray) / rays;
    pen.beginPath();
    pen.moveTo(MIDDLE, 330);
    pen.arc(MIDDLE, 330, 2 * height, angle, angle + Math.PI / rays);
    pen.fill();
  }
}

// `place` is 0 in the middle of the fan, and negative to its left.
function drawCard(pen, card, place) {
  const { color: colour, backgroundColor } = getComputedStyle(card);
  const suit = SUITS[card.className.split("card--")[1]] ?? "★";
  pen.save();
  pen.translate(MIDDLE + place * 215, 310 + Math.abs(place) * 28);
  pen.rotate(place * 0.22);
  Object.assign(pen, { fillStyle: backgroundColor, shadowColor: "#0006", shadowBlur: 24 });
  pen.beginPath();
  pen.roundRect(-112, -152, 224, 304, 26);
  pen.fill();
  pen.shadowBlur = 0;
  write(pen, card.textContent, 0, -22, { font: `700 108px ${SERIF}`, colour });
  write(pen, suit + AS_TEXT, 0, 96, { font: `112px ${SANS}`, colour });
  pen.restore();
}

export function drawResult(finish) {
  const canvas = element("canvas", { width: WIDTH });
  const pen = canvas.getContext("2d");
  const textOf = (selector, within = finish) => within.querySelector(selector).textContent.trim();
  const [headlineFont, storyFont] = [`700 96px ${SERIF}`, `46px ${SANS}`];
  const headline = linesOf(pen, textOf("h2"), headlineFont);
  const story = linesOf(pen, textOf(".finish__story"), storyFont);
  const sides = [...finish.querySelectorAll(".finish__totals li")];
  canvas.height = 700 + 112 * headline.length + ROW * sides.length + 62 * story.length;

  drawFelt(pen, canvas.height);
  write(pen, finish.dataset.title, MIDDLE, 96, { font: `44px ${SANS}`, colour: PALE });
  const cards = [...finish.querySelectorAll(".card")].map((card, n, all) => [card, n - (all.length - 1) / 2]);
  cards.sort(([, one], [, other]) => Math.abs(other) - Math.abs(one)); // the middle one lies on top
  for (const [card, place] of cards) drawCard(pen, card, place);

  let y = 520;
  for (const line of headline) write(pen, line, MIDDLE, (y += 112), { font: headlineFont, colour: GOLD });
  y += 16;
  for (const side of sides) {
    const colour = side === sides[0] ? WHITE : PALE;
    const name = textOf(".finish__name", side);
    y += ROW;
    write(pen, name, 190, y, { font: `600 54px ${SANS}`, colour, align: "left", room: 520 });
    write(pen, textOf(".totals__total", side), WIDTH - 190, y, { font: `700 76px ${SERIF}`, colour, align: "right" });
  }
  y += 30;
  for (const line of story) write(pen, line, MIDDLE, (y += 62), { font: storyFont, colour: WHITE });
  write(pen, "Kasino Referee", MIDDLE, canvas.height - 44, { font: `700 36px ${SERIF}`, colour: PALE });

  // Not toBlob, which answers too late for Safari to count the tap.
  const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (letter) => letter.charCodeAt(0));
  return new File([bytes], "result.png", { type: "image/png" });
}
