// Built-ins are taken now, before the page can replace them.
import { Message } from "../channel";

const dispatch = performance.dispatchEvent.bind(performance);
const Custom = CustomEvent;

export const on = performance.addEventListener.bind(performance) as (type: string, run: (event: Event) => void) => void;
export const tell = (type: string, detail?: string): boolean => dispatch(new Custom(type, { detail }));
export const answer = (text: string): boolean => tell(Message.answer, text);
