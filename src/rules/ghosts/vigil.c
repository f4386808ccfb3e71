#include "rules/ghosts/vigil.h"

#include "rules/ghosts/ghosts.h"
#include "rules/ghosts/haunting.h"
#include "rules/items/items.h"
#include "rules/shift/lobby.h"
#include "sim/players.h"
#include "sim/worlds.h"

DEFINE_FIELDS(Vigil, vigil, VIGIL_FIELDS, .body = 0);
DEFINE_MARKER(unseen);

EntityId vigil_cover(const Sim *sim, EntityRef player) {
    const Vigil *vigil = vigil_of(sim->entities, player);
    return vigil && worlds_holding(sim, vigil->body) ? vigil->body : player.id;
}

static EntityRef leave_body(Sim *sim, EntityRef body) {
    EntityRef watcher = ghosts_emerge(sim, body, "watcher");
    if (!watcher.slot)
        return watcher;
    vigil_add(sim->entities, watcher)->body = body.id;
    entity_flag(sim->entities, body, &away_fields, true);
    motion_drop(sim->entities, body);
    sim_reindex(sim, body);
    return watcher;
}

static void go_to(Sim *sim, EntityRef watcher, EntityId target) {
    Sim *there = worlds_holding(sim, target);
    ghost_add(sim->entities, watcher)->follows = 0;
    if (!haunt_command.apply(sim, &(Haunt){watcher.id, target, true}, &(EntityId){0}, &(Error){""}))
        ghosts_send(sim, watcher, there,
                    *place_of(there->entities, items_root(there, sim_find(there, target))));
}

static bool apply_keep_vigil(Sim *sim, const KeepVigil *keep, EntityId *result, Error *error) {
    EntityRef watcher;
    if (!sim_require(sim, keep->entity, &watcher, error))
        return false;
    if (!player_of(sim->entities, watcher))
        return error_set(error, "only a player can watch");
    if (keep->target && (keep->target == keep->entity || !worlds_holding(sim, keep->target)))
        return error_set(error, "there is nobody else there to watch");
    if (!vigil_of(sim->entities, watcher) && !(watcher = leave_body(sim, watcher)).slot)
        return error_set(error, "watching needs the archetype \"watcher\"");
    *result = watcher.id;
    if (keep->target)
        go_to(sim, watcher, keep->target);
    return true;
}
DEFINE_COMMAND(KeepVigil, keep_vigil, KEEP_VIGIL_FIELDS, .entity = 0);

static bool apply_end_vigil(Sim *sim, const EndVigil *end, EntityId *result, Error *error) {
    EntityRef watcher;
    if (!sim_require(sim, *result = end->entity, &watcher, error))
        return false;
    const Vigil *vigil = vigil_of(sim->entities, watcher);
    if (!vigil || !player_of(sim->entities, watcher) || !sim->kind->player)
        return error_set(error, "you are not watching");
    Sim *there = worlds_holding(sim, vigil->body);
    EntityRef body = there ? sim_find(there, vigil->body) : (EntityRef){0};
    if (!there || player_of(there->entities, body)) {
        lobby_start_again(sim, watcher);
        return true;
    }
    entity_flag(there->entities, body, &away_fields, false);
    if (!inside_of(there->entities, body))
        motion_add(there->entities, body);
    ghosts_enter(sim, watcher, there, body);
    sim_settle(there);
    *result = body.id;
    return true;
}
DEFINE_COMMAND(EndVigil, end_vigil, END_VIGIL_FIELDS, .entity = 0);
