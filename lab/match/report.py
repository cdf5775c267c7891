"""`report.html`: one page that needs no script, font or other file."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib import resources

from crownhead.engine import VERSION

from . import summary
from .elo_charts import elo_chart, ratio_chart
from .folder import GAMES
from .spec import describe_limit
from .standings import Standings, Tally

MAX_FORFEITS_SHOWN = 200
_WIDE, _NARROW = 960, 470


def report_page(standings: Standings, flags: Mapping[str, object]) -> str:
    settings, title = standings.settings, escape(summary.match_title(standings))
    played = f"{len(standings.played):,}"
    extent = (
        f"{played} games" if standings.finished else f"unfinished: {played} of {settings.total_games:,} games"
    )
    yardstick = "the mean of all the engines" if settings.is_round_robin else "the engine's opponents"
    sections = [
        _headline(standings),
        _section(
            "Standings",
            _table(summary.ENGINE_COLUMNS, summary.engine_rows(standings)),
            f"Elo is against {yardstick}, with its 95% interval.",
        ),
        _convergence(standings),
        _section(
            "Game pairs",
            _table(summary.PAIRING_COLUMNS, summary.pairing_rows(standings), words=2),
            "A pair is an opening played with both colours. The counts are of 0, ½, 1, 1½ and 2 points.",
        ),
        _section(
            "Time", _times(standings), "Measured by the referee, from its request to the engine's answer."
        ),
        _section("How the games ended", _endings(standings)),
        _forfeits(standings),
        _section("Settings", _settings(flags)),
    ]
    style = resources.files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n"
        f'<p class="note">{escape(summary.conditions(standings))} · {extent}</p>\n<h1>{title}</h1>\n'
        + "\n".join(filter(None, sections))
        + f"\n<footer>Crownhead {VERSION}</footer>\n</body>\n</html>\n"
    )


def _headline(standings: Standings) -> str:
    """The result in large type, where the match is about one engine."""
    if standings.settings.is_round_robin:
        return ""
    tally, found = standings.first, standings.first.estimate
    interval = f"95%: {summary.signed(found.low)} to {summary.signed(found.high)}" if found else "no pair yet"
    figures = [
        (
            f"Elo of {standings.entrants[0].name}",
            summary.signed(found.elo) if found else summary.UNKNOWN,
            interval,
        ),
        ("Score", summary.percent(tally.score), f"{tally.wins + tally.draws / 2:,.1f} of {tally.games:,}"),
        (
            "Superiority",
            summary.superiority_text(found),
            "the chance that it is stronger",
        ),
    ]
    shown = "".join(
        f"<div><span>{escape(name)}</span><b>{escape(value)}</b><span>{remark}</span></div>"
        for name, value, remark in figures
    )
    return f'<section class="card"><div class="figures">{shown}</div>{_results_bar(tally)}</section>'


def _results_bar(tally: Tally) -> str:
    counts = {"won": tally.wins, "drawn": tally.draws, "lost": tally.losses}
    bar = "".join(f'<i class="{kind}" style="flex:{count}"></i>' for kind, count in counts.items() if count)
    key = "".join(f'<span><i class="{kind}"></i>{count:,} {kind}</span>' for kind, count in counts.items())
    return f'<div class="bar">{bar}</div><div class="key">{key}</div>'


def _convergence(standings: Standings) -> str:
    two, sprt = len(standings.entrants) == 2, standings.settings.sprt
    width = _WIDE if two and not sprt else _NARROW
    charts = [
        (
            f"Elo of {entrant.name}{'' if two else ' against its opponents'}, with its 95% interval",
            elo_chart(entrant.overall.history, width),
        )
        for entrant in (standings.entrants[:1] if two else standings.ranking())
        if entrant.overall.history
    ]
    if not charts:
        return ""
    if sprt:
        charts.append(("Log-likelihood ratio", ratio_chart(standings.first.history, sprt, width)))
    figures = "".join(
        f"<figure><figcaption>{escape(text)}</figcaption>{svg}</figure>" for text, svg in charts
    )
    body = figures if width == _WIDE else f'<div class="charts">{figures}</div>'
    return _section("The result as it converged", body, summary.sprt_line(standings))


def _times(standings: Standings) -> str:
    rows = [
        [
            entrant.name,
            ", then ".join(entrant.identities),
            describe_limit(engine.limit(standings.settings.limit)),
            f"{entrant.effort.moves:,}",
            summary.milliseconds(entrant.effort.seconds_a_move),
            summary.milliseconds(entrant.effort.longest if entrant.effort.moves else None),
        ]
        for entrant, engine in zip(standings.entrants, standings.settings.engines, strict=True)
    ]
    return _table(("Engine", "Program", "Limit", "Moves", "ms a move", "Longest ms"), rows, words=3)


def _endings(standings: Standings) -> str:
    games = len(standings.played)
    rows = (
        f"<span>{escape(ending.capitalize())}</span><span>{count:,}</span>"
        f'<span><i style="width:{count / games:.1%}"></i></span>'
        for ending, count in standings.endings.most_common()
    )
    return f'<div class="endings">{"".join(rows)}</div>'


def _forfeits(standings: Standings) -> str:
    if not standings.forfeits:
        return ""
    shown = sorted(standings.forfeits)[:MAX_FORFEITS_SHOWN]
    rows = [[str(forfeit.game), forfeit.engine, forfeit.ending, forfeit.reason] for forfeit in shown]
    more = len(standings.forfeits) - len(shown)
    table = _table(("Game", "Engine", "Fault", "Reason"), rows, words=4)
    return _section("Forfeits", table, f"And {more:,} more: see {GAMES}." if more else "")


def _settings(flags: Mapping[str, object]) -> str:
    rows = (
        f"<dt>--{flag}</dt><dd>{'' if each is True else escape(str(each))}</dd>"
        for flag, value in flags.items()
        for each in (value if isinstance(value, list) else [value])
    )
    return f"<dl>{''.join(rows)}</dl>"


def _section(heading: str, body: str, note: str = "") -> str:
    remark = f'<p class="note">{escape(note)}</p>' if note else ""
    return f'<section><h2>{heading}</h2><div class="card">{body}</div>{remark}</section>'


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]], words: int = 1) -> str:
    """The first `words` columns hold text, and the others numbers."""

    def line(tag: str, cells: Sequence[str]) -> str:
        kinds = ["words"] * words + ["number"] * (len(cells) - words)
        written = (
            f'<{tag} class="{kind}">{escape(cell)}</{tag}>' for kind, cell in zip(kinds, cells, strict=True)
        )
        return f"<tr>{''.join(written)}</tr>"

    return f"<table>{line('th', columns)}{''.join(line('td', row) for row in rows)}</table>"
