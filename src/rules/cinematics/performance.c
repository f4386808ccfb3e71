#include "rules/cinematics/performance.h"

#include "sim/machine.h"

DEFINE_FIELDS(Performance, performance, PERFORMANCE_FIELDS, .done = 0);
DEFINE_FIELDS(Chalk, chalk, CHALK_FIELDS, .role = 0);

EntityRef performance_make(Sim *sim, NameId cinematic, EntityRef source, EntityRef actor) {
    EntityRef note = sim_spawn_named(sim, "notes/story", vec3(0, 0, 0));
    if (!note.slot)
        return note;
    *performance_add(sim->entities, note) =
        (Performance){.cinematic = cinematic, .source = source.id, .actor = actor.id};
    *place_add(sim->entities, note) = stage_mark(sim, source).place;
    if (wiring_of(sim->entities, source)) {
        Wiring wiring = *wiring_of(sim->entities, source);
        *wiring_add(sim->entities, note) = wiring;
    }
    return note;
}

static Chalk chalk_of_mark(EntityId performance, uint32_t role, const Mark *mark) {
    return (Chalk){performance,       (int32_t)role,        0,
                   mark->entity,      mark->place.position, mark->place.yaw,
                   mark->place.pitch, mark->middle};
}

void cinematics_unchalk(Stage *stage, const Chalk *chalk) {
    Place place = {chalk->position, chalk->yaw, chalk->pitch};
    MapLine *line = chalk->track ? &stage->tracks[chalk->track - 1] : NULL;
    if (line && line->count < LINE_POINT_LIMIT)
        line->points[line->count++] = place;
    else if (!line && chalk->role)
        stage->marks[chalk->role] = (Mark){chalk->entity, place, chalk->middle};
    else if (!line)
        stage->origin = place;
}

void performance_stage(Sim *sim, EntityRef note) {
    Performance performance = *performance_of(sim->entities, note);
    if (performance.staged)
        return;
    performance_add(sim->entities, note)->staged = true;
    EntityRef source = sim_find(sim, performance.source);
    Stage stage;
    stage_set(&stage, sim, performance.cinematic, source.slot ? source : note,
              sim_find(sim, performance.actor));
    stage.marks[0] = (Mark){.place = stage.origin};
    for (uint32_t role = 0; role < stage.cinematic->role_count; role++)
        *chalk_add(sim->entities, sim_spawn(sim, note.slot->archetype, (Place){0}, NULL)) =
            chalk_of_mark(note.id, role, &stage.marks[role]);
}

static void recall(const Sim *sim, EntityRef note, Stage *stage) {
    stage->cinematic = &sim->content->cinematics[performance_of(sim->entities, note)->cinematic];
    stage->origin = (Place){0};
    memset(stage->marks, 0, sizeof stage->marks);
    stage_find_tracks(stage, sim);
    for (Cursor each = entities_with(sim->entities, &chalk_fields); cursor_next(&each);)
        if (chalk_of(sim->entities, each.entity)->performance == note.id)
            cinematics_unchalk(stage, chalk_of(sim->entities, each.entity));
}

static void put_in_place(Sim *sim, EntityRef entity, Place place) {
    place.position = vec3(CLAMP(place.position.x, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                          CLAMP(place.position.y, -COORDINATE_LIMIT, COORDINATE_LIMIT),
                          CLAMP(place.position.z, -COORDINATE_LIMIT, COORDINATE_LIMIT));
    *place_add(sim->entities, entity) = place;
    if (walker_of(sim->entities, entity))
        *motion_add(sim->entities, entity) = (Motion){0};
    sim_reindex(sim, entity);
}

// One that has been moved is held there until the end, so that it ends there however soon that is.
static void direct(Sim *sim, EntityRef note, const Stage *stage, uint32_t tick) {
    for (uint32_t role = ROLE_SOURCE; role < stage->cinematic->role_count; role++) {
        EntityRef entity = sim_find(sim, stage->marks[role].entity);
        if (!entity.slot || entity.id == note.id || player_of(sim->entities, entity))
            continue;
        Stance stance = stage_stance(stage, role, tick);
        if (stance.directed)
            put_in_place(sim, entity, stance.place);
        ModelLook *model = stance.animation ? model_edit(sim->entities, entity) : NULL;
        if (model)
            model->animation = *stance.animation;
    }
}

static void affect(Sim *sim, EntityRef note, const Performance *performance, Rule effects) {
    EntityRef source = sim_find(sim, performance->source);
    if (!source.slot) {
        source = note;
        effects.set.count = effects.effect.become = 0;
        effects.effect.vanish = false;
    }
    if (machine_allows(sim, source, sim_find(sim, performance->actor), &effects))
        machine_perform(sim, source, &effects, performance->actor);
}

void performance_catch_up(Sim *sim, EntityRef note, bool to_the_end) {
    if (performance_of(sim->entities, note)->over)
        return;
    performance_stage(sim, note);
    Performance performance = *performance_of(sim->entities, note);
    Stage stage;
    recall(sim, note, &stage);
    const Cinematic *cinematic = stage.cinematic;
    uint32_t until = to_the_end ? cinematic->ticks : (uint32_t)performance.reached;
    for (size_t i = (size_t)performance.done;
         i < cinematic->beats.count && cinematic->beats.items[i].begins <= until; i++) {
        performance_add(sim->entities, note)->done++;
        direct(sim, note, &stage, cinematic->beats.items[i].begins);
        affect(sim, note, &performance, cinematic->beats.items[i].effects);
    }
    direct(sim, note, &stage, until);
    performance_add(sim->entities, note)->over = until >= cinematic->ticks;
}

void performance_remove(Sim *sim, EntityId note) {
    for (Cursor each = entities_with(sim->entities, &chalk_fields); cursor_next(&each);)
        if (chalk_of(sim->entities, each.entity)->performance == note)
            sim_remove(sim, each.entity.id);
    sim_remove(sim, note);
}

void performance_brief(const Sim *sim, EntityRef note, EntityRef watcher, Briefing *briefing) {
    Stage stage;
    recall(sim, note, &stage);
    if (!stage.cinematic->takes_camera && stage.cinematic->role_count == ROLE_FIRST_OWN)
        return;
    stage.marks[0] = (Mark){.place = stage.origin};
    stage.marks[ROLE_WATCHER] = stage_mark(sim, watcher);
    for (uint32_t role = 0; role < stage.cinematic->role_count; role++) {
        Chalk chalk = chalk_of_mark(0, role, &stage.marks[role]);
        briefing->put(briefing, &chalk_fields, &chalk);
    }
    for (size_t track = 0; track < stage.cinematic->tracks.count; track++) {
        for (size_t i = 0; i < stage.tracks[track].count; i++) {
            Chalk chalk = chalk_of_mark(0, 0, &(Mark){.place = stage.tracks[track].points[i]});
            chalk.track = (int32_t)track + 1;
            briefing->put(briefing, &chalk_fields, &chalk);
        }
    }
}
