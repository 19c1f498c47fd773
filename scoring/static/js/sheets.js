// On a phone, the first column that is read may lie beyond the edge of the grid.

const frame = document.querySelector(".cells-frame");
const used = frame?.querySelector(".cells__used");
if (used && used.offsetLeft + used.offsetWidth > frame.clientWidth) {
  frame.scrollLeft = used.offsetLeft - frame.querySelector("th").offsetWidth;
}
