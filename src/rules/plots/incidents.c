#include "rules/plots/incidents.h"

#include "rules/fluids/tainting.h"
#include "rules/items/items.h"
#include "rules/plots/announcements.h"
#include "rules/plots/census.h"
#include "rules/plots/sites.h"
#include "sim/machine.h"
#include "world/pieces.h"

// No more are started while this many are under way.
enum { BEFALLING_LIMIT = 64 };

DEFINE_FIELDS(Befalling, befalling, BEFALLING_FIELDS, .due = 0);
DEFINE_FIELDS(Omen, omen, OMEN_FIELDS, .incident = 0);

typedef struct {
    NameId incident;
    double warning;   // less than 0 for its own
    const Vec3 *spot; // where it strikes, or NULL to find sites
    bool gentle;
} Start;

static uint64_t tick_after(const Sim *sim, double seconds) {
    return sim->state.tick + (uint64_t)(seconds * TICKS_PER_SECOND);
}

static int count_under_way(const Sim *sim) {
    int count = 0;
    for (Cursor each = entities_with(sim->entities, &befalling_fields); cursor_next(&each);)
        count++;
    return count;
}

static bool has_site(Sim *sim, const Incident *incident) {
    Sites sites = {0};
    sites_find(sim, incident, 1, NULL, &sites);
    bool found = sites.count || incident->where == SITE_NONE;
    VEC_FREE(&sites);
    return found;
}

static bool start(Sim *sim, Start given) {
    const Incident *incident = &sim->content->incidents[given.incident];
    if (!given.incident || count_under_way(sim) >= BEFALLING_LIMIT)
        return false;
    if (!given.spot && !has_site(sim, incident))
        return start(sim, (Start){incident->otherwise, given.warning, NULL, given.gentle});
    EntityRef note =
        sim_spawn_named(sim, "notes/befalling", given.spot ? *given.spot : vec3(0, 0, 0));
    if (!note.slot)
        return false;
    *befalling_add(sim->entities, note) =
        (Befalling){.incident = given.incident,
                    .due = tick_after(sim, given.warning < 0 ? incident->warning : given.warning),
                    .left = random_between(&sim->state.random, incident->fewest,
                                           MAX(incident->fewest, incident->most)),
                    .on_the_spot = given.spot != NULL,
                    .gentle = given.gentle};
    if (incident->announcement.bytes[0])
        announce(sim, 0,
                 (Announcement){incident->title, incident->announcement, incident->sound,
                                incident->grave});
    for (uint32_t i = 0; i < incident->with.count; i++)
        start(sim, (Start){incident->with.items[i], given.warning, NULL, given.gentle});
    return true;
}

bool incidents_start(Sim *sim, NameId incident, bool gentle) {
    return start(sim, (Start){incident, -1, NULL, gentle});
}

void incidents_set_off(Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    const Omen *omen = omen_of(sim->entities, entity);
    Vec3 spot = items_position(sim, entity);
    if (omen)
        start(sim, (Start){omen->incident, -1, &spot, false});
}

static bool apply_befall(Sim *sim, const Befall *order, EntityId *result, Error *error) {
    *result = 0;
    if (!order->incident)
        return error_set(error, "the incident has no name");
    if (count_under_way(sim) >= BEFALLING_LIMIT)
        return error_set(error, "%d incidents are under way already", BEFALLING_LIMIT);
    Random before = sim->state.random;
    if (start(sim, (Start){order->incident, order->warning, NULL, false}))
        return true;
    sim->state.random = before;
    return error_set(error, "there is nowhere in this world for %s to strike",
                     content_name(sim->content, KIND_INCIDENT, order->incident));
}
DEFINE_COMMAND(Befall, befall, BEFALL_FIELDS, .warning = -1);

static void strike(Sim *sim, const Incident *incident, Site site) {
    sim_sound(sim, incident->noise, vec3_add(site.place.position, vec3(0, 0.5, 0)));
    Spot under = {int3_step(vec3_cell(site.place.position), FACE_BOTTOM),
                  sim->content->conduits[incident->conduit].lane};
    if (incident->conduit && piece_conduit(sim->grid, under))
        piece_remove(sim->grid, under);
    if (incident->spawns.count)
        sim_spawn(sim,
                  incident->spawns.items[random_between(&sim->state.random, 0,
                                                        (int32_t)incident->spawns.count - 1)],
                  site.place, NULL);
    EntityRef entity = sim_find(sim, site.entity);
    if (incident->sends && entity.slot)
        machine_send(sim, entity, incident->sends, 0);
}

static void strike_all(Sim *sim, const Incident *incident, const Sites *sites) {
    if (incident->turns) {
        sim->scratch.count = 0;
        VEC_EACH (site, sites)
            VEC_PUSH(&sim->scratch, site->entity);
        fluids_taint(sim, &sim->scratch, (Taint){incident->turns, incident->into, incident->share});
    }
    VEC_EACH (site, sites)
        strike(sim, incident, *site);
}

// With no interval all strikes come at once, but for a first one that the rest must be near.
static void advance(Sim *sim, EntityRef note) {
    Befalling state = *befalling_of(sim->entities, note);
    const Incident *incident = &sim->content->incidents[state.incident];
    Place first = *place_of(sim->entities, note);
    bool leads = incident->together && !state.sited;
    int32_t count = incident->interval > 0 || leads || state.on_the_spot ? 1 : state.left;
    Sites sites = {0};
    if (state.on_the_spot)
        VEC_PUSH(&sites, (Site){.place = first});
    else
        sites_find(sim, incident, count, state.sited ? &first : NULL, &sites);
    if (leads && sites.count) {
        *place_edit(sim->entities, note) = sites.items[0].place;
        state.sited = true;
    }
    state.left -= count;
    state.due = tick_after(sim, incident->interval);
    *befalling_edit(sim->entities, note) = state;
    if (state.left <= 0)
        sim_remove(sim, note.id);
    strike_all(sim, incident, &sites);
    VEC_FREE(&sites);
    sim_settle(sim);
    if (state.left <= 0)
        incidents_start(sim, incident->then, state.gentle);
}

static bool is_called_off(Sim *sim, const Befalling *state) {
    if (!state->gentle || sim->content->incidents[state->incident].mends)
        return false;
    census_players(sim, &sim->scratch);
    return !sim->scratch.count;
}

void incidents_step(Sim *sim) {
    for (Cursor each = entities_with(sim->entities, &befalling_fields); cursor_next(&each);) {
        const Befalling *state = befalling_of(sim->entities, each.entity);
        if (state->due > sim->state.tick)
            continue;
        if (!state->incident || is_called_off(sim, state))
            sim_remove(sim, each.entity.id);
        else
            advance(sim, each.entity);
    }
}
