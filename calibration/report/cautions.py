"""Sentences on what is wrong with the ratings themselves: a careless reviewer, a skewed choice, a missing opinion."""

from calibration.analysis.evidence import Evidence
from calibration.analysis.rows import CarelessReviewer, Skew
from calibration.report.model import Report
from calibration.wording import counted

_SIGNS = {
    "colleagues": "they bear almost no relation to those of the other reviewers, who agree with each other",
    "pace": "they bear almost no relation to the others', and came faster than anyone can read",
    "judge": "they follow neither the other reviewer nor the judge, and those two agree",
}


def careless_sentence(row: CarelessReviewer) -> str:
    return f"The ratings of {row.reviewer} look careless: {_SIGNS[row.sign]}."


def skew_sentence(row: Skew) -> str:
    opening = (
        f"The answers rated on {row.criterion} were picked by score, not at random: {row.judge} gives them "
        f"{row.rated_mean:.2g} on average, and the others {row.unrated_mean:.2g}."
    )
    if row.corrected:
        return f"{opening} The figures correct for that, and promise nothing."
    return f"{opening} They would mislead, so they support no rate and no promise."


def cautions(report: Report, evidence: Evidence) -> list[str]:
    found = [*map(careless_sentence, report.careless), *map(skew_sentence, report.skews)]
    for name, labels in evidence.labels.items():
        if labels.on_first_ratings:
            found.append(
                f"On {name}, {counted(labels.on_first_ratings, 'doubtful answer')} still lack a second opinion. "
                "Until it comes, the figures lean towards one reviewer's view."
            )
    return found
