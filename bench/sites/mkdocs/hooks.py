"""An MkDocs hook that turns {{ … }} marks into charts, tables, downloads, ratios and checked claims."""

import csv
import re
from functools import cache
from html import escape
from pathlib import Path

from mkdocs.exceptions import PluginError

DOCS = Path(__file__).parent / "docs"
METRIC = "throughput_qps"


@cache
def rows_of(data):
    with open(DOCS / "data" / f"{data}.csv", newline="") as file:
        return list(csv.DictReader(file))


def quotient(data, of, to):
    values = {row["variant"]: float(row[METRIC]) for row in rows_of(data)}
    return values[of] / values[to]


def chart(rows):
    most = max(float(row[METRIC]) for row in rows)
    bars = []
    for index, row in enumerate(rows):
        value, y = float(row[METRIC]), index * 32
        width = value / most * 440
        bars.append(
            f'<text x="0" y="{y + 17}">{escape(row["variant"])}</text>'
            f'<rect x="100" y="{y}" width="{width:.1f}" height="24" fill="#4051b5"/>'
            f'<text x="{width + 106:.1f}" y="{y + 17}">{value:,.0f}</text>'
        )
    return f'<div><svg viewBox="0 0 640 {len(rows) * 32}" role="img" aria-label="Throughput">{"".join(bars)}</svg></div>'


def figure(data, title):
    rows = rows_of(data)
    lines = [rows[0].keys(), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    table = "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
    return f"### {title}\n\n{chart(rows)}\n\n[Download CSV](../data/{data}.csv)\n\n{table}"


def ratio(data, of, to):
    return f"{quotient(data, of, to):.1f}×"


def claim(data, of, to, by, *words):
    if quotient(data, of, to) < float(by):
        raise PluginError(f"{data} no longer shows that {of} is {by}× {to}")
    return " ".join(words)


MARKS = {"figure": figure, "ratio": ratio, "claim": claim}


def on_page_markdown(markdown, **_):
    return re.sub(r"{{ (\w+) (.*?) }}", lambda mark: MARKS[mark[1]](*mark[2].split()), markdown)
