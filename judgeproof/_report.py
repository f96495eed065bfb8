"""The report, as a notebook shows it."""

import json
from functools import cached_property
from html import escape

import pandas as pd

import calibration
from calibration.analysis.evidence import Evidence
from calibration.errors import InputError
from calibration.report.build import report_from
from calibration.wording import listed


class Report:
    """A study's report. As a cell's last value it draws itself, with its charts."""

    def __init__(self, study: calibration.Study) -> None:
        self._evidence = Evidence(study)
        self.figures: calibration.Report = report_from(self._evidence)

    def to_json(self) -> str:
        """What `judgeproof report --json` prints."""
        return self.figures.to_json()

    def to_pandas(self, table: str) -> pd.DataFrame:
        """One list of the JSON, such as `judges`. An estimate becomes `auc.value`, `auc.low` and so on."""
        lists = {name: rows for name, rows in json.loads(self.to_json()).items() if isinstance(rows, list)}
        if table not in lists:
            raise InputError(f"The report has no table {table!r}. It has: {listed(lists, len(lists))}.")
        return pd.json_normalize(lists[table])

    def to_html(self) -> str:
        """The file that `judgeproof report --html` writes."""
        return self._html

    @cached_property
    def _html(self) -> str:
        from calibration.render.html_report import render_html  # the charts' libraries are slow to load

        return render_html(self.figures, self._evidence)

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles off the notebook. Its links would lead to the notebook's own address.
        page = self._html.replace('href="#', 'href="about:srcdoc#')
        return (
            f'<iframe title="judgeproof report" sandbox srcdoc="{escape(page)}" '
            'style="width: 100%; height: 800px; border: 0; resize: vertical"></iframe>'
        )

    def __repr__(self) -> str:
        sentences = [sentence for finding in self.figures.findings for sentence in [finding.headline]]
        return "\n".join([f"<Report on {self.figures.study!r}>", *sentences])
