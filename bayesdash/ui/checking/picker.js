// A student's text in which a number or a name can be clicked, or any part selected. It is never markup.
export default function ({data, parentElement, setTriggerValue}) {
  const [text, button] = parentElement.querySelectorAll(".output, button");
  text.replaceChildren(...data.pieces.map(([content, kind]) => {
    if (!kind) return content;
    const piece = document.createElement(kind === "found" ? "mark" : "a");
    piece.textContent = content;
    if (kind === "choice") {
      Object.assign(piece, {tabIndex: 0, role: "button"});
      piece.onclick = () => getSelection().isCollapsed && setTriggerValue("picked", content);
      piece.onkeydown = ({key}) => key === "Enter" && setTriggerValue("picked", content);
    }
    return piece;
  }));
  const found = text.querySelector("mark");
  text.scrollTop = found ? found.offsetTop - text.clientHeight / 2 : 0;
  button.textContent = data.label;
  button.onpointerdown = event => event.preventDefault();  // which would clear the selection
  const selected = () => text.contains(getSelection().anchorNode) ? String(getSelection()) : "";
  const offer = () => { button.disabled = !selected().trim(); };
  button.onclick = () => setTriggerValue("picked", selected());
  offer();
  document.addEventListener("selectionchange", offer);
  return () => document.removeEventListener("selectionchange", offer);
}
