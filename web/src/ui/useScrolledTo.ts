import { useEffect, useRef } from "preact/hooks";

/** For a list that keeps its current item in view, without scrolling the page. */
export function useScrolledTo(current: unknown) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const item = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    if (item && list.current) list.current.scrollTop = item.offsetTop - list.current.clientHeight / 2;
  }, [current]);
  return list;
}
