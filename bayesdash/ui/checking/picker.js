// A student's text in which a number can be clicked, or any part selected. It is never markup.
export default function ({data, parentElement, setTriggerValue}) {
  const [text, button] = parentElement.querySelectorAll(".output, button");
  text.replaceChildren(...data.pieces.map(([content, kind]) => {
    if (!kind) return content;
    const piece = document.createElement(kind === "found" ? "mark" : "a");
    piece.textContent = content;
    if (kind === "number") {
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
  button.onclick = () => {
    const isInText = text.contains(getSelection().anchorNode), selected = String(getSelection());
    if (isInText && selected.trim()) setTriggerValue("picked", selected);
  };
}
