import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.action import Action
from bot.judge.actions import AnswerStep, Overrule
from bot.school.actions import Remove, RenameClass, Resume, ShowPeople
from bot.school.classes import fitted_name

NUMBERS = st.integers(0, 2**31 - 1)


@given(
    st.builds(RenameClass, NUMBERS, st.text().map(fitted_name).filter(bool))
    | st.builds(Remove, NUMBERS, st.sampled_from(["", "sure"]), st.none() | NUMBERS)
    | st.builds(AnswerStep, st.just("subject"), st.text(max_size=12))
)
def test_an_action_fits_a_button_and_comes_back_the_same(action):
    assert len(action.token.encode()) <= 64
    assert type(action).parse(action.token.partition(":")[2]) == action


@pytest.mark.parametrize(
    ("token", "action"),
    [
        ("resume", Resume()),
        ("people:20", ShowPeople(20)),
        ("remove:5:sure", Remove(5, "sure")),
        ("dialog:confirm:", AnswerStep("confirm")),
        ("set:0a:correct:no", Overrule("0a", "correct", "no")),
    ],
)
def test_the_released_buttons_still_parse(token, action):
    verb, _, arguments = token.partition(":")
    assert (action.verb, type(action).parse(arguments)) == (verb, action)


@pytest.mark.parametrize("arguments", ["", "x", "-1", "9" * 30])
def test_a_forged_token_is_refused(arguments):
    with pytest.raises(ValueError, match="person"):
        Remove.parse(arguments)


def test_no_two_actions_share_a_verb():
    def descendants(parent):
        return [each for child in parent.__subclasses__() for each in (child, *descendants(child))]

    verbs = [action.verb for action in descendants(Action) if action.verb]
    assert len(verbs) == len(set(verbs)) > 30
