import { Fragment } from "react";

/** Our messages mark code with backticks. All of it stays text. */
export function Prose({ text }: { text: string }) {
  return [...text.matchAll(/`([^`]+)`|[^`]+|`/g)].map(({ 0: whole, 1: code, index }) =>
    code ? (
      <code key={index} className="font-mono text-[0.92em]">
        {code}
      </code>
    ) : (
      <Fragment key={index}>{whole}</Fragment>
    ),
  );
}
