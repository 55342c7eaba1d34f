// Runs in the page's own world before its scripts, for what an isolated world cannot see.
import { Message } from "../channel";
import { reportListeners } from "./listeners";
import { watchTimers } from "./timers";
import { watchWorkers } from "./workers";
import { reportWidgets } from "./widgets";

// An earlier run on this document may have left its hook.
if (performance.dispatchEvent(new Event(Message.begin, { cancelable: true }))) {
  watchTimers();
  watchWorkers();
  reportListeners();
  reportWidgets();
}
