"""The regular expressions for a stat block's section headings, stats, costs and figures.

The text has single spaces by now, and case is ignored.
"""

from longbox.engine.games.bash import RULEBOOK

COST = r"-?[0-9]{1,4} ?(?:(?:character |build )?(?:pts?|points?)|cp)\b\.?"
STAT_NAME = r"(?:brawn|agility|mind|brn|brw|agi|agl|mnd)"
_N = r"[0-9]{1,4}(?![0-9])"
_TIMES = r"(?:x ?[0-9]{1,2}(?![0-9])(?:\(?\+[0-9]{1,3}\)?)?|[0-9]{1,2}x\b)"
_EITHER = rf"(?:{_TIMES}|{_N})"
_STAT = (
    rf"(?:{STAT_NAME}(?: ?[:=]| -(?= ))? ?|[bam]:? ?)[0-9]{{1,2}}(?![-+.,/]?[0-9]|\+| ?(?:pts?|points?)\b)"
    rf"(?: ?\((?:{COST}|{_N})\)?)?"
)
_BETWEEN_STATS = rf"(?:,? {COST})?[ ,;/|\n\u2022]{{0,8}}"
_STAT_AFTER = rf"[0-9] {STAT_NAME}\b(?!:? ?[0-9]\b(?! {STAT_NAME}))"
_AVERAGE = r"(?:ave|avg|average)\.? "
_AGAINST = r"(?:vs\.?|versus|against)"

# The headings of each kind of section.
SECTIONS = {
    "prose": (
        r"recommended (?:advantages(?: ?(?:&|/|and) ?disadvantages)?|disadvantages|skills)|skill suggestions"
        r"|variations(?: on (?:the|a) theme)?|background|bio(?:graphy)?|history|origin"
        r"|description|appearance|personality|notes?|quote|tactics"
    ),
    "powers": r"(?:super ?)?powers",
    "stats": r"stats",
    "skills": r"(?:physical |mental )?skills?",
    "advantages": r"advantages?|advs?\.?|ads",
    "disadvantages": r"disadvantages?|disadv?s?\.?",
    "weaknesses": r"(?:devastating )?(?:damaging |negating )?weakness(?:es)?",
    "equipment": r"equipment|gear|weapons",
    "name": r"(?:hero |villain |character |code ?)?name",
    "real_name": r"real name|secret identity|true name",
    "player": r"player(?: name)?|played by",
    "mental_malfunction": r"(?:mental )?malfunctions?",
    "role": r"role",
    "born": r"born|birthday|date of birth|dob",
}
# Figures of the character as a whole, wherever they stand.
OWN_FIGURES = {
    "hero_points": rf"{_N} hero points?\b|hero points?:? {_N}",
    "unarmed_soak": rf"{_EITHER}(?: soak)? {_AGAINST} unarmed(?: attacks)?",
    "close_defense": rf"{_EITHER}(?: defense)?(?: {_AGAINST})? hand[- ]?to[- ]?hand",
    "mental_defense": rf"{_EITHER} mental defen[sc]e|mental defen[sc]e:? {_EITHER}",
    "defense_dice": r"-[0-9] dice penalty to defen[sc]e",
    "soak": rf"{_EITHER} soak\b(?!\+)|soak:? {_EITHER}",
    "defense": rf"{_TIMES} defen[sc]e|(?:(?:{_AVERAGE})?defen(?:d|[sc]e)|{_AVERAGE}def\.?):? {_EITHER}",
    "size_bonus": rf"\+{_N} (?:brawn|damage) (?:&|and) soak(?: rolls)?",
    "priority": rf"{_TIMES} priority|priority:? {_TIMES}",
    "total": rf"(?:point )?total(?: cost| points)?(?: ?[:=])? (?:{COST}|{_N})",
}
# Figures of a power or a weapon.
ATTACK_FIGURES = {
    "plus_hit": r"\+ ?[0-9] ?(?:to )?hit\b",
    "plus_damage": r"\+ ?[0-9] ?dm\b|(?<=[(\[])\+[0-9] (?:dmg|damage)(?=,|$)",
    "damage": rf"{_TIMES} ?(?:dmg|damage)\b(?: ?\+[0-9]{{1,3}}\b(?! ?(?:hit|dm|to)))?|(?:dmg|damage):? {_TIMES}",
    "hit": rf"{_EITHER} (?:to )?hit\b|hit:? {_TIMES}",
    "knock_back": rf"{_TIMES} knock-?back",
    "distance": rf"range:? {_N}(?: squares| sq\b\.?)?",
    "reach": rf"reach:? {_N}|{_N}(?: squares?)? reach",
    "ammo": rf"{_N} (?:ammo|shots?)\b|ammo:? {_N}",
    "strength": r"brawn [1-9]0\b|[1-9]0 brawn",
}
MODES = {"run": "run", "move": "", "jump": "jump", "leap": "jump", "swim": "swim", "climb": "climb"}


