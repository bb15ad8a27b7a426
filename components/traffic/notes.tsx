export const Notes = ({ notes }: { notes: string[] }) =>
  notes.map((note) => (
    <p key={note} className="text-xs text-muted wrap-anywhere">
      {note}
    </p>
  ));
