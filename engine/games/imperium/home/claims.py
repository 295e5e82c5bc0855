"""Settling neutral land (N28, N29)."""

from collections import defaultdict

from engine.core.prose import counted, listed
from engine.games.imperium.home import territory
from engine.games.imperium.orders.home import Claim
from engine.games.imperium.season.season import Season, place, places
from engine.games.imperium.state.imperium import Imperium
from engine.games.imperium.state.nation import Nation, Power
from engine.games.imperium.state.news import News
from engine.world.atlas import ProvinceId, world


def claim(season: Season, nation: Nation, claim: Claim) -> None:
    """It is judged at the update, by when a neutron missile may have emptied the land (N48)."""
    nation.plans.claims.append(claim.province)


def frontier(state: Imperium, nation: Nation) -> list[ProvinceId]:
    """The neutral land next to its own."""
    provinces = world().provinces
    near = {other for each in state.held_by(nation) for other in provinces[each].neighbours}
    return sorted(filter(state.is_free, near))


def obstacles(state: Imperium, nation: Nation) -> dict[ProvinceId, str]:
    """Why each of its claims that cannot be made cannot. Near ones are made before far ones."""
    provinces, armies = world().provinces, nation.forces.land
    barred = {each: why for each in nation.plans.claims if (why := _not_neutral(state, each))}
    waiting = sorted(set(nation.plans.claims) - barred.keys())
    reached, made, far = set(state.held_by(nation)), 0, 0
    while waiting and made < armies:
        joined = next((p for p in waiting if not reached.isdisjoint(provinces[p].neighbours)), None)
        province = joined or next((p for p in waiting if _can_land(nation, p)), None)
        far += bool(far or not joined)
        if province is None or far > state.rules.far_claims:
            break
        waiting.remove(province)
        reached.add(province)
        made += 1
    if made >= armies:
        why = f"Each claim takes an army, and you have {counted(armies, 'army', 'armies')} (N28)."
    elif far > state.rules.far_claims and nation.forces.sea + nation.forces.air:
        why = f"At most {state.rules.far_claims} claims can be made by sea or air (N29)."
    else:
        why = "It does not join your land. A fleet reaches any coast, a wing anywhere (N29)."
    return barred | dict.fromkeys(waiting, why)


def _can_land(nation: Nation, province: ProvinceId) -> bool:
    return bool(nation.forces.air or (nation.forces.sea and world().provinces[province].coastal))


def _not_neutral(state: Imperium, province: ProvinceId) -> str:
    if holder := state.holder(province):
        return f"{holder.name} holds it."
    if province in state.trusteeships:
        return "The UN holds it in trust."
    return "It is contaminated (N47)." if province in state.contaminated else ""


def resolve(season: Season) -> None:
    state = season.state
    claimants: dict[ProvinceId, list[Nation]] = defaultdict(list)
    for nation in state.states:
        barred = obstacles(state, nation) if nation.plans.claims else {}
        for province in sorted(set(nation.plans.claims)):
            if province in barred:
                season.tell(nation, News.CLAIM_FAILED, place(province), barred[province])
            else:
                claimants[province].append(nation)
    won: dict[int, list[ProvinceId]] = defaultdict(list)
    for province, rivals in sorted(claimants.items()):
        winner = rivals[0] if len(rivals) == 1 else _contest(season, province, rivals)
        _settle(season, winner, province)
        won[winner.id].append(province)
    for settler, provinces in won.items():
        season.tell(state.nations[settler], News.YOU_SETTLED, places(provinces))
    if claimants:
        season.announce(News.SETTLED, counted(len(claimants), "province"))


def foresee(season: Season, nation: Nation) -> None:
    """Make its claims as if nobody contested them, for a forecast."""
    for province in sorted(set(nation.plans.claims) - obstacles(season.state, nation).keys()):
        _settle(season, nation, province)


def _settle(season: Season, nation: Nation, province: ProvinceId) -> None:
    extra = season.rules.agricultural_settlers * (nation.power is Power.AGRICULTURAL)
    territory.settle(season, nation, province, season.rules.settlers + extra)


def _contest(season: Season, province: ProvinceId, rivals: list[Nation]) -> Nation:
    """One die, with a face for each army."""
    sides = sum(each.forces.land for each in rivals)
    left = face = season.stream("claim", province).roll(sides, f"who settles {place(province)}")
    for winner in rivals:
        if (left := left - winner.forces.land) <= 0:
            break
    field = listed(f"{each.name} ({each.forces.land})" for each in rivals)
    for each in rivals:
        season.tell(each, News.CLAIM_CONTESTED, place(province), field, sides, face, winner.name)
    return winner
