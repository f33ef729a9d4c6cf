"""HTML, LaTeX and typeset characters, brought down to what a keyboard would type."""

import html
import re
import unicodedata

DEEPEST_BRACES = 20

SIGNS = str.maketrans(
    dict.fromkeys("−‐‒–—", "-") | dict.fromkeys("×·⋅∙∗", "*") | dict.fromkeys("÷⁄∕", "/")
)
WORDS = {"√": " sqrt", "π": " pi", "→": "=", "⇒": "=", "≈": "=", "≃": "=", "**": "^"}
LATEX = (
    (r"\\(?:begin|end)\{\w+\*?\}(?:\{[lcr|]+\})?|\\(?:left|right)|\\[()\[\]!]|\$", ""),
    (r"\\\\", "\n"),
    (r"\\[,;: ]|&", " "),
    (r"\{,\}", ","),
    (r"\\(?:times|cdot)", "*"),
    (r"\\div", "/"),
    (r"\\(?:approx|simeq)", "="),
    (r"\\(?:text\w*|math\w+|boxed)\{([^{}]*)\}", r"\1"),
    (r"\\log_\{?2\}?", "log2"),
)


def _without_html(text: str) -> str:
    text = re.sub(r"<sup>([^<]*)</sup>", r"^(\1)", text, flags=re.I)
    text = re.sub(r"<br ?/?>|</(?:p|div|tr|li)>", "\n", text, flags=re.I)
    text = re.sub(r"</t[dh]>", " ", text, flags=re.I)
    text = re.sub(r"</?[a-z]\w*(?:\s[^<>]*)?>", "", text, flags=re.I)
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)


def _without_latex(text: str) -> str:
    for pattern, plain in LATEX:
        text = re.sub(pattern, plain, text)
    for _depth in range(DEEPEST_BRACES):  # from the innermost braces outwards
        text = re.sub(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
        text = re.sub(r"(?<!frac)(?<!\})\{([^{}]*)\}", r"(\1)", text)
    return text.replace("\\", "")


def typed(text: str) -> str:
    if "<" in text or "&" in text:
        text = _without_html(text)
    if "\\" in text or "^{" in text or text.count("$") >= 2:
        text = _without_latex(text)
    if not text.isascii():
        text = re.sub("[⁰¹²³⁴-⁹⁺⁻]+", r"^(\g<0>)", text)
        text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)  # so that 1½ does not become 11/2
        visible = (
            c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf"
        )
        text = "".join(visible).translate(SIGNS)
    text = re.sub(r"(?<![\w)])\*\*(\S[^*]*)\*\*(?![\w(-])", r"\1", text)  # Markdown's bold
    text = re.sub(r"(?<=\d) (?:out of|sur) (?=\d)", "/", text)
    for sign, plain in WORDS.items():
        text = text.replace(sign, plain)
    return text.replace("\r", "")
