// What Enter does. It goes by the one line, since a slip further up misleads the parser.

const STRINGS_AND_COMMENT = /(["'])(?:\\.|(?!\1).)*\1|#.*/g;

/**
 * A new line starts where the one above does, or further in after a colon.
 * A statement that runs over several lines is left to the parser.
 * @param {any} context CodeMirror's IndentContext
 * @param {number} at
 */
export function indentByLineAbove(context, at) {
  if (context.simulatedBreak !== at) return undefined;
  const { text, from } = context.state.doc.lineAt(at);
  const code = text.slice(0, at - from).replace(STRINGS_AND_COMMENT, "").trimEnd();
  if (code.split(/[([{]/).length !== code.split(/[)\]}]/).length) return undefined;
  return context.countColumn(text, text.search(/\S|$/)) + (code.endsWith(":") ? context.unit : 0);
}

/**
 * Someone who sees the bracket that the editor has closed takes the line for finished, so Enter
 * leaves it there. After a comma, or at the start of a list, more is to come.
 * @param {any} view
 */
export function passClosingBrackets(view) {
  const { empty, head } = view.state.selection.main;
  const { text, from, to } = view.state.doc.lineAt(head);
  const [before, rest] = [text.slice(0, head - from), text.slice(head - from)];
  const isInString = /^["']/.test(rest);
  const goesOn = !before.trim() || (!isInString && /[,[{]\s*$/.test(before));
  if (empty && !goesOn && /^["']?[)\]}]*:?$/.test(rest)) view.dispatch({ selection: { anchor: to } });
  return false; // the usual Enter follows
}
