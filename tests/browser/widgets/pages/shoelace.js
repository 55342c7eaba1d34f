import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/details/details.js";
import "@shoelace-style/shoelace/dist/components/dialog/dialog.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";

$("#app").innerHTML = `<form>
  <sl-input name="nom" label="Nom" value="ancien"></sl-input>
  <sl-select name="pain" label="Pain"><sl-option value="seigle">Seigle</sl-option><sl-option value="mie">Pain de mie</sl-option></sl-select>
  <sl-checkbox name="tranche">Tranché</sl-checkbox>
  <sl-radio-group name="jour" label="Jour"><sl-radio value="lun">Lundi</sl-radio><sl-radio value="mar">Mardi</sl-radio></sl-radio-group>
  <sl-details summary="Options"><sl-switch name="rappel">Rappel</sl-switch></sl-details>
  <sl-button id="ask">Vérifier</sl-button></form>
  <sl-dialog label="Réserver ce pain ?">À retirer avant midi.<sl-button slot="footer" id="yes">Oui</sl-button></sl-dialog>`;
$("#ask").onclick = () => $("sl-dialog").show();
$("#yes").onclick = () => say([...new FormData($("form")).values()].sort().join());
