"""The judge's buttons."""

from bot.core.action import Action
from bot.jobs.job import JobAction
from bot.judge.checks.finding import Light
from bot.judge.verdict import Aspect


class JudgeSample(Action, verb="sample"): ...


class AnswerStep(Action, verb="dialog"):
    step: str
    value: str = ""


class ShowAudit(JobAction, verb="audit"): ...


class SaveAudit(JobAction, verb="save"): ...


class Repeat(JobAction, verb="repeat"): ...


class JudgeAnother(JobAction, verb="another"): ...


class JudgeClass(JobAction, verb="class"): ...


class AddSolution(JobAction, verb="solve"): ...


class Overrule(JobAction, verb="set"):
    aspect: Aspect
    light: Light