def kinds_of_token(*, after_word: bool) -> dict[str, str]:
    """In the order in which they are tried. Straight after a word, a small number is more likely a level."""
    bands, modes = "|".join((*RULEBOOK["ranges"].values, "medium")), "|".join(MODES)
    areas = "|".join(RULEBOOK["areas"].values)
    headings = "|".join(SECTIONS.values())
    level = {"level": r"[0-9]{1,2}(?= (?:soak|hits|hit|reach|ammo):? x?[0-9])"} if after_word else {}
    return level | {
        "rule": r"^[-_=*~ ]{3,}+$",
        "furniture": r"(?:chapter [0-9]{1,2}|appendix): [^\n0-9]{1,60}$|^[0-9]{2,3}$",
        "stats": (
            rf"{_STAT},? {COST}(?:{_BETWEEN_STATS}{_STAT},? {COST}){{2}}"
            rf"|{_STAT}(?:{_BETWEEN_STATS}{_STAT}){{1,2}}"
            rf"|{_STAT_AFTER}(?:{_BETWEEN_STATS}{_STAT_AFTER}){{2}}"
        ),
        # In the middle of a line a heading needs its capital and its colon.
        "section": (
            rf"^(?:{headings})(?: ?\({COST}\))?(?: ?:| -(?= )|$)"
            rf"|(?-i:(?=[A-Z]))(?:{headings})(?: ?\({COST}\))? ?:" + r"(?<!name:)(?<!weapons:)(?<!player:)" * after_word
        ),
        "conditional": rf"(?:{_TIMES}) (?:dmg|damage|soak|defense) (?:{_AGAINST}|when|from)(?! unarmed| hand)(?= )",
        **OWN_FIGURES,
        "cost": rf"{COST}|cost:? (?:{COST}|{_N})",
        "hits": rf"{_N} hits\b|hits:? {_N}",
        "attack": rf"{_AVERAGE}attack:? {_N}|" + (r"attack:? [0-9]{2,3}\b" if after_word else rf"attack:? {_N}"),
        **ATTACK_FIGURES,
        "band": rf"(?:{bands})[- ]range\b|range:? (?:{bands})\b",
        "area": rf"(?:{areas})\b|radius [1-3]\b|ricochet(?: [2-9]\b)?",
        "squares": rf"(?:(?:{modes}) )?{_N} ?(?:squares?\b|sq\b\.?)(?: (?:{modes})\b(?! [0-9]))?",
        "times": _TIMES,
        "bonus": r"(?:\+|(?<=[0-9])-)[0-9]++",
        "link": r"linked (?:with|to)\b",
        "multi": r"multi[- ]?power\b",
        "label": r"(?:limitation|enhancement)s? ?:",
        "number": r"(?:(?:level|lvl|lv|rank)\.? ?|(?<![\w)])-)?[0-9]++(?:[.,-][0-9]++)?",
        "word": r"""["']?[^\W\d_](?:[^\W\d_]|['"]|[-./](?=[^\W\d_]))*+(?:(?<=\bvs)\.)?|&""",
        "mark": r"[\s\S]",
    }
