"""A seat is told why it was refused, unless that would give a secret away."""

import pytest


@pytest.mark.parametrize("name", ["Shade", "Sh", "Nobody", "Bob"])
def test_a_seat_cannot_bring_in_or_find_a_secret_character(served, fight, name):
    fight.add("Shade", role="villain", options="--secret")
    fight("award Ann 1 --pool hero-dice")
    number = fight("attack Vex Ann --dice attack=1,2 --dice defense=6,5")["action"]  # a miss, so that no offer waits
    for when in ("", f"--action {number}"):
        answer = served.client("Ann").do(f"spend Ann --as enter:{name} {when}")
        assert answer.json() == {"error": "Only the Narrator may bring in someone else."}
    assert fight.sheet("Shade")["secret"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("spend Ann 99 --action {}", "of the 99 Hero Points needed"),
        ("spend Ann 1 --pool purse --action {}", '"purse"'),
        ("spend Ann --as stunt:Flite", '"Flite"'),
        ("move Ann 2,1 --by pogo", '"pogo"'),
        ("attack Ann Vex", "Unarmed"),
    ],
)
def test_a_common_slip_is_refused_with_its_cause(served, fight, line, cause):
    for setting_up in ("place Ann 1,1", "place Vex 9,9", "award Ann 1 --pool hero-dice"):
        fight(setting_up)
    number = fight("roll Ann mind --vs 90")["action"]
    assert cause in served.client("Ann").do(line.format(number)).json()["error"]
