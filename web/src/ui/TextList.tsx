/** A bulleted list of plain strings, or nothing if there are none. */
export function TextList({ items }: { items: readonly string[] }) {
  if (items.length === 0) return null;
  return (
    <ul className="text-list">
      {items.map((item, index) => (
        <li key={index}>{item}</li>
      ))}
    </ul>
  );
}
