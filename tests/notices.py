def said(result):
    return "\n".join(map(str, result.notices))
