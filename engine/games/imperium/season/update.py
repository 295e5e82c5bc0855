"""The update: all that follows the locks, in the order of N98, and the reports that tell of it."""

from engine.games.imperium.covert import missions, organisations
from engine.games.imperium.diplomacy import clients, npcs, treaties, united_nations
from engine.games.imperium.events import Gazette, Reported
from engine.games.imperium.home import claims, economy, fortune, revolts, territory
from engine.games.imperium.season import standings
from engine.games.imperium.season.season import Season
from engine.games.imperium.state.imperium import Phase
from engine.games.imperium.state.nation import Nation, Office
from engine.games.imperium.state.plans import Plans
from engine.games.imperium.state.records import Journal, Recap, line
from engine.games.imperium.state.terms import Term
from engine.games.imperium.war import attacks, conquest, deployment, missiles, occupation

_LEADERS = 3


def update(season: Season) -> None:
    state = season.state
    before, restless = territory.tenure(state), [*state.occupations, *state.insurrections]
    for nation in state.nations.values():
        nation.office = Office.FULL
        _book_the_gms_changes(nation)

    missions.run(season)
    missiles.fire(season)
    conquest.guard_prisoners(season)
    organisations.raid_bases(season)
    conquest.fight_battles(season)
    organisations.move_bases(season)
    claims.resolve(season)
    territory.take_stock(season)

    # Land rises from the season after its conquest.
    occupation.put_down_risings(season, set(restless) - set(territory.changes(state, before)))
    revolts.roll_for_revolts(season)
    clients.roll_for_coups(season)

    clients.settle_bids(season)
    clients.draw_in_provinces(season)
    npcs.act(season)
    united_nations.count_votes(season)
    united_nations.run_trusteeships(season)
    territory.take_stock(season)

    economy.collect(season)
    economy.grow(season)
    revolts.let_time_pass(season)
    fortune.strike(season)
    attacks.end_quiet_wars(season)
    treaties.expire_offers(state)

    changed = sorted({*state.changed, *territory.changes(state, before)})
    _publish(season, changed)


def _book_the_gms_changes(nation: Nation) -> None:
    """A treasury that was set by hand since the lock still adds up in its report."""
    if difference := round(nation.treasury - nation.journal.closing, 2):
        nation.journal.accounts.append(line(Term.ADJUSTED, difference))


def _publish(season: Season, changed: list[str]) -> None:
    state = season.state
    final = 0 < season.rules.last_season <= state.season
    state.last = Recap(
        changed=tuple(changed),
        battles=tuple(season.battles),
        strikes=tuple(sorted(set(season.strikes))),
        news=tuple(state.news),
    )
    leaders = standings.ranked(state)[:_LEADERS]
    season.events.append(
        Gazette(
            season=state.season,
            lead=state.gazette_lead,
            news=state.last.news,
            resolutions=() if final else tuple(state.resolutions),
            leaders=tuple((nation.name, round(score, 2)) for nation, score in leaders),
            final=final,
            winners=tuple(each.name for each in standings.winners(state)) if final else (),
            silent=tuple(each.name for each in state.standing if each.caretaker),
        )
    )
    for nation in state.nations.values():
        deployment.recall_the_missing(nation)
        _report(season, nation)
        nation.journal = Journal(season=state.season + 1, opening=nation.treasury)
        nation.plans, nation.census = Plans(), None
    state.news, state.changed, state.gazette_lead = [], [], ""
    territory.forget_the_lost(state)
    standings.record(state)
    if final:
        state.phase = Phase.OVER
    else:
        state.season, state.phase = state.season + 1, Phase.ORDERS


def _report(season: Season, nation: Nation) -> None:
    seat = season.state.reader_of(nation)
    nation.report = None if seat is None else nation.journal
    if seat is not None:
        report = Reported(
            nation=nation.name,
            journal=nation.journal.model_copy(update={"workings": {}}),
            battles=season.state.last.battles_of(nation.id),
            position=standings.position(season.state, nation),
            audience=(seat,),
        )
        season.events.append(report)
