"""In every game, the treatment that the medic menu leads with never lowers survival."""

import pytest

from rulesets.core.views.forecasts.playout import Step
from tests.core.ailing import TROUBLES, prognosis, situation


@pytest.mark.parametrize(("game", "trouble"), TROUBLES)
def test_a_first_choice_treatment_never_lowers_survival(game, trouble):
    scene = situation(game, trouble, seed=3)
    first = scene.menu("A")[0]
    if not first.treatment.need or first.refusal:
        scene.do("damage A 2")  # the menu calls for nothing until there is something to treat
        first = scene.menu("A")[0]
    assert first.treatment.need
    treated = prognosis(scene, (Step(first),))
    assert not prognosis(scene).is_safer_than(treated), first.command
