from bayesdash.marking.judging.verdicts import mark_student


def judge(key, text):
    """The mark of a student who gave this one answer."""
    return mark_student([(key, text)])[0]


def marked(marker, answers):
    """A student's marks by question, each as its verdict followed by its ids."""
    marks = mark_student([(marker.key(question), text) for question, text in answers.items()])
    return [" ".join([mark.verdict, *mark.explanations]) for mark in marks]
