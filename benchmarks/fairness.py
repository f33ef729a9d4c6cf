"""How simulated students are marked: python -m benchmarks.fairness

They work naive Bayes by hand, with no code from the product.
"""

import math
import random

import pandas as pd

import bayesdash as bd

EXAMPLES = ("tennis", "tennis-numeric", "restaurant")
ROWS, STUDENTS = 8, 25
IN_A_FACTOR = ("no-smoothing", "numerator-only", "denominator-plus-one", "values-within-class")
AFTER_IT = ("no-prior", "not-normalised")


class Student:
    def __init__(self, table, bugs=(), rounded=float, digits=5):
        self.table, self.bugs, self.rounded, self.digits = table, bugs, rounded, digits
        self.features, self.labels = list(table.columns[:-1]), table.iloc[:, -1]
        self.extra_counts, self.own_factors = {}, {}

    def factor(self, name, value, label):
        cells = self.table[name][self.labels == label]
        if cells.dtype == float:
            z = (value - cells.mean()) / cells.std()
            return math.exp(-z * z / 2) / cells.std() / math.sqrt(2 * math.pi)
        added = {
            "no-smoothing": (0, 0),
            "numerator-only": (1, 0),
            "denominator-plus-one": (1, 1),
            "values-within-class": (1, cells.nunique()),
        }
        right = 1, self.table[name].nunique()
        above, below = next((added[bug] for bug in self.bugs if bug in added), right)
        count = (cells == value).sum() + self.extra_counts.get((name, value, label), 0)
        return (count + above) / (len(cells) + below)

    def values(self, index):
        """A prior, a factor, both scores and a posterior, for one row of the table."""
        row, (first, second) = self.table.iloc[index], self.labels.cat.categories
        priors = {c: self.rounded((self.labels == c).mean()) for c in (first, second)}
        factors = {
            (name, c): self.own_factors.get((name, c))
            or self.rounded(self.factor(name, row[name], c))
            for name in self.features
            for c in priors
        }
        scores = {c: math.prod(factors[name, c] for name in self.features) for c in priors}
        if "no-prior" not in self.bugs:
            scores = {c: priors[c] * scores[c] for c in priors}
        total = 1 if "not-normalised" in self.bugs else sum(scores.values())
        name = self.features[0]
        return {
            f"P({first})": priors[first],
            f"P({name}={row[name]}|{first})": factors[name, first],
            f"score({first}|row {index + 1})": scores[first],
            f"score({second}|row {index + 1})": scores[second],
            f"P({first}|row {index + 1})": scores[first] / total,
        }

    def answers(self, index):
        return {question: f"{x:.{self.digits}g}" for question, x in self.values(index).items()}

    def miscount(self, index, rng):
        name = rng.choice([name for name in self.features if self.table[name].dtype != float])
        self.extra_counts[name, self.table[name][index], rng.choice(list(self.labels))] = 1


def _differ(first, second):
    return any(abs(first[question] - x) > 0.01 * x for question, x in second.items())


def _causes(marks):
    return {id for ids in marks.explanations[marks.points < 1] for id in ids}


def _all_right(marks):
    return marks.points.min() == 1


# Each kind gives a student's answers and what their marks must show, or None if nothing would.


def three_digits(table, index, rng):
    student = Student(table, rounded=lambda x: float(f"{x:.{rng.randint(3, 6)}g}"))
    student.digits = rng.randint(3, 7)
    return student.answers(index), _all_right


def two_decimals(table, index, rng):
    student = Student(table, rounded=lambda x: round(x, 2) if x > 0.1 else float(f"{x:.2g}"))
    student.digits = rng.randint(2, 4)
    return student.answers(index), _all_right


def _with_bugs(table, index, rng, bugs):
    student = Student(table, bugs, digits=rng.randint(3, 6))
    without_one = (Student(table, set(bugs) - {bug}).values(index) for bug in bugs)
    if not all(_differ(student.values(index), other) for other in without_one):
        return None
    return student.answers(index), lambda marks: set(bugs) <= _causes(marks)


def one_mistake(table, index, rng):
    return _with_bugs(table, index, rng, [rng.choice(IN_A_FACTOR + AFTER_IT)])


def two_mistakes(table, index, rng):
    return _with_bugs(table, index, rng, [rng.choice(IN_A_FACTOR), rng.choice(AFTER_IT)])


def miscount(table, index, rng):
    student = Student(table, digits=rng.randint(3, 6))
    student.miscount(index, rng)
    return student.answers(index), lambda marks: "miscount" in _causes(marks)


def mistyped_factor(table, index, rng):
    student = Student(table, digits=rng.randint(3, 6))
    name, label = student.features[0], student.labels.cat.categories[0]
    right = student.factor(name, table[name][index], label)
    student.own_factors[name, label] = round(right * rng.uniform(0.4, 0.8), 3)
    return student.answers(index), lambda marks: list(marks.points[1:3]) == [0, 0.5]


def guesses(table, index, rng):
    right, digits = Student(table).values(index), rng.randint(3, 5)
    answers = {
        question: f"{x * rng.uniform(0.7, 0.95):.{digits}g}" for question, x in right.items()
    }
    return answers, lambda marks: not marks.points.any() and not _causes(marks)


PROMISES = {
    three_digits: "full marks",
    two_decimals: "full marks",
    one_mistake: "it is named",
    two_mistakes: "both are named",
    miscount: "it is named",
    mistyped_factor: "charged once, then carried",
    guesses: "no credit and no cause",
}


def _sheet(answers):
    rows = [(str(name), *pair) for name, own in answers.items() for pair in own.items()]
    return pd.DataFrame(rows, columns=["student", "question", "answer"])


def outcomes(kind):
    rng = random.Random(0)
    for example in EXAMPLES:
        data = bd.load(example)
        for index in range(ROWS):
            work = list(filter(None, (kind(data.frame, index, rng) for _ in range(STUDENTS))))
            if work:
                sheet = _sheet({at: answers for at, (answers, _holds) in enumerate(work)})
                for name, marks in bd.check(data, sheet, "naive-bayes").groupby("student"):
                    yield bool(work[int(name)][1](marks))


def erring_class(students):
    """Twenty answers each, from up to two mistakes, a miscount and rounding of their own."""
    rng, table, work = random.Random(0), bd.load("tennis").frame, {}
    rows = (0, 3, 4, 7, 9, 13)
    for name in range(students):
        bugs = rng.sample([rng.choice(IN_A_FACTOR), rng.choice(AFTER_IT)], rng.randint(0, 2))
        rounded = rng.choice([float, float, lambda x: float(f"{x:.3g}")])
        student = Student(table, bugs, rounded, rng.randint(3, 7))
        student.miscount(rng.choice(rows), rng)
        answers = {q: text for index in rows for q, text in student.answers(index).items()}
        work[name] = dict(list(answers.items())[:20])
    return _sheet(work)


if __name__ == "__main__":
    for kind, promise in PROMISES.items():
        held = list(outcomes(kind))
        print(f"{kind.__name__:16} {promise:28} {sum(held) / len(held):6.1%} of {len(held)}")
