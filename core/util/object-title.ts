/** `Kind namespace/name`, or `Kind name` for an object that has no namespace. */
export const objectTitle = ({ kind, namespace, name }: { kind: string; namespace?: string; name: string }) =>
  `${kind} ${namespace ? `${namespace}/` : ""}${name}`;
