import { useLayoutEffect, useState } from "preact/hooks";
import type { Store } from "./backend.js";

export function useStore<Value extends object>(store: Store<Value>): Value {
  const [value, setValue] = useState(store.value);
  useLayoutEffect(() => {
    setValue(store.value);
    return store.subscribe(() => setValue(store.value));
  }, [store]);
  return value;
}
