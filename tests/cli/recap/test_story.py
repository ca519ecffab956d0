"""What the recap says. test_page.py opens it in a browser."""

import random
import re

import pytest
from markdown_it import MarkdownIt

from longbox.cli.recap.escaping import escaped
from longbox.engine.campaign import Campaign
from longbox.engine.narration.recap.book import Book
from tests.support.guards.plots import ONE, SYSTEMS, plot
from tests.support.kit import played_once
from tests.support.recap_kit import HIT, page_of, pier_nine, play, twelve_issues


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    return pier_nine(tmp_path_factory.mktemp("story"))


@pytest.fixture
@played_once
def table(game):
    game.add("Ace")
    game.add("Bo")
    game.add("Vex", role="villain")
    return game


def told(game, script, options=""):
    play(game, script)
    return game.text(f"recap {options}")


@pytest.mark.slow
def test_no_secret_or_seed_is_in_the_file(story):
    text = story.path.with_suffix(".html").read_text(encoding="utf-8").lower()
    ((seed,),) = story.sql("SELECT value FROM meta")
    ((seed_hash,),) = story.sql("SELECT json_extract(events, '$[0].seed_hash') FROM actions WHERE seq = 1")
    assert [each for each in ("xyzzy", "shade", "987654321", seed, seed_hash) if each in text] == []


def test_the_narrators_copy_has_the_secrets(story, tmp_path):
    story(f"recap --secrets -o {tmp_path}/all.html")
    assert all(each in (tmp_path / "all.html").read_text(encoding="utf-8") for each in ("xyzzy", "Shade"))
    story.refused("recap --secrets --players", 2)


def test_markdown_escapes_typed_text_and_leaves_out_the_undone(story, tmp_path):
    story(f"recap -o {tmp_path}/recap.md")
    text = (tmp_path / "recap.md").read_text(encoding="utf-8")
    assert text == story.text("recap")
    assert r"Smoke \| \*rises\* \[here\](x)" in text
    assert "| Ace | 100 | 70 |" in text
    assert "a miss became a hit" in text
    assert [each for each in ("<", "@everyone", "loses 50") if each in text] == []


@pytest.mark.parametrize(
    ("ref", "parts"),
    [
        ("", ["Smoke", "Fight 1", "All quiet"]),
        ("main", ["Smoke", "Fight 1", "All quiet"]),
        ("session:1", ["Smoke", "Fight 1"]),
        ("fight:1", ["Fight 1"]),
        ("session:2", ["All quiet"]),
        ("--at 6", ["Smoke"]),
    ],
)
def test_a_reference_picks_the_part_that_is_told(story, ref, parts):
    text = story.text(f"recap {ref}")
    assert [each for each in ("Smoke", "Fight 1", "All quiet") if each in text] == parts


def test_a_campaign_that_has_just_begun(game, tmp_path):
    game(f"recap -o {tmp_path}/new.html")
    assert "Nothing has happened yet" in game.text("recap")


@pytest.mark.parametrize(
    ("script", "headline", "fates"),
    [
        ("damage Vex 100\nfight end", "Ace and Bo win", ["Vex is knocked out."]),
        (f"damage Vex 90\nattack Bo Vex {HIT}\nfight end", "Ace and Bo win", ["Vex is knocked out by Bo."]),
        ("damage Ace Bo 100\nfight end", "Vex wins", ["Ace and Bo are knocked out."]),
        ("damage Ace Vex 100\nfight end", "Ace and Bo win", ["Ace is knocked out.", "Vex is knocked out."]),
        ("effect Vex dead\nfight end", "Ace and Bo win", ["Vex dies."]),
        ("fight leave Vex\nfight end", "Ace and Bo win", ["Vex leaves the fight."]),
        ("damage Vex 100\nremove Vex\nfight end", "Ace and Bo win", ["Vex is knocked out."]),
        ("damage Vex 100\nheal Vex 50\nfight end", "It ends with no winner", ["Vex goes down, but gets back up."]),
        ("damage Vex 100\nundo\nfight end", "It ends with no winner", []),
        ("damage Vex 100", "Ace and Bo are winning", ["Vex is knocked out."]),
        ("damage Vex 10", "The fight is not over", []),
        (
            "damage Ace Bo Vex 100\nfight end",
            "Nobody is left standing",
            ["Ace and Bo are knocked out.", "Vex is knocked out."],
        ),
    ],
)
def test_a_fight_leads_with_who_won_and_who_fell(table, script, headline, fates):
    text = told(table, f"session start\nfight start Ace Bo Vex\n{script}", "fight:1")
    summary = text[text.index("### Fight 1") : text.index("| Fighter")].splitlines()
    assert [line for line in summary if line and "Biggest" not in line] == [
        f"### Fight 1: {headline}",
        *(f"- {each}" for each in fates),
    ]


