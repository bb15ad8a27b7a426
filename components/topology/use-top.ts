import { useLayoutEffect, useRef, useState } from "react";

/** How far below the top of the page an element starts. Notices come and go above it. */
export function useTop() {
  const element = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(120);
  useLayoutEffect(() => {
    const measure = () => setTop(Math.ceil((element.current?.getBoundingClientRect().top ?? 0) + scrollY));
    const observer = new ResizeObserver(measure);
    observer.observe(document.body);
    measure();
    return () => observer.disconnect();
  }, []);
  return { element, top };
}
