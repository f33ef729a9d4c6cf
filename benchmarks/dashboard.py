"""From a click to the finished page in Chromium: python -m benchmarks.dashboard"""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.tables import sample
from tests.browser import driver

# From the last press to the last change of the page, once the script has run and all is quiet.
STOPWATCH = f"""() => {{
    const finished = {driver.FINISHED};
    let pressed, changed;
    const press = () => pressed ??= performance.now();
    for (const kind of ['pointerup', 'keydown']) addEventListener(kind, press, true);
    const watch = new MutationObserver(changes => {{
        const main = document.querySelector('[data-testid=stMain]');
        if (changes.some(c => c.attributeName || main.contains(c.target)))
            changed = performance.now();
    }});
    watch.observe(document.body, {{
        subtree: true, childList: true, characterData: true,
        attributeFilter: ['data-test-script-state']
    }});
    window.lap = () => changed > pressed && finished() && performance.now() - changed > 500
        && (watch.disconnect(), changed - pressed);
}}"""

# A page, the example that suits it, and what to click there.
TOUR = (
    ("Data", "Iris flowers", ["Columns and classes", "Rows"]),
    ("PCA", "LOG770 look-alike (synthetic)", ["Standardise", "Standardise"]),
    ("Scatter", "Wine", ["Components", "Pairs", "2-D", "Columns"]),
    ("Distributions", "Wine", ["PCA first (α = 0.9)", "PCA first (α = 0.9)"]),
    ("Gaussian classifier", "LOG770 look-alike (synthetic)", ["pooled (LDA)", "per class (QDA)"]),
    ("Naive Bayes", "Play tennis, numeric", ["PCA first (α = 0.9)", "PCA first (α = 0.9)"]),
    (
        "Cross-validation",
        "Iris flowers",
        ["ROC curves", "Error by components", "Compare models", "Result"],
    ),
    ("Predict", "Restaurant", ["Evidence", "Other tools", "Steps"]),
    ("Check answers", "Play tennis, nominal", ["Assignment", "One answer"]),
    ("Decision trees", "Restaurant", ["Rules", "At a node"]),
)


def timed(visitor, target):
    target.hover()
    visitor.page.evaluate(STOPWATCH)
    target.click()
    return visitor.page.wait_for_function("lap()", polling=100, timeout=120_000).json_value() / 1000


def tour(visitor, examples):
    page, laps = visitor.page, []
    for title, example, clicks in TOUR:
        if examples:
            visitor.choose("Table", example)
        if title == "Data":
            visitor.go("Start")
        found = [timed(visitor, page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True))]
        for text in clicks:
            found.append(timed(visitor, visitor.main.get_by_text(text, exact=True).first))
        steps = zip(["open", *clicks], found, strict=True)
        print(f"  {title:20}", " · ".join(f"{name} {lap:.2f}" for name, lap in steps), flush=True)
        laps += found
    print(f"  median {statistics.median(laps):.2f} s, slowest {max(laps):.2f} s")


def main():
    with driver.chromium() as browser, tempfile.TemporaryDirectory() as folder:
        visitor, start = driver.Visitor(browser, ""), time.perf_counter()
        with driver.server() as (visitor.address, _process):
            visitor.page.goto(visitor.address, wait_until="commit")
            visitor.page.wait_for_selector(".bd h1")
            print(f"Launch to first content: {time.perf_counter() - start:.2f} s")
            visitor.open("data")
            for name in ("first visit", "second visit"):
                print(f"Examples, {name}")
                tour(visitor, examples=True)
            large = Path(folder) / "large.csv"
            sample(100_000, 20).data.frame.to_csv(large, index=False, float_format="%.6g")
            visitor.choose("Table", "Iris flowers").go("Data")
            visitor.upload("large.csv", large.read_bytes()).sees("The class is taken to be label")
            print("100,000 × 20")
            tour(visitor, examples=False)


if __name__ == "__main__":
    main()