def test_a_fight_that_runs_on_into_the_next_game_session_ends_there(table):
    script = "session start\nfight start Ace Vex\ndamage Vex 100\nremove Vex\nsession end\nsession start\nfight end"
    headings = [line for line in told(table, script).splitlines() if line.startswith("### Fight")]
    assert headings == ["### Fight 1: Ace is winning", "### Fight 1, continued: Ace wins"]


def test_friends_who_fight_have_no_winning_side(table):
    assert "Fight 1: Ace is left standing" in told(table, "fight start Ace Bo\ndamage Bo 100\nfight end")


def test_the_turning_points_are_the_biggest_blow_and_a_spend_that_turned_a_roll(table):
    script = f"""
    session start
    fight start Ace Bo Vex
    attack Vex Bo {HIT}
    attack Ace Vex --dice attack=4,2 --dice defense=4,3 --dice damage=2,4 --dice soak=1,2
    spend Ace 2
    attack Bo Vex --dice attack=1,2 --dice defense=6,5
    spend Bo 1
    """
    summary = told(table, script).partition("| Fighter")[0]
    assert "- Biggest blow: Bo loses 16 Hits to Vex." in summary
    assert "- Ace spends 2 Hero Points to turn the attack roll (12 to 14 against 14: a miss became a hit)." in summary
    assert "Bo spends" not in summary


def test_a_game_session_leads_with_its_fights(table):
    text = told(table, 'session start\nnote "A quiet dawn"\nfight start Ace Vex\ndamage Vex 100\nfight end')
    assert text.index("**Fight 1:** Ace wins") < text.index("A quiet dawn") < text.index("## Cast")


def test_the_sums_are_there_on_demand(table):
    sums = ["x2 = 22", "22 damage less 6"]
    assert [each for each in sums if each in told(table, f"attack Ace Vex {HIT}")] == []
    assert [each for each in sums if each in table.text("recap --sums")] == sums


@pytest.mark.slow
def test_a_failed_operation_reads_as_failed(saltmarsh):
    text = saltmarsh.text("recap session:3 --sums")
    assert "Doctor Quill succeeds at Medicine/Diagnosis: 20 against 20" in text
    assert "Doctor Quill fails at Medicine/Surgery: 28 against 30" in text
    assert "next tier" not in text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("roll Ace mind --vs 20 --dice check=6,5", "Ace succeeds at Mind: 22 against 20."),
        ("roll Ace agility --vs 30 --dice check=6,5", "Ace fails at Agility: 22 against 30."),
        ("roll Ace mind --vs 20,30 --dice check=6,5", "Ace succeeds at Mind: 22 against 20."),
    ],
)
def test_a_check_says_what_it_was_for(table, line, said):
    assert f"- {said}\n" in told(table, line)


def test_a_group_is_told_once(table):
    table.add("Thug", role="minion", options="--count 6")
    text = told(table, "fight start Ace Thug\ndamage Thug 200\nfight end")
    assert "- Thug 1-6 are knocked out." in text
    assert len(re.findall(r"^\| Thug", text, re.MULTILINE)) == 1
    assert "Thug 4" not in text


def test_everything_that_the_players_cannot_see_is_marked(table):
    table.add("Shade", role="villain", options="--secret")
    script = f"""
    session start
    note "In the open"
    note "xyzzy did it" --secret
    fight start Ace Vex Shade
    effect Ace curse --secret
    attack Shade Ace {HIT}
    damage Shade 100
    attack Ace Vex {HIT}
    fight end
    note "Home again"
    award Ace 2 --for plugh --secret
    """
    public, lines = told(table, script, "--sums"), table.text("recap --secrets --sums").splitlines()
    for word in ("Shade", "xyzzy", "curse", "plugh"):
        assert word not in public
        assert {"(secret)" in line for line in lines if word in line} == {True}, word
    assert {"(secret)" in line for line in lines if "In the open" in line or "Ace hits Vex" in line} == {False}
    assert [line for line in lines if "secret" not in line and line not in public.splitlines()] == []
    page = page_of(table, "--secrets").read_text(encoding="utf-8")
    blocks = re.findall(r"<li.*?</li>|<tr.*?</tr>", page, re.DOTALL)
    assert {"secret" in each.lower() for each in blocks if re.search("Shade|xyzzy|curse|plugh", each)} == {True}


