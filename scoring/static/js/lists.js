// On a phone, the column that holds the names may lie beyond the edge of the grid.

const scroller = document.querySelector(".reading .scroller");
const [ticks, names] = [scroller.querySelector("th"), scroller.querySelector(".cells__used")];
if (names && names.offsetLeft + names.offsetWidth > scroller.clientWidth) {
  scroller.scrollLeft = names.offsetLeft - ticks.offsetWidth;
}
