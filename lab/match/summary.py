"""The standings in words, table rows and JSON, alike for the terminal and the report."""

import math

from .spec import describe_limit
from .standings import Entrant, Standings, Tally
from .statistics import Estimate, Rating

UNKNOWN = "-"
ENGINE_COLUMNS = ("Engine", "W-D-L", "Score", "Elo", "Forfeits", "ms a move", "Depth")
PAIRING_COLUMNS = ("Engine", "Opponent", "W-D-L", "Pairs", "Elo", "Superiority")


def match_title(standings: Standings) -> str:
    """Who plays whom, such as `new against old`."""
    names = [entrant.name for entrant in standings.entrants]
    if len(names) == 2:
        return " against ".join(names)
    if standings.settings.gauntlet:
        return f"{names[0]} against {len(names) - 1} engines"
    return f"Round robin of {len(names)} engines"


def conditions(standings: Standings) -> str:
    """The variant and the limits, in one line."""
    settings = standings.settings
    limits = {engine.name: describe_limit(engine.limit(settings.limit)) for engine in settings.engines}
    shared = len(set(limits.values())) == 1
    limit = (
        next(iter(limits.values())) if shared else "; ".join(f"{text} for {n}" for n, text in limits.items())
    )
    return f"{settings.variant.title}, {limit}"


def signed(elo: float) -> str:
    return f"{elo:+}" if math.isinf(elo) else f"{round(elo):+}" if round(elo) else "0"


def elo_text(estimate: Estimate | Rating | None) -> str:
    if estimate is None:
        return UNKNOWN
    return f"{signed(estimate.elo)} ({signed(estimate.low)} to {signed(estimate.high)})"


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{share:.1%}"


def superiority_text(estimate: Estimate | None) -> str:
    """No number of games makes it certain."""
    if estimate is None:
        return UNKNOWN
    chance = estimate.superiority
    return ">99.9%" if chance > 0.999 else "<0.1%" if chance < 0.001 else percent(chance)


def record_text(tally: Tally) -> str:
    return f"{tally.wins}-{tally.draws}-{tally.losses}"


def milliseconds(seconds: float | None) -> str:
    return UNKNOWN if seconds is None else f"{seconds * 1000:,.1f}"


def engine_rows(standings: Standings) -> list[list[str]]:
    """A row of `ENGINE_COLUMNS` for each engine, by rank. A round robin's Elo is on one scale."""
    ratings, one_scale = standings.ratings(), standings.settings.is_round_robin
    return [
        _engine_row(entrant, ratings.get(entrant.name) if one_scale else entrant.overall.estimate)
        for entrant in standings.ranking()
    ]


def _engine_row(entrant: Entrant, elo: Estimate | Rating | None) -> list[str]:
    tally, depth = entrant.overall, entrant.effort.mean_depth
    return [
        entrant.name,
        record_text(tally),
        percent(tally.score),
        elo_text(elo),
        str(entrant.forfeits),
        milliseconds(entrant.effort.seconds_a_move),
        UNKNOWN if depth is None else f"{depth:.1f}",
    ]


def pairing_rows(standings: Standings) -> list[list[str]]:
    """A row of `PAIRING_COLUMNS` for each pairing."""
    return [_pairing_row(*pairing) for pairing in _pairings(standings)]


def _pairings(standings: Standings) -> list[tuple[str, str, Tally]]:
    """Each engine and opponent, with the first one's results."""
    entrants = standings.entrants
    return [
        (entrants[a].name, entrants[b].name, entrants[a].against[b]) for a, b in standings.settings.pairings
    ]


def _pairing_row(name: str, opponent: str, tally: Tally) -> list[str]:
    estimate = tally.estimate
    return [
        name,
        opponent,
        record_text(tally),
        ", ".join(map(str, tally.pairs)),
        elo_text(estimate),
        superiority_text(estimate),
    ]


def result_line(standings: Standings) -> str:
    """The first engine's result, with its Elo once a pair has been played."""
    tally, estimate = standings.first, standings.first.estimate
    line = f"{standings.entrants[0].name}: {record_text(tally)}"
    if rating := standings.ratings().get(standings.entrants[0].name):
        return f"{line}, Elo {elo_text(rating)}"
    return f"{line}, Elo {elo_text(estimate)}, superiority {superiority_text(estimate)}" if estimate else line


def sprt_line(standings: Standings) -> str:
    """The state of the sequential test, or nothing if there is none."""
    sprt = standings.settings.sprt
    if sprt is None:
        return ""
    meanings = {
        "H0": f"H0 accepted: nearer {sprt.elo0:g} than {sprt.elo1:g}",
        "H1": f"H1 accepted: nearer {sprt.elo1:g} than {sprt.elo0:g}",
        None: "no verdict" if standings.finished else "no verdict yet",
    }
    return (
        f"SPRT of {sprt.elo0:g} against {sprt.elo1:g}{' normalised' if sprt.normalised else ''} Elo: "
        f"ratio {sprt.ratio(standings.first.pairs):+.2f} ({sprt.bounds[0]:+.2f} to {sprt.bounds[1]:+.2f}), "
        f"{meanings[standings.verdict]}"
    )


def standings_json(standings: Standings) -> dict[str, object]:
    """The first engine's result, then the details. What is unknown or unbounded is null."""
    settings, first, ratings = standings.settings, standings.entrants[0], standings.ratings()
    sprt = settings.sprt and {
        "ratio": _rounded(settings.sprt.ratio(first.overall.pairs)),
        "bounds": [_rounded(bound) for bound in settings.sprt.bounds],
        "verdict": standings.verdict,
    }
    return {
        "variant": settings.variant.name,
        "finished": standings.finished,
        **_tally_json(first.overall),
        "forfeits": sum(first.name in (forfeit.engine, forfeit.opponent) for forfeit in standings.forfeits),
        "sprt": sprt,
        "engines": [
            {
                "name": entrant.name,
                **_tally_json(entrant.overall),
                "rating": (rating := ratings.get(entrant.name)) and _rounded(rating.elo),
                "rating_interval": rating and [_rounded(rating.low), _rounded(rating.high)],
                "forfeits": entrant.forfeits,
                "moves": entrant.effort.moves,
                "seconds_a_move": _rounded(entrant.effort.seconds_a_move, 6),
                "longest_move": entrant.effort.longest,
                "mean_depth": _rounded(entrant.effort.mean_depth),
            }
            for entrant in standings.entrants
        ],
        "pairings": [
            {"engine": name, "opponent": opponent, **_tally_json(tally)}
            for name, opponent, tally in _pairings(standings)
        ],
        "forfeited_games": [forfeit._asdict() for forfeit in sorted(standings.forfeits)],
    }


def _tally_json(tally: Tally) -> dict[str, object]:
    estimate = tally.estimate
    return {
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "score": _rounded(tally.score, 4),
        "pairs": tally.pairs,
        "elo": estimate and _rounded(estimate.elo),
        "elo_interval": estimate and [_rounded(estimate.low), _rounded(estimate.high)],
        "normalised_elo": estimate and _rounded(estimate.normalised),
        "superiority": estimate and _rounded(estimate.superiority, 4),
    }


def _rounded(number: float | None, digits: int = 2) -> float | None:
    return None if number is None or math.isinf(number) else round(number, digits) + 0.0