@pytest.mark.parametrize(("attacker", "credited"), [("Thug", "Thug gang"), ("'Thug 1'", "Thug 1")])
def test_a_gangs_knock_out_and_blow_are_the_gangs(table, attacker, credited):
    table.add("Thug", 1, 1, 1, role="minion", hits=10, options="--count 3")
    dice = "--dice attack=6,5 --dice defense=1,2 --dice damage=6,5 --dice soak=1,2"
    text = told(table, f"damage Ace 99\nfight start Ace Thug\nattack {attacker} Ace {dice}\nfight end")
    assert f"- Ace is knocked out by {credited}.\n" in text
    assert re.search(rf"Biggest blow: Ace loses \d+ Hits to {credited}\.", text)


def test_foes_hits_that_are_told_as_a_word_are_a_word_here_too(table):
    table("rule on hidden-hits")
    public = told(table, f"fight start Ace Vex\ndamage Vex 87\nattack Ace Vex {HIT}\nfight end")
    assert "- Vex is knocked out by Ace." in public
    page = page_of(table).read_text(encoding="utf-8")
    fights = public.partition("## Ledger")[0] + page[page.index("<article") : page.index("</article>")]
    assert re.findall(r"\b(?:87|13|16)\b", fights) == []
    assert "| Vex | 100 (secret) | -3 (secret) |" in table.text("recap --secrets")


def test_a_hero_who_missed_the_evening_is_left_out(table):
    script = f"""
    session start
    attack Bo Vex --dice attack=1,2 --dice defense=6,5
    spend Bo 2
    damage Bo 10
    session end
    session start
    attack Ace Vex {HIT}
    session end
    """
    text = told(table, script, "session:2")
    assert table("ledger Bo --session 2")  # their points were refreshed
    assert re.findall(r"^- \*\*(\w+)\*\*", text, re.MULTILINE) == ["Ace", "Vex"]
    assert "Bo" not in text


@pytest.mark.slow
def test_xp_spent_between_game_sessions_is_filed_as_the_ledger_has_it(saltmarsh):
    (entry,) = (each for each in saltmarsh("ledger Kestrel") if each["reason"] == "Flight 4")
    assert entry["session"] is None
    assert "| Between game sessions | Kestrel | XP | -6 | 3 | Flight 4 |" in saltmarsh.text("recap")
    page = page_of(saltmarsh).read_text(encoding="utf-8")
    above = page[: page.rindex("Flight 4")]
    assert re.findall(r'<th colspan="3">(.*?)</th>', above)[-1] == "Between game sessions"


def rendered(markdown):
    """Its links, and its text."""
    tokens = [
        child for token in MarkdownIt("commonmark").enable("table").parse(markdown) for child in token.children or ()
    ]
    return [each.attrs["href"] for each in tokens if each.type == "link_open"], "".join(each.content for each in tokens)


@pytest.mark.parametrize(
    "address",
    [
        "https://example.com/a_b_c?x=1&y=2#top",
        "http://example.com/Foo_(bar)/*a*~b",
        "https://example.com/@ann/$1?a=%20",
    ],
)
def test_a_web_address_stays_a_link(table, address):
    text = told(table, f"note 'Map ({address}).'\naward Ace 1 --for '{address}, again'")
    links, shown = rendered(text)
    assert links == [address] * 3  # the note, the award and its row in the ledger
    assert text.count(f"<{address}>") == 3
    assert "Map (" in shown


def test_double_percent_signs_hide_nothing(table):
    text = told(table, "note '100%% sure, 50%%% of ==it=='")
    assert "%%" not in text and "==" not in text
    assert "100%% sure, 50%%% of ==it==" in rendered(text)[1]


@pytest.mark.slow
def test_any_text_reads_the_same_once_rendered():
    chance = random.Random(1)
    pieces = [*"\\`*_[]|~#$-+%=&<>!().:", "1", "a", " ", "&amp;", "1. "]
    for _ in range(500):
        text = "".join(chance.choices(pieces, k=8)).strip()
        assert rendered(f"- {escaped(text)}") == ([], text)


def test_the_short_recap_is_of_the_latest_game_session(table):
    script = (
        f"session start Old\nsession end\nsession start New\nfight start Ace Vex\ndamage Vex 90\nattack Ace Vex {HIT}"
    )
    text = told(table, f"{script}\nfight end", "--short")
    assert text.splitlines()[:4] == [
        "**test, game session 2: New**",
        "",
        "- **Fight 1:** Ace wins.",
        "  - Vex is knocked out by Ace.",
    ]
    assert "Old" in table.text("recap session:1 --short")
    assert "chat message" in table.refused(f"recap --short -o {table.path.with_suffix('.html')}", 2)


