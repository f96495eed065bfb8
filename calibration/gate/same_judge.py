"""Finding the calibrated judge among a run's."""

from collections.abc import Sequence

from calibration.errors import InputError
from calibration.gate.remedies import GateRemedy
from calibration.io.columns import snake_case
from calibration.kernel.checks.scores import NEW_JUDGE
from calibration.study.judge_name import JudgeName
from calibration.study.model import Study
from calibration.study.records import Judge


def names_for(judge: Judge, criterion: str, present: Sequence[str], *, has_criteria: bool) -> list[str]:
    """Those of a run's judges that may be this one, the likeliest first. Its `@label` may be another or none."""
    wanted = judge.name.casefold()
    own = JudgeName.parse(wanted)
    kin = [name for name in present if JudgeName.parse(name.casefold()).base == own.base]
    if kin or has_criteria:
        return sorted(kin, key=lambda name: name.casefold() != wanted)
    # A table that names no tool may have a column of the metric's or the judge's name.
    spelled = {snake_case(own.base), snake_case(own.metric)}
    spelled |= {name.removesuffix("_score") for name in spelled}
    kin = [name for name in present if "/" not in name and snake_case(name) in spelled]
    # A judge that is called just `ragas` is that tool's metric of the criterion's name.
    kin += [name for name in present if name == f"{wanted}/{snake_case(criterion)}"]
    # The study may have read the same table without knowing its tool.
    same_metric = [name for name in present if own.tool is None and JudgeName.parse(name).metric in spelled]
    return kin or (same_metric if len(same_metric) == 1 else [])


def same_judge(judge: Judge, names: Sequence[str], results: Study, source: str) -> str:
    """The first of these names whose fingerprint is not known to differ from the calibrated judge's."""
    for name in names:
        known = results.judge(name)
        # Under another label, only a fingerprint that is known to match will do.
        comparable = (known.model and judge.model) or (known.options.keys() & judge.options.keys())
        vouched = name.casefold() == judge.name.casefold() or JudgeName.parse(name).label is None or comparable
        if vouched and not _differences(judge, known):
            return name
    found = results.judge(names[0])
    differences = _differences(judge, found) or [f"name is {names[0]!r}"]
    label = found.model if judge.model and found.model != judge.model else "LABEL"
    raise InputError(
        f"{judge.name} in {source} is not the judge that was calibrated: its {'; its '.join(differences)}. "
        f"A threshold doesn't carry over. {NEW_JUDGE}",
        remedy=GateRemedy.EXPORT_NEW_JUDGE,
        judge=str(JudgeName.parse(judge.name).with_label(label or "LABEL")),
    )


def _differences(calibrated: Judge, found: Judge) -> list[str]:
    """Another limit on the length of a reply is no difference."""
    if not calibrated.differences(found) or not found.definition:
        return calibrated.differences(found)
    from calibration.judges.fingerprints import under_limit_of  # slow to import, and seldom needed

    return calibrated.differences(under_limit_of(calibrated, found))
