"""Leaving out the code in a report or a session, since a constant in it is no answer."""

import re

TYPED = re.compile(r"\s*(>>>?|\.\.\.|>|\+|octave:\d+>|In ?\[\d*\]:) ")
TRACEBACK = re.compile(r'\s+File "')
CODE = re.compile(
    r"""\s*(?: (?:def|import|function|return|elif|elseif|assert)\s | from\s\S+\simport\s
             | (?:end|endif|endfor|endfunction|else:?)\s*$ | (?:for|while)\s.*[:{]\s*$ )
      | .*(?: \b(?:print|printf|fprintf|sprintf|disp|cat|println|library|load|read\.csv)\(
            | \w\s?<-\s | \w\s?[-+*/]=\s | =\s*(?:np|pd|math)\.(?!float|int|str|True|False)
            | =[^;]*;\s*(?:[%#].*)?$ )""",
    re.X,
)
FENCED = re.compile(r"^```\{?(?:python|py|r|matlab|octave|java)\b[^`]*```", re.I | re.M)
ASSIGNMENT = re.compile(r"\s*[A-Za-z_][\w.]*\s?=\s?\S")


def without_code(text: str) -> str:
    """Each line of code becomes spaces, so that places in the text stay the same."""
    lines = FENCED.sub(lambda block: re.sub(".", " ", block[0]), text).split("\n")
    is_code = [bool(CODE.match(line[:300])) for line in lines]
    # `k = 2` is Octave's output too. It is code only if it touches some.
    for order in (range(1, len(lines)), range(len(lines) - 2, -1, -1)):
        for at in order:
            neighbour = at - order.step
            if is_code[neighbour] and not TYPED.match(lines[neighbour]):
                is_code[at] |= bool(ASSIGNMENT.match(lines[at]))
    for at, line in enumerate(lines):
        is_quoted = at > 0 and TRACEBACK.match(lines[at - 1])
        is_code[at] |= bool(is_quoted or TYPED.match(line) or TRACEBACK.match(line))
    return "\n".join(
        " " * len(line) if code else line for line, code in zip(lines, is_code, strict=True)
    )