@pytest.mark.parametrize("note", ["word " * 150, "&" * 900, "Short"])
def test_the_short_recap_fits_one_chat_message_and_keeps_who_won(table, note):
    notes = f"note '{note}'\n" * (8 if len(note) > 10 else 200)
    text = told(table, f"session start '{'&' * 80}'\n{notes}fight start Ace Vex\ndamage Vex 100\nfight end", "--short")
    assert len(text) <= 2000
    assert "Ace wins" in text and "and more" in text and "|" not in text


@pytest.mark.slow
def test_a_long_page_has_the_latest_ten_game_sessions_in_full_and_the_rest_in_brief(tmp_path):
    game = twelve_issues(tmp_path)
    assert "highlights of 2 earlier game sessions" in game.text(f"recap -o {tmp_path / 'page.html'}")
    page, full, marked = (page_of(game, each).read_text(encoding="utf-8") for each in ("", "--full", "--secrets"))

    def numbers(pattern, text):
        return sorted({int(number) for number in re.findall(pattern, text)})

    for pattern in (r"Rain (\d+)\.", r"deed (\d+)\.", r'id="fight-(\d+)"'):
        assert (numbers(pattern, page), numbers(pattern, full)) == (list(range(3, 13)), list(range(1, 13)))
    assert numbers(r"Night (\d+) &lt;b", page) == numbers(r"Fight (\d+)", page) == list(range(1, 13))
    assert "Fight 1: Ace wins" in page and "in brief" not in full
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))
    assert page.count("<details") == page.count("</details>")
    assert "Xyzzy" not in page and re.search(r"Xyzzy[^<]*<span class=.tag secret", marked)
    assert numbers(r"Rain (\d+)", game.text("recap")) == list(range(1, 13))


@pytest.mark.slow
def test_one_game_session_is_read_at_a_time(saltmarsh):
    with Campaign(saltmarsh.path) as campaign:
        story = campaign.recap()
        assert next(each for each in Book(story).chapters() if each.session).session == 1
        assert [issue.session for issue in story.issues if issue.session] == [2, 3, 4, 5, 6]


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_in_random_play_secrets_are_marked_and_every_link_leads_somewhere(tmp_path, system):
    game = plot(tmp_path / "plot.longbox", system, 3, ONE)
    lines = game.text("recap --secrets --sums").splitlines()
    secret = [line for line in lines if re.search(f"{ONE.word}|{ONE.lurker}", line, re.IGNORECASE)]
    assert secret and [line for line in secret if "(secret)" not in line] == []
    assert len(game.text("recap --short --secrets")) <= 2000
    for options in ("", "--secrets", "--seat Ann"):
        page = page_of(game, options).read_text(encoding="utf-8")
        ids = re.findall(r' id="(.*?)"', page)
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'href="#(.*?)"', page)) <= set(ids)


@pytest.mark.parametrize(
    ("system", "condition"),
    [
        *((system, "'tied up'") for system in SYSTEMS),
        ("bash", "immobilized"),
        ("case", "full-hold"),
        ("blues", "restrained"),
        ("supermen", "asleep"),
    ],
)
def test_a_foe_who_is_left_held_fast_is_beaten(system, condition, tmp_path):
    game = plot(tmp_path / "game.longbox", system, 1, ONE, lines=0)
    text = told(game, f"fight start Ann Bo\neffect Bo {condition}\nfight end")
    assert "Fight 1: Ann wins" in text
    assert "- Bo is subdued." in text
    assert "the Heroes won on page 1; Bo: subdued" in game.text("about Bo --players")


def test_a_foe_who_got_free_is_not_beaten(table):
    text = told(table, "fight start\neffect Vex bound\neffect Vex bound --off\nfight end")
    assert "It ends with no winner" in text


@pytest.mark.parametrize("options", ["", "--short"])
def test_clues_items_and_fates_are_among_what_happened(table, options):
    script = """
    session start
    lore Ticket torn --kind clue
    lore Lamp xyzzy --kind item --secret
    lore Cult plugh --secret
    fight start
    record Vex jailed
    fight end
    reveal Lamp
    give Ace Lamp
    """
    text = told(table, script, options)
    lead = text.partition("### The story")[0] + text.partition("### Fight 1")[2].partition("| Fighter")[0]
    wanted = ("Ticket (clue): torn", "Vex is in jail", "xyzzy", "Ace carries Lamp")
    assert [each for each in wanted if each not in lead] == []
    assert [each for each in ("plugh", "leaves the fight", "off stage") if each in text] == []


def test_only_the_heroes_rest_is_told(game):
    game.add("Ann")
    game.add("Eel", role="villain")
    for line in ("session start", "damage Ann Eel 20", "time 1d"):
        game(line)
    told = game.text("recap --short")
    assert "Ann regains 20" in told
    assert "Eel regains" not in told
