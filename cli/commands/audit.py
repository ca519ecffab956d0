from collections.abc import Iterator

from msgspec.structs import asdict

from longbox.cli.context import Context
from longbox.cli.declare import Invocation, presents
from longbox.cli.output.columns import columns
from longbox.cli.output.numbers import local_time
from longbox.cli.output.widths import WIDTH, clipped
from longbox.engine.analysis.dice_audit import FALSE_ALARMS, DiceRecord
from longbox.engine.commands.reports.audit import Audit, Finding, SeatRequest, audit
from longbox.engine.narration.sentences import sentence
from longbox.engine.narration.spans import Line, Styled
from longbox.engine.narration.titles import session_title
from longbox.events.vocabulary import Moved, Retconned, Rolled
from longbox.projections.cast import Cast

SECTIONS = {
    "Undos and redos": ("undo", "redo"),
    "Changes of branch": ("branch", "switch"),
    "Retcons": ("retcon",),
    "Discarded rolls": ("discarded",),
    "Entered dice": ("entered",),
    "Rulings": ("ruling",),
}


@presents(audit)
def show_audit(context: Context, asked: Invocation[Audit]) -> None:
    found, cast = asked.run(), asked.view().cast
    if not context.json:
        context.say(_lines(found, cast, asked.viewer.players))
        return
    from longbox.engine.narration.json_data import event_data

    findings = [asdict(each) | {"event": event_data(each.event, cast)} for each in found.findings]
    context.write_json(asdict(found) | {"findings": findings})


def _lines(found: Audit, cast: Cast, players: bool) -> Iterator[Line]:
    scope = session_title(found.session) if found.session else "The whole campaign"
    yield Styled(scope + ", with secrets left out" * players, "strong")
    for title, kinds in SECTIONS.items():
        listed = [each for each in found.findings if each.kind in kinds]
        yield from ["", Styled(f"{title}: {len(listed) or 'none'}", "strong")]
        for each in listed:
            lead, mark = _lead(each), each.standing and f" [{each.standing}]"
            yield [Styled(lead, "aside"), _told(each, cast, WIDTH - len(lead + mark)), Styled(mark, "notice")]
    yield from _requests(found.requests) if found.requests else ()
    yield from ["", Styled("Dice" if found.rollers else "Dice: none", "strong")]
    yield from _dice(found.rollers) if found.rollers else ()
    yield from ["", f"Head hash: {found.head}"]


def _requests(requests: list[SeatRequest]) -> Iterator[Line]:
    yield from ["", Styled(f"Asked for from a seat: {len(requests)}", "strong")]
    for each in requests:
        lead = _lead(each)
        mark = "".join(f" [{text}]" for text in (each.standing, "no nonce" * (not each.has_nonce)) if text)
        told = clipped(f"{each.asked_by}: {each.command}", WIDTH - len(lead + mark))
        yield [Styled(lead, "aside"), told, Styled(mark, "notice")]


def _lead(listed: Finding | SeatRequest) -> str:
    return f"  #{listed.action} {local_time(listed.time):%Y-%m-%d %H:%M}  "


def _told(finding: Finding, cast: Cast, room: int) -> str:
    match finding.event:
        case Moved(how="undo" | "redo") as move:
            return clipped(f"{move.how} of #{move.action} {finding.command}", room)
        case Moved():
            return finding.command
        case Retconned(skipped=skipped):
            return finding.command + ", skipping " * bool(skipped) + ", ".join(f"#{number}" for number in skipped)
        case Rolled() as roll:
            return f"{cast.name(roll.who)} {roll.label}: [{' '.join(map(str, roll.faces))}] for {roll.result}"
        case event:
            return sentence(event, cast)


def _dice(rollers: list[DiceRecord]) -> Iterator[Line]:
    heading, *lines = columns(("Roller", "Die", "Dice", "Mean", "Fair", "Verdict"), map(_figures, rollers))
    yield heading
    for each, line in zip(rollers, lines, strict=True):
        yield Styled(str(line), "danger" if each.verdict == "suspicious" else "")
        counts = [f"{face}:{count}" for face, count in zip(each.faces, each.counts, strict=True)]
        uneven = len(set(each.expected)) > 1  # the bands of a d25 have two faces or three
        if uneven:
            counts = [f"{count} (fair {fair:.1f})" for count, fair in zip(counts, each.expected, strict=True)]
        else:
            counts.append(f"(fair: about {each.expected[0]:.1f} each)")
        step = 3 if uneven else 7
        for start in range(0, len(counts), step):
            yield Styled("    " + " ".join(counts[start : start + step]), "aside")
    yield ""
    yield "p is how often fair dice look this uneven, allowing for the number tested."
    yield f"With fair dice, about {FALSE_ALARMS:.0%} of audits call someone suspicious. A pass proves"
    yield "little: a slightly loaded die takes hundreds of throws to show."


def _figures(spread: DiceRecord) -> tuple[object, ...]:
    die = spread.die + " real" * (spread.source == "entered")
    return clipped(spread.roller, 18), die, spread.dice, f"{spread.mean:.2f}", spread.expected_mean, _verdict(spread)


def _verdict(spread: DiceRecord) -> str:
    if spread.corrected_p is None:
        return f"{spread.verdict}: needs {spread.needed}"
    return f"{spread.verdict}, " + (f"p = {spread.corrected_p:.3f}" if spread.corrected_p >= 0.001 else "p < 0.001")
