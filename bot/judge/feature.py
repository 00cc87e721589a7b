"""The judge's commands, buttons and kinds of job."""

from functools import partial

from bot.core.identity import Role
from bot.jobs.dialogs import Awaited, Dialogs
from bot.jobs.feature import Command, Conversation, Feature, JobKind, Press
from bot.jobs.stored import Jobs
from bot.judge import actions
from bot.judge.batch import Batch, judge_batch
from bot.judge.buttons import Buttons
from bot.judge.commands import Grading
from bot.judge.dialog import Dialog
from bot.judge.repeats import Repeats, repeat
from bot.judge.service import Judge
from bot.judge.verdict import Verdict
from bot.judge.wording import batch, dialog, verdict

TEACHER = Role.TEACHER


def feature(judge: Judge, jobs: Jobs, dialogs: Dialogs) -> Feature:
    grading = Grading(jobs, Awaited(dialogs, "judging", Dialog))
    buttons = Buttons(jobs, grading)
    return Feature(
        commands={
            "juzga": Command(
                TEACHER, grading.one_answer, "Corregir una respuesta", skips_gate=True
            ),
            "clase": Command(
                TEACHER,
                grading.whole_class,
                "Corregir las respuestas de toda la clase",
                skips_gate=True,
            ),
        },
        synonyms={"juzgar": "juzga"},
        presses=[
            Press(actions.JudgeSample, TEACHER, grading.sample),
            Press(actions.AnswerStep, TEACHER, grading.step),
            Press(actions.ShowAudit, TEACHER, buttons.audit),
            Press(actions.SaveAudit, TEACHER, buttons.audit),
            Press(actions.Repeat, TEACHER, buttons.repeat),
            Press(actions.JudgeAnother, TEACHER, buttons.another),
            Press(actions.JudgeClass, TEACHER, buttons.whole_class),
            Press(actions.AddSolution, TEACHER, buttons.add_solution),
            Press(actions.Overrule, TEACHER, buttons.overrule),
        ],
        jobs=[
            JobKind(
                "verdict",
                Verdict,
                lambda work, owner: judge.run(work.submission, owner),
                verdict.render,
                buttons.verdict_again,
            ),
            JobKind(
                "repeats",
                Repeats,
                partial(repeat, judge),
                verdict.render_repeats,
                buttons.repeat_again,
            ),
            JobKind(
                "batch",
                Batch,
                partial(judge_batch, judge),
                batch.render,
                buttons.class_again,
                buttons.forget_names,
                has_deadline=False,  # It gives up by itself when the model stays away.
            ),
        ],
        conversation=Conversation(grading.message, grading.takes, skips_gate=True),
        introduction=dialog.introduction,
    )
