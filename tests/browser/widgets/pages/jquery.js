import jQuery from "jquery";
import "jquery-ui/dist/themes/base/jquery-ui.css";

window.jQuery = jQuery;
await import("jquery-ui/dist/jquery-ui.js");

$("#app").innerHTML = `<p><label>Tags:</label><input id="tags"></p><p>Date: <input id="date" readonly></p>
  <div><div id="slider" style="width:200px"></div><span id="shown">0</span></div>
  <ul id="menu" style="width:120px"><li><div>Music</div><ul><li><div>Jazz</div></li></ul></li><li><div>Films</div></li></ul>
  <div id="tabs"><ul><li><a href="#one">One</a></li><li><a href="#two">Two</a></li></ul><p id="one">First</p><p id="two">A <span class="word">word</span></p></div>
  <div id="folds"><h3>Intro</h3><div>Text</div><h3>End</h3><div><button id="ask">Ask</button></div></div>
  <ul id="sort"><li>Ana</li><li>Bo</li><li>Cy</li></ul><div id="dialog" title="Notice">All done.</div>`;
jQuery("#tags").autocomplete({ source: ["Iceland", "India"] });
jQuery("#date").datepicker({ defaultDate: "03/01/2027" });
jQuery("#slider").slider({ max: 50, slide: (_, { value }) => jQuery("#shown").text(value) });
jQuery("#menu").menu({ select: (_, { item }) => say(item.text()) });
jQuery("#tabs").tabs();
jQuery("#folds").accordion();
jQuery("#sort").sortable({ update: () => say(jQuery("#sort").text()) });
jQuery("#dialog").dialog({ autoOpen: false, modal: true, close: () => say("closed") });
jQuery("#ask").on("click", () => jQuery("#dialog").dialog("open"));
jQuery(document).on("click", ".word", () => say("word"));
