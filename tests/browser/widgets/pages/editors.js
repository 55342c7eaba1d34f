import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import Quill from "quill";
import "quill/dist/quill.snow.css";
import Sortable from "sortablejs";

$("#app").innerHTML = `<label>Arrival <input id="day"></label> <label>Departure <input id="typed"></label>
  <div id="note" style="height:120px"><p>First draft</p><p>and more</p></div>
  <ul id="order"><li>Pack</li><li>Travel</li><li>Unpack</li></ul><button id="save">Save</button>`;
flatpickr("#day", { defaultDate: "2027-03-01" });
const typed = flatpickr("#typed", { allowInput: true });
const quill = new Quill("#note", { theme: "snow", placeholder: "Write a note" });
Sortable.create($("#order"), { animation: 150 });
$("#save").onclick = () =>
  say(
    [
      $("#day").value,
      typed.selectedDates[0]?.getDate(),
      quill.getText().trim(),
      ...$$("#order li").map((item) => item.textContent),
    ].join(),
  );
