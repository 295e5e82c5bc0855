import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.actions import read_action
from engine.core.refusal import Refusal
from engine.games.flock import actions as do
from engine.games.flock.house_rules import FlockRules
from engine.tables.actions import TABLE_ACTIONS, Automate, Narrate

KNOWN = (*do.ACTIONS, *TABLE_ACTIONS)


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("scene Mayor", do.OpenScene(target="Mayor")),
        ("Scene: Mayor, BEFR", do.OpenScene(target="Mayor", aim="befriend")),
        ("scene A; drive apart; B", do.OpenScene(target="A", aim="drive apart", other="B")),
        ("scene A how=soup, and talk", do.OpenScene(target="A", how="soup, and talk")),
        ('link "Smith, J", Press, 5x', do.SetLink(first="Smith, J", second="Press", strength=5)),
        (
            "weaknesses greed, fear and guilt",
            do.PickWeaknesses(weaknesses=("greed", "fear", "guilt")),
        ),
        ("narrate Rain, at last.", Narrate(words="Rain, at last.")),
        ("automatic off", Automate(on=False)),
        ("pass.", do.Pass()),
    ],
)
def test_text_forms(line, action):
    assert read_action(line, KNOWN) == action


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scene", "target is missing.*Write: scene TARGET"),
        ("scnee Mayor", "Did you mean scene"),
        ("scene Mayor, bribe", "no aim called"),
        ("link A, B, 12", "strength is wrong"),
        ("link A, B, many", "not a whole number"),
        ("pass now", "did not expect"),
        ("narrate " + "a" * 4001, "limit is 4,000"),
        ("scene Mayor, how=" + "a" * 1501, "limit is 1,500"),
    ],
)
def test_bad_lines_name_the_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        read_action(line, KNOWN)


awkward = st.text('ab ,;="how', min_size=1, max_size=12).filter(str.strip)


@given(awkward, st.none() | awkward, awkward)
def test_an_action_survives_being_spelled(target, other, how):
    action = do.OpenScene(target=target, other=other, how=how, weaknesses=("Greed", "Fear"))
    assert read_action(action.spell(), KNOWN) == action


@pytest.mark.parametrize(
    ("name", "typed", "field", "value"),
    [
        ("goal", "75 %", "goal", 75),
        ("Rounds", "OFF", "rounds", "off"),
        ("decay die", "8", "decay_die", 8),
        ("narr", "no", "narration", False),
        ("round span", "years", "round_span", "year"),
    ],
)
def test_house_rules_read_typed_values(name, typed, field, value):
    assert getattr(FlockRules().changed(name, typed), field) == value


@pytest.mark.parametrize(
    ("name", "typed", "allowed"),
    [
        ("reach", "0", "1 to 9"),
        ("reach", "1.5", "1 to 9"),
        ("rounds", "lots", "1 to 200, auto or off"),
    ],
)
def test_house_rules_refuse_with_their_range(name, typed, allowed):
    with pytest.raises(Refusal, match=f"It takes {allowed}"):
        FlockRules().changed(name, typed)
