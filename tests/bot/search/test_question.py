from bot.search.question import Question


def test_a_letter_that_folds_to_nothing_is_no_title():
    assert Question.typed("ﾞ volcán").likely_titles() == ("Volcán",)


def test_only_what_could_be_a_word_is_respelt():
    assert "Vaca" in Question("baca " + "⑴" * 390).titles_that_sound_alike()
