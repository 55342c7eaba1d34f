// Runs in the page's own world before its scripts, for the two things that an isolated world cannot see.
import { Message } from "../channel";
import { reportListeners } from "./listeners";
import { watchTimers } from "./timers";

// An earlier run on this document may have left its hook.
if (performance.dispatchEvent(new Event(Message.begin, { cancelable: true }))) {
  watchTimers();
  reportListeners();
}
